//! Outlines in plan that need not be convex. They close implicitly.

use sketchrig_geometry::loop_edges;

use super::Vec2;

pub(crate) fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    loop_edges(corners).map(<(T, T)>::from)
}

/// Positive for an anticlockwise outline.
pub(crate) fn signed_area(corners: &[Vec2]) -> f64 {
    let Some(&origin) = corners.first() else { return 0.0 };
    edges(corners).map(|(from, to)| (from - origin).perp(&(to - origin))).sum::<f64>() / 2.0
}

pub(crate) fn contains(corners: &[Vec2], point: Vec2) -> bool {
    let crosses_to_the_east = |&(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    };
    edges(corners).filter(crosses_to_the_east).count() % 2 == 1
}
