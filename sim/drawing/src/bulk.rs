//! Geometry in bulk, as `EntitiesBuilder` and meshes make it: it shares vertices and edges but never splits.

use sketchrig_geometry::loop_edges;
use sketchrig_model::{Face, Id, Loop};
use sketchrig_types::Point;

use crate::faces::{checked_loop, face_within};
use crate::outline::{is_near, wound_plane};
use crate::regions::Region;
use crate::{Canvas, Refusal};

/// The smoothing flags of `Geom::PolygonMesh`.
#[derive(Debug, Clone, Copy)]
pub struct Smoothing(pub u32);

impl Smoothing {
    const HIDE_BY_INDEX: u32 = 1;
    const SOFTEN_BY_INDEX: u32 = 2;
    const SOFTEN_INNER: u32 = 4;
    const SMOOTH: u32 = 8;

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

/// The points and polygons of a `Geom::PolygonMesh`.
pub struct PolygonMesh {
    points: Vec<Point>,
    /// Each polygon's indices, and then a 0. They count from 1, and are negative where the edge that
    /// leaves the point is marked.
    indices: Vec<i32>,
}

impl PolygonMesh {
    /// `None` if an index names no point.
    pub fn new(points: Vec<Point>, indices: Vec<i32>) -> Option<Self> {
        let is_whole = indices.iter().all(|index| index.unsigned_abs() as usize <= points.len());
        is_whole.then_some(Self { points, indices })
    }

    /// The place among the points, and the point, that an index names.
    pub fn corner(&self, index: i32) -> (usize, Point) {
        let place = index.unsigned_abs() as usize - 1;
        (place, self.points[place])
    }

    fn polygons(&self) -> impl Iterator<Item = &[i32]> {
        self.indices.split(|index| *index == 0).filter(|polygon| !polygon.is_empty())
    }
}

impl Canvas<'_> {
    /// The outer loop, then the holes, which are not checked to be inside it. The winding is kept,
    /// and a point that repeats the one before it is dropped.
    pub fn build_face(&mut self, loops: &[Vec<Point>]) -> Result<Id, Refusal> {
        let loops: smallvec::SmallVec<[_; 1]> =
            loops.iter().map(|it| without_repeats(it)).collect();
        let checked = loops.iter().map(|points| checked_loop(points));
        let checked: Vec<&[Point]> = checked.collect::<Result<_, _>>()?;
        let [outer, holes @ ..] = checked.as_slice() else { return Err(Refusal::TooFewPoints) };
        let plane = wound_plane(outer).ok_or(Refusal::NotPlanar)?;
        let is_flat = |point: &Point| is_near(plane.project(*point).into(), (*point).into());
        if !holes.iter().copied().flatten().all(is_flat) {
            return Err(Refusal::NotPlanar);
        }
        for points in &checked {
            self.check_unmerged(points)?;
        }
        let outer = self.build_loop(outer.iter());
        let hole = |points: &&[Point]| match wound_plane(points) {
            Some(own) if own.normal.dot(&plane.normal) > 0.0 => {
                self.build_loop(points.iter().rev())
            }
            _ => self.build_loop(points.iter()),
        };
        let face = Face::new(outer, holes.iter().map(hole).collect::<Vec<_>>());
        Ok(face_within(self.model, &face).unwrap_or_else(|| self.add_shape(face)))
    }

    /// `None` if the points are one point.
    pub fn build_edge(&mut self, ends: [Point; 2]) -> Option<Id> {
        if is_near(ends[0].into(), ends[1].into()) || self.check_unmerged(&ends).is_err() {
            return None;
        }
        let [from, to] = ends.map(|end| self.shared_vertex(end));
        Some(self.model.join(from, to).edge())
    }

