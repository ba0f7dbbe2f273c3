//! Push/pull, and the sweeping that it shares with follow-me.
//!
//! A free face grows into a closed prism. A face that others bound all round is part of a surface,
//! so it leaves no floor behind, and each new face cancels any old one that it lands on. That one
//! rule makes recesses, notches and holes right through.

use nalgebra::Matrix4;
use rustc_hash::FxHashSet;
use sketchrig_geometry::{Plane, Vector, loop_edges};
use sketchrig_model::{EdgeUse, Entity, Face, Field, Id, Kind, Meaning, Model};
use sketchrig_types::{Point, TOLERANCE_MM};

use crate::curves::is_smooth_between;
use crate::erase::{heal_vertex, merge_across};
use crate::faces::face_within;
use crate::outline::{Outline, are_parallel, is_near, lies_in, plane_of};
use crate::regions::Region;
use crate::{Canvas, ends};

/// The faces that one sweep makes.
pub(crate) struct Sweep {
    /// Whether the profile is part of a surface.
    pub cancels: bool,
    /// Whether the faces are made against the winding that they are given in.
    pub reverses: bool,
    material: Option<Id>,
    /// What else covers the faces, on a face without loops.
    finish: Face,
    /// Every edge that it drew or bared.
    edges: Vec<Id>,
    made_count: usize,
}

impl Canvas<'_> {
    /// Moves the face `distance` along its normal. With `copy` it stays too, as it is.
    pub fn push_pull(&mut self, face: Id, distance: f64, copy: bool) {
        let Some(Outline { plane, loops }) = Outline::of_face(self.model, face) else { return };
        let offset = plane.normal * distance;
        if distance.abs() < TOLERANCE_MM || (!copy && self.slide(face, offset)) {
            return;
        }
        let shifted = |point: &Point| Point::from(Vector::from(*point) + offset);
        let cap: Vec<Vec<Point>> =
            loops.iter().map(|it| it.iter().map(shifted).collect()).collect();
        let (smooth, curves) = (smooth_corners(self.model, face), curves_of(self.model, face));
        let mut sweep = Sweep::of(self.model, face, copy, distance < 0.0);
        // The cap is the face in a new place, so its textures lie as they did.
        let mut finish = self.model.face(face).reshaped(Face::default());
        finish.transform(Meaning::Plain, &Matrix4::new_translation(&offset));
        if sweep.cancels {
            self.model.remove(face);
        } else if distance > 0.0 && !copy {
            self.model.edit_face(face, Face::reverse);
        }
        for [from, to] in loops.iter().flat_map(|points| loop_edges(points)) {
            self.lay(&mut sweep, &[vec![from, to, shifted(&to), shifted(&from)]]);
        }
        let was_attached = sweep.cancels;
        // Pushed flat against its own far side, a solid leaves that side.
        sweep.cancels &= sweep.made_count > 0 || self.is_held(&cap[0]);
        sweep.finish = finish;
        self.lay(&mut sweep, &cap);
        for (corner, _) in loops.iter().flatten().zip(smooth).filter(|(_, smooth)| *smooth) {
            self.soften([*corner, shifted(corner)]);
        }
        for (mut curve, sides) in curves {
            let edges =
                sides.iter().filter_map(|side| self.edge_along(side.each_ref().map(shifted)));
            let edges: Vec<Id> = edges.collect();
            curve.transform(&Matrix4::new_translation(&offset));
            self.bind(&edges, curve);
        }
        if was_attached {
            self.tidy(sweep, Some(&plane));
        }
    }

    /// Moves the face's own vertices, if its neighbours can simply stretch.
    fn slide(&mut self, face: Id, offset: Vector) -> bool {
        let model = &*self.model;
        let own: FxHashSet<Id> = model.face(face).edges().collect();
        let uses = model.face(face).loops().flatten();
        let mut vertices: Vec<Id> = uses.map(|used| model.start_of(*used)).collect();
        vertices.sort_unstable();
        vertices.dedup();
        let is_upright = |other: &Id| {
            plane_of(model, *other)
                .is_some_and(|it| it.normal.dot(&offset.normalize()).abs() < 1e-6)
        };
        let has_one_wall = |edge: &Id| match model.users(*edge) {
            faces @ [_, _] => faces.iter().any(is_upright),
            _ => false,
        };
        let stretches = |vertex: &Id| {
            model.users(*vertex).iter().filter(|edge| !own.contains(edge)).all(|edge| {
                let [from, to] = ends(model, *edge);
                let rise = 2.0 * self.position(*vertex) - from - to;
                are_parallel(&rise, &offset)
                    && (rise + offset).dot(&rise.normalize()) > TOLERANCE_MM
            })
        };
        if !own.iter().all(has_one_wall) || !vertices.iter().all(stretches) {
            return false;
        }
        let swept = vertices.iter().map(|it| self.position(*it)).flat_map(|at| [at, at + offset]);
        let is_attached = |model: &Model, edge: Id| {
            model.edge(edge).vertices.iter().any(|end| vertices.binary_search(end).is_ok())
        };
        let in_the_way = self.edges_near(swept.map(Point::from).collect::<Vec<_>>());
        let is_clear = in_the_way.into_iter().all(|edge| is_attached(self.model, edge));
        if is_clear {
            crate::transform(self.model, &[(Matrix4::new_translation(&offset), vertices)]);
        }
        is_clear
    }

    /// Whether any face rises from, or continues beyond, the face within this loop.
    fn is_held(&mut self, points: &[Point]) -> bool {
        let sides: Vec<_> = loop_edges(points).collect();
        sides
            .into_iter()
            .any(|side| self.edge_along(side).is_some_and(|edge| self.model.users(edge).len() > 1))
    }

    /// Makes a face within the loops, in pieces if it must. Repeated corners are dropped.
    pub(crate) fn lay(&mut self, sweep: &mut Sweep, loops: &[Vec<Point>]) {
        let mut loops = loops.to_vec();
        for points in &mut loops {
            points.dedup_by(|one, other| is_near((*one).into(), (*other).into()));
            if sweep.reverses {
                points.reverse();
            }
        }
        for Region { face, .. } in self.cover(&loops).regions {
            sweep.edges.extend(face.edges());
            match face_within(self.model, &face) {
                Some(old) if sweep.cancels => self.model.remove(old),
                Some(_) => {}
                None => {
                    let material = sweep.material;
                    let kind = Kind::Face(Box::new(sweep.finish.reshaped(face)));
                    self.model.add(Entity { material, ..Entity::new(Some(self.definition), kind) });
                    sweep.made_count += 1;
                }
            }
        }
    }

    /// Erases the edges that the sweep left bare, and the seams that it left in `floor`.
    pub(crate) fn tidy(&mut self, sweep: Sweep, floor: Option<&Plane>) {
        let model = &mut *self.model;
        let mut vertices = Vec::new();
        // Twice, because a merge can bare an edge that has had its turn.
        for &edge in sweep.edges.iter().chain(&sweep.edges) {
            if model.get(edge).is_none() {
                continue;
            }
            let is_seam = floor.is_some_and(|plane| lies_in(plane, ends(model, edge)))
                && matches!(model.users(edge), [one, other] if model[*one].material == model[*other].material);
            if model.users(edge).is_empty() || (is_seam && merge_across(model, edge)) {
                vertices.extend(model.edge(edge).vertices);
                model.erase(edge);
            }
        }
        vertices.into_iter().for_each(|vertex| heal_vertex(model, vertex));
    }

    pub(crate) fn soften(&mut self, side: [Point; 2]) {
        if let Some(edge) = self.edge_along(side) {
            self.model.edit_edge(edge, |edge| (edge.soft, edge.smooth) = (true, true));
        }
    }

    pub(crate) fn edge_along(&mut self, [from, to]: [Point; 2]) -> Option<Id> {
        let (from, to) = (self.vertex_at(from)?, self.vertex_at(to)?);
        self.model.edge_between(from, to).filter(|_| from != to).map(EdgeUse::edge)
    }
}

