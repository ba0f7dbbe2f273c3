//! Finds the two sides by which boards meet, however the boards are turned.

use sketchrig_geometry::{Plane, Vector, Welder, face_area, loop_edges, prism};
use sketchrig_protocol::{Mesh, MeshFace, Point, TOLERANCE_MM};

/// Normals are welded at this length, so that those within 1e-4 radians count as parallel.
const NORMAL_MM: f64 = TOLERANCE_MM / 1e-4;

/// A side of the giving board and a side of the receiving board that look at each other.
pub(super) struct Facing<'a> {
    sides: [Side<'a>; 2],
    /// From the giver toward the receiver.
    pub normal: Vector,
    /// Negative if the boards interpenetrate.
    pub gap: f64,
    /// The directions of a joint's width and height.
    pub axes: [Vector; 2],
    /// Along `axes`.
    pub overlap: [Span; 2],
}

/// The faces of a board that lie in one plane and look the same way.
#[derive(Clone)]
struct Side<'a> {
    mesh: &'a Mesh,
    plane: Plane,
    faces: Vec<&'a MeshFace>,
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
}

impl<'a> Facing<'a> {
    /// In each direction, the sides that overlap most; of the directions, the one in which the
    /// boards least interpenetrate for their size.
    pub fn find(giver: &'a Mesh, receiver: &'a Mesh) -> Option<Self> {
        let mut directions = Welder::default();
        let own = sides(giver, 1.0, &mut directions);
        let opposed = sides(receiver, -1.0, &mut directions);
        let best_in_direction = |(own, opposed): (&Vec<Side<'a>>, &Vec<Side<'a>>)| {
            let pairs =
                own.iter().flat_map(|own| opposed.iter().filter_map(|other| Self::of(own, other)));
            let best = best_by(pairs, |facing| [facing.overlap_area(), -facing.gap.abs()])?;
            let [from, to] = [giver, receiver].map(|mesh| Span::of(&mesh.vertices, best.normal));
            let sunk = best.gap.min(0.0) / from.length().min(to.length());
            // Boards that both fill a corner could be joined either way; teeth belong on an end.
            let reach = if sunk < 0.0 { from.length() } else { 0.0 };
            let scores = [sunk, reach, best.overlap_area()];
            (to.middle() - from.middle() > TOLERANCE_MM).then_some((scores, best))
        };
        let candidates = own.iter().zip(&opposed).filter_map(best_in_direction);
        best_by(candidates, |(scores, _)| *scores).map(|(_, facing)| facing)
    }

    fn of(own: &Side<'a>, other: &Side<'a>) -> Option<Self> {
        let normal = -other.plane.normal;
        let axes = axes(normal, [own, other]);
        let corners = [own, other].map(Side::corners);
        let common = |axis: Vector| Span::of(&corners[0], axis).common(Span::of(&corners[1], axis));
        let overlap = [common(axes[0])?, common(axes[1])?];
        let gap = other.plane.distance(corners[0][0]);
        // Rounding is not a gap.
        let gap = if gap.abs() < 1e-6 { 0.0 } else { gap };
        Some(Self { sides: [own.clone(), other.clone()], normal, gap, axes, overlap })
    }

    /// Exchanges the directions of width and height.
    pub fn turn(&mut self) {
        self.axes.reverse();
        self.overlap.reverse();
    }

    /// How far the smaller of the two sides, which is as a rule a board's end, runs along `axes`.
    pub fn smaller_side(&self) -> [f64; 2] {
        let [own, other] = &self.sides;
        let corners = if own.area() <= other.area() { own } else { other }.corners();
        self.axes.map(|axis| Span::of(&corners, axis).length())
    }

    /// How far the receiver goes on behind its side.
    pub fn depth(&self) -> f64 {
        Span::of(&self.sides[1].mesh.vertices, self.normal).high + self.sides[1].plane.offset
    }

    fn overlap_area(&self) -> f64 {
        self.overlap[0].length() * self.overlap[1].length()
    }

    /// The point at two coordinates along `axes`, at a depth within the receiver.
    pub fn point(&self, across: f64, up: f64, depth: f64) -> Point {
        (self.axes[0] * across
            + self.axes[1] * up
            + self.normal * (depth - self.sides[1].plane.offset))
            .into()
    }

