//! Directions, arcs, transformations and cameras.

use std::f64::consts::TAU;

use nalgebra::Matrix4;
use sketchrig_model::{CircularArc, MM_PER_INCH, View};
use sketchrig_types::Camera;

pub type Vector = nalgebra::Vector3<f64>;

/// Upward, for a vector that has no direction.
pub fn unit(vector: impl Into<Vector>) -> Vector {
    let unit = vector.into().try_normalize(0.0);
    unit.filter(|it| it.iter().all(|number| number.is_finite())).unwrap_or(Vector::z())
}

pub fn finite(vector: Vector) -> Option<Vector> {
    vector.iter().all(|number| number.is_finite()).then_some(vector)
}

/// `reach` is in radii.
pub fn arc_point(arc: &CircularArc, angle: f64, reach: f64) -> Vector {
    let [center, x, y] = [arc.center, arc.x_axis, arc.y_axis].map(Vector::from);
    center + (x * angle.cos() + y * angle.sin()) * reach
}

/// An extruded circle is stored as ending where it starts, and SketchUp gives it a whole turn.
pub fn end_angle(start: f64, stored: f64) -> f64 {
    if stored == start { start + TAU } else { stored }
}

/// From three rows of three, a translation in inches, and a weight that divides them all.
pub fn transform_of(stored: [f64; 13]) -> Option<Matrix4<f64>> {
    let weight = if stored[12] == 0.0 { 1.0 } else { stored[12] };
    let matrix = Matrix4::from_fn(|row, column| match (row, column) {
        (3, _) => f64::from(column == 3),
        (_, 3) => stored[9 + row] * MM_PER_INCH / weight,
        _ => stored[3 * row + column] / weight,
    });
    matrix.iter().all(|it| it.is_finite()).then_some(matrix)
}

/// What a definition has until its thumbnail is given a camera.
pub fn unset_view() -> View {
    let (eye, target) = ([0.0, 0.0, MM_PER_INCH], [0.0, 0.0, 2.0 * MM_PER_INCH]);
    let camera = Camera {
        eye,
        target,
        up: [0.0, 1.0, 0.0],
        perspective: true,
        fov: 30.0,
        height: MM_PER_INCH,
    };
    View { camera, ..View::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_that_ends_where_it_starts_is_a_circle() {
        assert_eq!(
            [end_angle(0.0, 0.0), end_angle(1.0, 1.0), end_angle(1.0, 2.0)],
            [TAU, 1.0 + TAU, 2.0]
        );
    }
}
