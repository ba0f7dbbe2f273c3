//! Faces that stick: one inside another makes a hole in it, and overlapping ones split.

use rustc_hash::FxHashSet;
use sketchrig_geometry::{Plane, Vector, Welder, flat_plane};
use sketchrig_model::{EdgeUse, Entity, Face, Id, Kind, Model};
use sketchrig_types::{Point, TOLERANCE_MM};

use crate::curves::chains;
use crate::edges::both_ways;
use crate::outline::{Outline, are_parallel, corners, is_near, lies_in, wound_plane};
use crate::regions::{Region, beside, leftmost, regions, run};
use crate::{Canvas, Refusal, ends};

/// The areas inside loops that have just been drawn.
#[derive(Default)]
pub(crate) struct Patch {
    pub regions: Vec<Region>,
    pub boundary: FxHashSet<Id>,
}

impl Canvas<'_> {
    /// Returns the largest face along the loop, which may have been there before.
    pub fn add_face(&mut self, points: &[Point]) -> Result<Option<Id>, Refusal> {
        let points = checked_loop(points)?;
        let Patch { mut regions, boundary } = self.cover(&[points.to_vec()]);
        regions.sort_by(|one, other| other.area.total_cmp(&one.area));
        let is_outermost = |face: &Face| face.outer.iter().any(|it| boundary.contains(&it.edge()));
        // An enclosed area that borders on a face is somebody's hole, and stays open.
        regions.retain(|Region { face, .. }| {
            is_outermost(face) || face.outer.iter().all(|it| self.model.users(it.edge()).is_empty())
        });
        let mut largest = None;
        for Region { mut face, .. } in regions {
            let is_candidate = is_outermost(&face);
            let id = face_within(self.model, &face).unwrap_or_else(|| {
                point_down_on_the_ground(self.model, &mut face);
                self.add_shape(face)
            });
            largest = largest.or(is_candidate.then_some(id));
        }
        Ok(largest)
    }

    /// `None` unless the edges are one closed loop.
    pub fn add_face_within(&mut self, edges: &[Id]) -> Result<Option<Id>, Refusal> {
        match chains(self.model, edges).as_slice() {
            [uses] if self.model.start_of(uses[0]) == self.model.end_of(uses[uses.len() - 1]) => {
                self.add_face(&corners(self.model, uses))
            }
            _ => Ok(None),
        }
    }

    /// Fills the smallest flat loop on each side of the edge, in every plane. Returns how many.
    pub fn find_faces(&mut self, edge: Id) -> usize {
        let mut count = 0;
        for plane in planes_through(self.model, edge) {
            for used in both_ways(edge) {
                let around = regions(self.model, &plane, walk_left(self.model, &plane, used));
                let Some(Region { face, .. }) =
                    around.into_iter().find(|region| region.face.outer.contains(&used))
                else {
                    continue;
                };
                if face_within(self.model, &face).is_none() {
                    count += usize::from(self.fill_beside(used, &face));
                }
            }
        }
        count
    }

    fn fill_beside(&mut self, used: EdgeUse, shape: &Face) -> bool {
        let found = self.cover(&[corners(self.model, &shape.outer)]).regions.into_iter();
        let mut faces = found.map(|region| region.face);
        let Some(mut face) = faces.find(|face| face.outer.contains(&used)) else { return false };
        if face_within(self.model, &face).is_some() {
            return false;
        }
        let reverse = match self.model.users(used.edge()) {
            [neighbour] => self.model.face(*neighbour).loops().flatten().any(|it| *it == used),
            _ => used.is_reversed(),
        };
        if reverse {
            face.reverse();
        }
        point_down_on_the_ground(self.model, &mut face);
        self.add_shape(face);
        true
    }

    /// Draws a face's loops and divides the faces under them. The regions face as the outer loop does.
    pub(crate) fn cover(&mut self, loops: &[Vec<Point>]) -> Patch {
        let Some(plane) = wound_plane(&loops[0]) else { return Patch::default() };
        let draw_all = |canvas: &mut Self| -> Vec<Vec<EdgeUse>> {
            loops.iter().map(|points| canvas.draw(&[points, &points[..1]].concat())).collect()
        };
        let mut drawn = draw_all(self);
        if loops.len() > 1 {
            // A later loop may have split the edges of an earlier one.
            drawn = draw_all(self);
        }
        let mut uses = drawn.concat();
        let edges: Vec<Id> = uses.iter().map(|used| used.edge()).collect();
        self.divide_faces(&edges);
        let boundary: FxHashSet<Id> = edges.into_iter().collect();
        let outline =
            Outline { plane, loops: drawn.iter().map(|it| corners(self.model, it)).collect() };
        let visited: FxHashSet<Id> = uses.iter().map(|used| self.model.start_of(*used)).collect();
        let is_tangled = visited.len() < uses.len();
        if is_tangled {
            let mut seen = FxHashSet::default();
            uses = uses
                .iter()
                .flat_map(|it| both_ways(it.edge()))
                .filter(|it| seen.insert(*it))
                .collect();
        }
        let uses = self.with_inner_edges(&outline, uses);
        let mut regions = regions(self.model, &plane, uses);
        if is_tangled {
            regions.retain(|it| outline.surrounds(beside(self.model, &plane, it.face.outer[0])));
        }
        Patch { regions, boundary }
    }

    /// `boundary`, and both ways along each edge inside it.
    fn with_inner_edges(&mut self, outline: &Outline, mut boundary: Vec<EdgeUse>) -> Vec<EdgeUse> {
        let own: FxHashSet<Id> = boundary.iter().map(|used| used.edge()).collect();
        for edge in self.edges_near(outline.loops[0].iter().copied()) {
            if !own.contains(&edge) && outline.holds(ends(self.model, edge)) {
                boundary.extend(both_ways(edge));
            }
        }
        boundary
    }

    pub(crate) fn add_shape(&mut self, face: Face) -> Id {
        self.model.add(Entity::new(Some(self.definition), Kind::Face(face.into())))
    }
}

