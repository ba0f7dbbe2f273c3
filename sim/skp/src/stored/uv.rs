//! How textures lie on a face. A file has, for each side, the matrix that leads from a place on the
//! texture to a place on SketchUp's axes for the face's plane, or for the projection's.

use nalgebra::{Matrix3, Matrix3x4, Matrix4x3};
use sketchrig_model::{MM_PER_INCH, Projective, UvMap};
use sketchrig_types::Point;

use super::geometry::{Vector, unit};

pub const POSITIONED: i32 = 1;
pub const PROJECTED: i32 = 2;
/// Below this cosine, a projection only grazes its face.
const GRAZING: f64 = 1e-6;

pub struct Placement {
    /// By rows. A row of inches on the texture, times this, is a place in the face's plane.
    pub matrix: [f64; 9],
    pub direction: Point,
    pub flags: i32,
}

impl Placement {
    /// `None` if it has no area.
    pub fn uv_map(&self, normal: Point) -> Option<UvMap> {
        let projection =
            Some(self.direction).filter(|it| self.flags & PROJECTED != 0 && *it != [0.0; 3]);
        let to_texture =
            rescaled(Matrix3::from_column_slice(&self.matrix), MM_PER_INCH).try_inverse()?;
        let map = to_texture * flattening(unit(projection.unwrap_or(normal)));
        map.iter()
            .all(|it| it.is_finite())
            .then_some(UvMap { to_texture: Projective(map), projection })
    }
}

/// The matrix and the projection to store for a face through `on_plane`.
pub fn encode(
    map: &UvMap,
    on_plane: Vector,
    normal: Vector,
) -> Option<(Matrix3<f64>, Option<Point>)> {
    let rows = map.to_texture.0;
    let is_constant_along =
        |it: Vector| (rows * it.push(0.0)).norm() < GRAZING * rows.fixed_columns::<3>(0).norm();
    let meets_face = |it: Vector| it.dot(&normal).abs() > GRAZING;
    let projection =
        map.projection.filter(|it| meets_face(unit(*it)) || is_constant_along(unit(*it)));
    let sight = projection.map_or(normal, unit);
    // From a place on the axes, along the sight, to the face.
    let mut lift: Matrix4x3<f64> = flattening(sight).transpose();
    if meets_face(sight) {
        let heights = normal.push(-normal.dot(&on_plane)).transpose() * lift;
        lift -= sight.push(0.0) * heights / sight.dot(&normal);
    }
    let stored = rescaled((rows * lift).try_inverse()?, 1.0 / MM_PER_INCH);
    stored.iter().all(|it| it.is_finite()).then_some((stored, projection))
}

fn flattening(normal: Vector) -> Matrix3x4<f64> {
    UvMap::unpositioned(normal.into()).to_texture.0
}

/// The same map, for places whose numbers are `factor` times as large on both of its sides.
fn rescaled(mut map: Matrix3<f64>, factor: f64) -> Matrix3<f64> {
    (map.m13, map.m23) = (map.m13 * factor, map.m23 * factor);
    (map.m31, map.m32) = (map.m31 / factor, map.m32 / factor);
    map
}
