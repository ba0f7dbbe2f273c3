//! A space in plan.

use sketchrig_protocol::{Point, TOLERANCE_MM};

use crate::{OpenSide, Side, Space};

/// `[x, y]`.
pub type PlanPoint = [f64; 2];

/// A stretch of a space's outline, with the space on its left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    pub start: PlanPoint,
    pub end: PlanPoint,
    /// The side of the space that it is on: the compass point nearest to its outward normal.
    pub side: Side,
    /// Whether `open_sides` names it.
    pub open: bool,
    /// Its number in the footprint as written, from 0.
    pub index: usize,
}

impl Edge {
    pub fn length(&self) -> f64 {
        distance(self.start, self.end)
    }

    /// The unit vector from start to end.
    pub fn direction(&self) -> PlanPoint {
        std::array::from_fn(|axis| (self.end[axis] - self.start[axis]) / self.length())
    }
}

impl Space {
    /// The corners of the footprint, else of the bounds: anticlockwise, none repeated.
    pub fn outline(&self) -> Vec<PlanPoint> {
        self.edges().iter().map(|edge| edge.start).collect()
    }

    /// The outline's edges, anticlockwise. A rectangle's are south, east, north, west.
    pub fn edges(&self) -> Vec<Edge> {
        let corners = self.written_corners();
        let clockwise = signed_area(&corners) < 0.0;
        let mut edges: Vec<Edge> = ring(&corners)
            .enumerate()
            .filter(|&(_, (start, end))| distance(start, end) > TOLERANCE_MM)
            .map(|(index, (from, to))| {
                let (start, end) = if clockwise { (to, from) } else { (from, to) };
                let side = side_of(start, end);
                let names = [OpenSide::Facing(side), OpenSide::Edge(index)];
                let open = self.open_sides.iter().any(|open| names.contains(open));
                Edge { start, end, side, open, index }
            })
            .collect();
        if clockwise {
            edges.reverse();
        }
        edges
    }

    pub fn floor_area_mm2(&self) -> f64 {
        signed_area(&self.written_corners()).abs()
    }

    /// Whether the point is on or within the outline, from floor to ceiling.
    pub fn contains(&self, [x, y, z]: Point) -> bool {
        (self.bounds.min[2] - TOLERANCE_MM..=self.bounds.max[2] + TOLERANCE_MM).contains(&z)
            && polygon_contains(&self.written_corners(), [x, y])
    }

    fn written_corners(&self) -> Vec<PlanPoint> {
        let ([west, south, _], [east, north, _]) = (self.bounds.min, self.bounds.max);
        match self.footprint.as_deref() {
            None | Some([]) => vec![[west, south], [east, south], [east, north], [west, north]],
            Some(points) => points.iter().map(|&[x, y, _]| [x, y]).collect(),
        }
    }
}

/// Whether the point is inside the polygon or on its boundary.
pub fn polygon_contains(corners: &[PlanPoint], point: PlanPoint) -> bool {
    let [x, y] = point;
    let crosses = |&([x0, y0], [x1, y1]): &(PlanPoint, PlanPoint)| {
        (y0 > y) != (y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
    };
    ring(corners).filter(crosses).count() % 2 == 1
        || ring(corners).any(|(start, end)| distance_to_segment(point, start, end) <= TOLERANCE_MM)
}

pub(crate) fn ring(corners: &[PlanPoint]) -> impl Iterator<Item = (PlanPoint, PlanPoint)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

pub(crate) fn distance(from: PlanPoint, to: PlanPoint) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

fn distance_to_segment(point: PlanPoint, start: PlanPoint, end: PlanPoint) -> f64 {
    let [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    let along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy);
    let along = if along.is_nan() { 0.0 } else { along.clamp(0.0, 1.0) };
    distance(point, [start[0] + along * dx, start[1] + along * dy])
}

fn signed_area(corners: &[PlanPoint]) -> f64 {
    ring(corners).map(|([x0, y0], [x1, y1])| x0 * y1 - x1 * y0).sum::<f64>() / 2.0
}

fn side_of(start: PlanPoint, end: PlanPoint) -> Side {
    let [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    match (dx.abs() >= dy.abs(), dx > 0.0, dy > 0.0) {
        (true, true, _) => Side::South,
        (true, false, _) => Side::North,
        (false, _, true) => Side::East,
        (false, _, false) => Side::West,
    }
}