    /// Polygons that cannot be faces are left out. With `sticks` they also split what is there.
    /// Returns each face with its polygon.
    pub fn add_mesh<'m>(
        &mut self,
        mesh: &'m PolygonMesh,
        smoothing: Smoothing,
        sticks: bool,
    ) -> Vec<(Id, &'m [i32])> {
        let point = |index: &i32| mesh.corner(*index).1;
        let is_alone = !sticks || self.near(mesh.polygons().flatten().map(point)).is_empty();
        let mut faces = Vec::with_capacity(mesh.polygons().count());
        for polygon in mesh.polygons() {
            let mut points: Vec<Point> = polygon.iter().map(point).collect();
            points.dedup_by(|one, other| is_near((*one).into(), (*other).into()));
            let count = faces.len();
            if is_alone {
                faces.extend(self.build_face(&[points]).map(|face| (face, polygon)));
            } else if checked_loop(&points).is_ok() {
                for Region { face, .. } in self.cover(&[points]).regions {
                    let face =
                        face_within(self.model, &face).unwrap_or_else(|| self.add_shape(face));
                    faces.push((face, polygon));
                }
            }
            if faces.len() == count {
                self.assume("mesh-drops-bad-polygons");
            }
        }
        if smoothing.has(Smoothing::SOFTEN_INNER) {
            self.soften_inner_edges(&faces, smoothing);
        }
        if smoothing.has(Smoothing::HIDE_BY_INDEX | Smoothing::SOFTEN_BY_INDEX) {
            for side in mesh.polygons().flat_map(loop_edges).filter(|side| side[0] < 0) {
                self.mark(side.each_ref().map(point), smoothing);
            }
        }
        faces
    }

    fn soften_inner_edges(&mut self, faces: &[(Id, &[i32])], smoothing: Smoothing) {
        let mut edges: Vec<Id> =
            faces.iter().flat_map(|(id, _)| self.model.face(*id).edges()).collect();
        edges.sort_unstable();
        for shared in edges.chunk_by(|one, other| one == other).filter(|uses| uses.len() == 2) {
            let smooth = smoothing.has(Smoothing::SMOOTH);
            self.model.edit_edge(shared[0], |edge| (edge.soft, edge.smooth) = (true, smooth));
        }
    }

    fn mark(&mut self, side: [Point; 2], smoothing: Smoothing) {
        // Hiding overrides softening.
        let hides = smoothing.has(Smoothing::HIDE_BY_INDEX);
        let smooth = smoothing.has(Smoothing::SMOOTH);
        for edge in self.edges_on(side) {
            self.model.edit(edge, |entity| entity.hidden = hides);
            self.model
                .edit_edge(edge, |edge| (edge.soft, edge.smooth) = (edge.soft || !hides, smooth));
        }
    }

    /// Two points that are apart can still both be near one vertex.
    fn check_unmerged(&mut self, points: &[Point]) -> Result<(), Refusal> {
        for [one, other] in loop_edges(points) {
            let halfway: Point = std::array::from_fn(|axis| f64::midpoint(one[axis], other[axis]));
            if is_near(one.into(), halfway.into())
                && self.vertex_at(one).is_some_and(|vertex| self.vertex_at(other) == Some(vertex))
            {
                return Err(Refusal::DuplicatePoints);
            }
        }
        Ok(())
    }

    fn build_loop<'p>(&mut self, points: impl Iterator<Item = &'p Point>) -> Loop {
        let vertices: smallvec::SmallVec<[Id; 8]> =
            points.map(|it| self.shared_vertex(*it)).collect();
        self.model.add_loop(&vertices)
    }

    fn shared_vertex(&mut self, point: Point) -> Id {
        self.vertex_at(point).unwrap_or_else(|| self.model.add_vertex(self.definition, point))
    }
}

fn without_repeats(points: &[Point]) -> smallvec::SmallVec<[Point; 4]> {
    let mut points = smallvec::SmallVec::<[Point; 4]>::from_slice(points);
    points.dedup_by(|one, other| is_near((*one).into(), (*other).into()));
    points
}