    /// Each face of the giver's side (0) or the receiver's (1), swept through a depth of the
    /// receiver and a little more.
    pub fn shadows(&self, side: usize, depth: f64) -> Vec<Mesh> {
        const SPARE_MM: f64 = 1.0;
        let start = Plane { offset: self.sides[1].plane.offset + SPARE_MM, ..self.sides[1].plane };
        let Side { mesh, faces, .. } = &self.sides[side];
        let shadow = |face: &&MeshFace| {
            let cast = |indices: &[u32]| {
                indices.iter().map(|&at| start.project(mesh.vertices[at as usize])).collect()
            };
            let loops: Vec<Vec<Point>> = face.loops().map(cast).collect();
            prism(&loops[0], &loops[1..], (self.normal * (depth + 2.0 * SPARE_MM)).into())
        };
        faces.iter().map(shadow).collect()
    }

    pub fn material(&self, side: usize) -> Option<&'a String> {
        self.sides[side].faces[0].material_id.as_ref()
    }
}

/// A board's sides, listed under the number that `directions` gives to `sense` times their normal.
fn sides<'a>(mesh: &'a Mesh, sense: f64, directions: &mut Welder) -> Vec<Vec<Side<'a>>> {
    let mut by_direction: Vec<Vec<Side>> = Vec::new();
    for face in &mesh.faces {
        let Some(plane) = Plane::of_face(&mesh.vertices, face) else { continue };
        let direction = directions.insert((plane.normal * sense * NORMAL_MM).into()) as usize;
        by_direction.resize(by_direction.len().max(direction + 1), Vec::new());
        let (parallel, corner) =
            (&mut by_direction[direction], mesh.vertices[face.outer[0] as usize]);
        match parallel.iter_mut().find(|side| side.plane.distance(corner).abs() < TOLERANCE_MM) {
            Some(side) => side.faces.push(face),
            None => parallel.push(Side { mesh, plane, faces: vec![face] }),
        }
    }
    by_direction
}

/// Width and height follow the edges of the smaller side if it is four-sided, else the longest edge.
/// Of those two directions, width takes the one nearer the first world axis that `normal` is not on.
fn axes(normal: Vector, mut sides: [&Side; 2]) -> [Vector; 2] {
    sides.sort_by(|a, b| a.area().total_cmp(&b.area()));
    let guides = if sides[0].corners().len() == 4 { &sides[..1] } else { &sides[..] };
    let runs = guides.iter().flat_map(|side| side.runs());
    let longest = best_by(runs, |run| [run.norm()]).unwrap_or_default();
    let one = normal.cross(&longest).normalize();
    let mut axes = [one, normal.cross(&one)];
    let world = [[1, 2], [0, 2], [0, 1]][normal.iamax()];
    if axes[1][world[0]].abs() > axes[0][world[0]].abs() {
        axes.reverse();
    }
    [0, 1].map(|index| axes[index] * axes[index][world[index]].signum())
}

/// The first item with the highest scores, compared in order and ignoring rounding.
fn best_by<T, const N: usize>(
    items: impl Iterator<Item = T>,
    scores: impl Fn(&T) -> [f64; N],
) -> Option<T> {
    items.reduce(|best, item| {
        let differs = |(new, old): &(f64, f64)| (new - old).abs() > 1e-9 * (1.0 + old.abs());
        let first_difference = scores(&item).into_iter().zip(scores(&best)).find(differs);
        if first_difference.is_some_and(|(new, old)| new > old) { item } else { best }
    })
}

impl Side<'_> {
    fn corners(&self) -> Vec<Point> {
        self.faces
            .iter()
            .flat_map(|face| &face.outer)
            .map(|&at| self.mesh.vertices[at as usize])
            .collect()
    }

    fn runs(&self) -> impl Iterator<Item = Vector> {
        let at = |vertex: u32| Vector::from(self.mesh.vertices[vertex as usize]);
        self.faces
            .iter()
            .flat_map(|face| loop_edges(&face.outer))
            .map(move |[from, to]| at(to) - at(from))
    }

    fn area(&self) -> f64 {
        self.faces.iter().map(|face| face_area(&self.mesh.vertices, face)).sum()
    }
}

impl Span {
    pub fn around(middle: f64, length: f64) -> Self {
        Self { low: middle - length / 2.0, high: middle + length / 2.0 }
    }

    pub fn of(points: &[Point], axis: Vector) -> Self {
        let along = points.iter().map(|&point| axis.dot(&Vector::from(point)));
        let (low, high) =
            along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
        Self { low, high }
    }

    /// `None` if they share no more than the tolerance.
    pub fn common(self, other: Self) -> Option<Self> {
        let common = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        (common.length() > TOLERANCE_MM).then_some(common)
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }
}