/// The points without a closing repeat of the first, if they can be a face.
pub(crate) fn checked_loop(points: &[Point]) -> Result<&[Point], Refusal> {
    let points = match points {
        [first, _, _, .., last] if is_near((*first).into(), (*last).into()) => {
            &points[..points.len() - 1]
        }
        [_, _, _, ..] => points,
        _ => return Err(Refusal::TooFewPoints),
    };
    let mut welder = Welder::default();
    if (0..).zip(points).any(|(number, point)| welder.insert(*point) != number) {
        return Err(Refusal::DuplicatePoints);
    }
    flat_plane(points).map(|_| points).ok_or(Refusal::NotPlanar)
}

/// The face that has this outer loop, either way round.
pub(crate) fn face_within(model: &Model, shape: &Face) -> Option<Id> {
    let first = shape.outer.first()?.edge();
    model.users(first).iter().copied().find(|id| {
        let outer = &model.face(*id).outer;
        outer.len() == shape.outer.len()
            && outer.iter().any(|used| used.edge() == first)
            && shape.outer.iter().all(|used| model.users(used.edge()).contains(id))
    })
}

/// Documented: a face at z = 0 points down, however it is wound.
fn point_down_on_the_ground(model: &Model, face: &mut Face) {
    let points = corners(model, &face.outer);
    if points.iter().all(|point| point[2].abs() < TOLERANCE_MM)
        && wound_plane(&points).is_some_and(|plane| plane.normal.z > 0.0)
    {
        face.reverse();
    }
}

/// The planes that the edge spans with the edges that turn off its line, beyond its end.
fn planes_through(model: &Model, edge: Id) -> Vec<Plane> {
    let [start, end] = ends(model, edge);
    let (mut planes, mut seen) = (Vec::<Plane>::new(), FxHashSet::from_iter([edge]));
    let mut reached = vec![model.edge(edge).vertices[1]];
    while let Some(vertex) = reached.pop() {
        for way in leaving(model, vertex).filter(|way| seen.insert(way.edge())) {
            let normal: Vector = (end - start).cross(&run(model, way));
            if are_parallel(&(end - start), &run(model, way)) {
                reached.push(model.end_of(way));
            } else if !planes.iter().any(|plane| lies_in(plane, ends(model, way.edge()))) {
                planes.extend(Plane::through(start.into(), normal.into()));
            }
        }
    }
    planes
}

/// Keeps turning left within the plane until the walk closes.
fn walk_left(model: &Model, plane: &Plane, first: EdgeUse) -> Vec<EdgeUse> {
    let mut seen = FxHashSet::from_iter([first]);
    let onward = |used: &EdgeUse| {
        let ways = leaving(model, model.end_of(*used));
        let flat = ways.filter(|way| lies_in(plane, ends(model, way.edge())));
        leftmost(model, plane, *used, flat).filter(|next| seen.insert(*next))
    };
    std::iter::successors(Some(first), onward).collect()
}

fn leaving(model: &Model, vertex: Id) -> impl Iterator<Item = EdgeUse> {
    let away = move |edge: &Id| EdgeUse::new(*edge, model.edge(*edge).vertices[0] != vertex);
    model.users(vertex).iter().map(away)
}
