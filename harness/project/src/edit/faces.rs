//! The faces of walls, as an item that backs onto one meets them.

use sketchrig_protocol::Bounds;
use sketchrig_types::rounded;

use crate::placement::moved;
use crate::{Edge, PlanPoint, Project, Side, Space, Wall};

const TOUCHING_MM: f64 = 1.0;
/// A wall this close inside an outline is still that side's wall.
const LINING_MM: f64 = 150.0;
/// Rooms that overlap by this much still share a wall.
const OVERLAP_MM: f64 = 5.0;

/// A straight line in plan, with the room on its left.
#[derive(Debug, Clone, Copy)]
pub(super) struct Face {
    pub start: PlanPoint,
    pub direction: PlanPoint,
    /// The usable stretch, measured from `start`.
    pub span: [f64; 2],
}

impl Face {
    fn of(start: PlanPoint, end: PlanPoint) -> Self {
        let length = crate::outline::distance(start, end);
        let direction = std::array::from_fn(|axis| (end[axis] - start[axis]) / length);
        Self { start, direction, span: [0.0, length] }
    }

    /// A space's side, between the faces of the walls at its two ends.
    pub fn of_side(project: &Project, space: &Space, edge: &Edge) -> Self {
        let edges = space.edges();
        let at = edges.iter().position(|other| other == edge).unwrap_or(0);
        let mut face = Self::of(edge.start, edge.end);
        let before = &edges[(at + edges.len() - 1) % edges.len()];
        let after = &edges[(at + 1) % edges.len()];
        // At a corner that juts into the room, the other wall runs away from this face.
        if face.local(before.start)[1] > TOUCHING_MM {
            let length = before.length();
            face.span[0] += inset(project, space, before, [length - 2.0 * LINING_MM, length]);
        }
        if face.local(after.end)[1] > TOUCHING_MM {
            face.span[1] -= inset(project, space, after, [0.0, 2.0 * LINING_MM]);
        }
        face
    }

    /// The longest face of a wall that looks towards `side`.
    pub fn of_wall(wall: &Wall, side: Side) -> Option<Self> {
        let faces = segments(wall).flat_map(|(start, end)| {
            let ([right, left], line) = (wall.face_offsets(), Self::of(start, end));
            let length = line.span[1];
            [
                Self::of(line.world([0.0, left]), line.world([length, left])),
                Self::of(line.world([length, right]), line.world([0.0, right])),
            ]
        });
        let [x, y] = side.outward();
        let looking = faces.filter(|face| face.direction[0] * y - face.direction[1] * x > 0.7);
        looking.max_by(|a, b| a.span[1].total_cmp(&b.span[1]))
    }

    /// The rotation of an item with its back to this face.
    pub fn rotation(&self) -> f64 {
        let degrees = self.direction[1].atan2(self.direction[0]).to_degrees();
        rounded(degrees, 6).rem_euclid(360.0)
    }

    /// Whether it runs eastward or northward, rather than back.
    pub fn ascends(&self) -> bool {
        let [x, y] = self.direction;
        if x.abs() >= y.abs() { x > 0.0 } else { y > 0.0 }
    }

    /// `[along, into the room]` of a point.
    pub fn local(&self, point: PlanPoint) -> PlanPoint {
        let ([dx, dy], [x, y]) =
            (self.direction, [point[0] - self.start[0], point[1] - self.start[1]]);
        [x * dx + y * dy, y * dx - x * dy]
    }

    pub fn world(&self, [along, inward]: PlanPoint) -> PlanPoint {
        let [dx, dy] = self.direction;
        [self.start[0] + along * dx - inward * dy, self.start[1] + along * dy + inward * dx]
    }

    /// The box around all that is within `margin` of a stretch, at the heights of `space`.
    fn surroundings(&self, space: &Space, span: [f64; 2], margin: f64) -> Bounds {
        let [[x0, y0], [x1, y1]] = span.map(|along| self.world([along, 0.0]));
        Bounds {
            min: [x0.min(x1) - margin, y0.min(y1) - margin, space.bounds.min[2]],
            max: [x0.max(x1) + margin, y0.max(y1) + margin, space.bounds.max[2]],
        }
    }

