//! Edges that stick: they share vertices and split what they cross.

use rustc_hash::FxHashSet;
use sketchrig_geometry::Vector;
use sketchrig_model::{EdgeUse, Id, Kind, Loop};
use sketchrig_types::{Bounds, Point};

use crate::outline::{is_near, nearest_on};
use crate::{Canvas, ends};

/// A point this close to an edge is on it but for rounding, and is left exactly where it is.
const ROUNDING_MM: f64 = 1e-9;

impl Canvas<'_> {
    /// Draws a line through `points`, and returns the edges along it, old and new.
    pub fn add_edges(&mut self, points: &[Point]) -> Vec<Id> {
        let uses = self.draw(points);
        let mut seen = FxHashSet::default();
        let edges: Vec<Id> =
            uses.iter().map(|it| it.edge()).filter(|it| seen.insert(*it)).collect();
        self.divide_faces(&edges);
        edges
    }

    pub fn vertex_at(&mut self, point: Point) -> Option<Id> {
        self.index.vertex_at(self.model, self.definition, point)
    }

    /// Splits an edge where it is nearest to `point`, and returns the new half; `None` at its ends.
    pub fn split_edge(&mut self, edge: Id, point: Point) -> Option<Id> {
        let ends = ends(self.model, edge);
        let at = nearest_on(ends, point.into());
        if ends.iter().any(|end| is_near(*end, at)) {
            return None;
        }
        let vertex = self.model.add_vertex(self.definition, at.into());
        Some(self.split_at(edge, vertex))
    }

    pub(crate) fn near(&mut self, points: impl IntoIterator<Item = Point>) -> Vec<Id> {
        let Some(bounds) = Bounds::around(points) else { return Vec::new() };
        self.index.near(self.model, self.definition, &bounds)
    }

    pub(crate) fn edges_near(&mut self, points: impl IntoIterator<Item = Point>) -> Vec<Id> {
        let mut found = self.near(points);
        found.retain(|id| self.model[*id].as_edge().is_some());
        found
    }

    pub(crate) fn faces_near(&mut self, points: impl IntoIterator<Item = Point>) -> Vec<Id> {
        let mut found = self.near(points);
        found.retain(|id| self.model[*id].as_face().is_some());
        found
    }

    /// The edges from the first point to the last, in order. Faces are left undivided.
    pub(crate) fn draw(&mut self, points: &[Point]) -> Vec<EdgeUse> {
        let Some(&first) = points.first() else { return Vec::new() };
        if points.iter().all(|point| is_near(first.into(), (*point).into())) {
            return Vec::new();
        }
        let mut stops = vec![self.place_vertex(first)];
        let mut uses = Vec::new();
        for point in &points[1..] {
            let from = stops[stops.len() - 1];
            if !is_near(self.position(from), (*point).into()) {
                let to = self.place_vertex(*point);
                uses.extend(self.connect(from, to));
                stops.push(to);
            }
        }
        let last = stops[stops.len() - 1];
        let starts = uses.iter().skip(1).map(|used| self.model.start_of(*used)).chain([last]);
        let is_unbroken = uses.iter().map(|used| self.model.end_of(*used)).eq(starts)
            && uses.first().is_none_or(|used| self.model.start_of(*used) == stops[0]);
        if is_unbroken {
            return uses;
        }
        // The line crossed itself, and split edges that were listed already.
        stops.windows(2).flat_map(|pair| self.connect(pair[0], pair[1])).collect()
    }

    /// The vertex at `point`; a new one splits the edges that it is on.
    fn place_vertex(&mut self, point: Point) -> Id {
        if let Some(vertex) = self.vertex_at(point) {
            return vertex;
        }
        let at = Vector::from(point);
        let mut under = self.edges_near([point]);
        under.retain(|edge| is_near(nearest_on(ends(self.model, *edge), at), at));
        let snapped = under.first().map(|edge| nearest_on(ends(self.model, *edge), at));
        let at = snapped.filter(|snapped| (snapped - at).norm() > ROUNDING_MM).unwrap_or(at);
        if let Some(vertex) = snapped.and_then(|_| self.vertex_at(at.into())) {
            return vertex;
        }
        let vertex = self.model.add_vertex(self.definition, at.into());
        for edge in under {
            self.split_at(edge, vertex);
        }
        vertex
    }

    fn connect(&mut self, from: Id, to: Id) -> Vec<EdgeUse> {
        if from == to {
            return Vec::new();
        }
        if let Some(existing) = self.model.edge_between(from, to) {
            return vec![existing];
        }
        let line = [from, to].map(|vertex| self.position(vertex));
        let mut stops = Vec::new();
        for edge in self.edges_near(line.map(Point::from)) {
            let on_line = self.model.edge(edge).vertices.into_iter().filter(|vertex| {
                is_near(nearest_on(line, self.position(*vertex)), self.position(*vertex))
            });
            let count = stops.len();
            stops.extend(on_line);
            if stops.len() == count
                && let Some(point) = crossing(line, ends(self.model, edge))
            {
                stops.push(self.place_vertex(point.into()));
            }
        }
        let along = |vertex: &Id| (self.position(*vertex) - line[0]).dot(&(line[1] - line[0]));
        stops.retain(|stop| ![from, to].contains(stop));
        stops.sort_by(|one, other| along(one).total_cmp(&along(other)).then(one.cmp(other)));
        stops.dedup();
        let stops = [&[from], stops.as_slice(), &[to]].concat();
        stops.windows(2).map(|pair| self.model.join(pair[0], pair[1])).collect()
    }

    fn split_at(&mut self, edge: Id, vertex: Id) -> Id {
        let mut half = self.model[edge].clone();
        if let Kind::Edge(half) = &mut half.kind {
            half.vertices[0] = vertex;
        }
        let half = self.model.add(half);
        self.model.edit_edge(edge, |edge| edge.vertices[1] = vertex);
        for face in self.model.users(edge).to_vec() {
            self.model.edit_face(face, |face| {
                for uses in face.loops_mut() {
                    if let Some(at) = uses.iter().position(|used| used.edge() == edge) {
                        let reversed = uses[at].is_reversed();
                        uses.insert(at + usize::from(!reversed), EdgeUse::new(half, reversed));
                    }
                }
            });
        }
        half
    }
}

pub(crate) fn both_ways(edge: Id) -> Loop {
    [false, true].map(|reversed| EdgeUse::new(edge, reversed)).into_iter().collect()
}

/// Where `other` passes within the tolerance of `line`, unless they are parallel.
fn crossing(line: [Vector; 2], other: [Vector; 2]) -> Option<Vector> {
    let (along, across) = (line[1] - line[0], other[1] - other[0]);
    let normal = along.cross(&across);
    let share = (line[0] - other[0]).cross(&along).dot(&normal) / -normal.norm_squared();
    let point = other[0] + across * share;
    let is_clear = normal.norm_squared() > 1e-18 * along.norm_squared() * across.norm_squared();
    (is_clear && (0.0..=1.0).contains(&share) && is_near(nearest_on(line, point), point))
        .then_some(point)
}