impl Sweep {
    /// `backward` says that the sweep sets out from the back of the face.
    pub(crate) fn of(model: &Model, face: Id, copy: bool, backward: bool) -> Self {
        let shape = model.face(face);
        let cancels = !copy && shape.edges().all(|edge| model.users(edge).len() > 1);
        let first = shape.outer[0];
        let disagrees = |other: &Id| {
            *other != face && model.face(*other).loops().flatten().any(|used| *used == first)
        };
        let is_flipped =
            matches!(model.users(first.edge()), two @ [_, _] if two.iter().any(disagrees));
        Self {
            cancels,
            reverses: if cancels { is_flipped } else { backward },
            material: model[face].material,
            finish: Face { back_material: shape.back_material, ..Face::default() },
            edges: shape.edges().collect(),
            made_count: 0,
        }
    }
}

/// For each corner of each loop, whether it is inside a curve.
pub(crate) fn smooth_corners(model: &Model, face: Id) -> Vec<bool> {
    let corners = model.face(face).loops().flat_map(|uses| {
        (0..uses.len()).map(|at| (uses[(at + uses.len() - 1) % uses.len()], uses[at]))
    });
    corners.map(|(before, after)| is_smooth_between(model, before, after)).collect()
}

/// Each curve in the face's loops, with the ends of its edges there.
fn curves_of(model: &Model, face: Id) -> Vec<(Entity, Vec<[Point; 2]>)> {
    let curved = model.face(face).edges().filter_map(|id| Some((model.edge(id).curve?, id)));
    let mut curved: Vec<(Id, Id)> = curved.collect();
    curved.sort_unstable();
    let gather = |run: &[(Id, Id)]| {
        let sides = run.iter().map(|(_, edge)| ends(model, *edge).map(Point::from));
        (model[run[0].0].clone(), sides.collect())
    };
    curved.chunk_by(|one, other| one.0 == other.0).map(gather).collect()
}