    /// The stretch of `span` that a parallel segment runs beside, and how far into the room it is.
    fn beside(&self, start: PlanPoint, end: PlanPoint, span: [f64; 2]) -> Option<([f64; 2], f64)> {
        let ([from, inward], [to, inward_at_end]) = (self.local(start), self.local(end));
        let shared = [from.min(to).max(span[0]), from.max(to).min(span[1])];
        let parallel = (inward - inward_at_end).abs() <= TOUCHING_MM;
        (parallel && shared[1] - shared[0] > TOUCHING_MM).then_some((shared, inward))
    }
}

/// How far walls reach into a space along a stretch of one of its sides.
pub(super) fn inset(project: &Project, space: &Space, edge: &Edge, span: [f64; 2]) -> f64 {
    let face = Face::of(edge.start, edge.end);
    let generated_thickness = project.model.metadata.wall_thickness;
    let around = face.surroundings(space, span, LINING_MM.max(generated_thickness));
    let (mut reach, mut covered) = (0.0_f64, Vec::new());
    for wall in project.walls_meeting(around) {
        let base = wall.path.first().map_or(0.0, |point| point[2]);
        if !same_storey(space, base, base + wall.height) {
            continue;
        }
        for (start, end) in segments(wall) {
            let Some((stretch, line)) = face.beside(start, end, span) else { continue };
            let [right, left] = wall.face_offsets();
            let same_way = face.local(end)[0] > face.local(start)[0];
            let [near, far] =
                if same_way { [line + right, line + left] } else { [line - left, line - right] };
            if near <= LINING_MM && far >= -TOUCHING_MM {
                reach = reach.max(far);
            }
            if near < generated_thickness && far > -generated_thickness {
                covered.push(stretch);
            }
        }
    }
    covered.sort_by(|a, b| a[0].total_cmp(&b[0]));
    shared_stretches(project, space, edge, span)
        .filter(|&(stretch, _)| !is_covered(stretch, &covered))
        .fold(reach, |reach, (_, inward)| reach.max(inward.midpoint(generated_thickness)))
}

/// Where the side faces a neighbour's, and how far into the room that is. A generated wall would
/// be centred between the two.
fn shared_stretches<'a>(
    project: &'a Project,
    space: &'a Space,
    edge: &'a Edge,
    span: [f64; 2],
) -> impl Iterator<Item = ([f64; 2], f64)> + 'a {
    let face = Face::of(edge.start, edge.end);
    let thickness = project.model.metadata.wall_thickness;
    let around = face.surroundings(space, span, thickness);
    let neighbours = project.spaces_meeting(around).map(|(_, other)| other);
    neighbours
        .filter(move |other| !edge.open && !std::ptr::eq(*other, space))
        .filter(move |other| same_storey(space, other.bounds.min[2], other.bounds.max[2]))
        .flat_map(Space::edges)
        .filter(move |other| !other.open && face.local(other.end)[0] < face.local(other.start)[0])
        .filter_map(move |other| face.beside(other.start, other.end, span))
        .filter(move |(_, inward)| (-thickness..=OVERLAP_MM).contains(inward))
}

fn is_covered([from, to]: [f64; 2], sorted_covers: &[[f64; 2]]) -> bool {
    let extend = |reached: f64, cover: &[f64; 2]| {
        if cover[0] <= reached + TOUCHING_MM { reached.max(cover[1]) } else { reached }
    };
    sorted_covers.iter().fold(from, extend) >= to - TOUCHING_MM
}

fn same_storey(space: &Space, base: f64, top: f64) -> bool {
    base < space.bounds.max[2] - TOUCHING_MM && top > space.bounds.min[2] + TOUCHING_MM
}

impl Wall {
    /// A box that holds it however it is aligned.
    pub(crate) fn extent(&self) -> Option<Bounds> {
        let Bounds { min, max } = Bounds::around(self.path.iter().copied())?;
        let reach = self.thickness + TOUCHING_MM;
        Some(Bounds {
            min: moved(min, [-reach, -reach, 0.0]),
            max: moved(max, [reach, reach, self.height]),
        })
    }
}

fn segments(wall: &Wall) -> impl Iterator<Item = (PlanPoint, PlanPoint)> {
    let ends =
        wall.path.windows(2).map(|ends| ([ends[0][0], ends[0][1]], [ends[1][0], ends[1][1]]));
    ends.filter(|&(start, end)| crate::outline::distance(start, end) > TOUCHING_MM)
}
