//! How textures lie on a face. A file has, for each side, the matrix that leads from a place on the
//! texture to a place on SketchUp's axes for the face's plane, or for the projection's.

use nalgebra::{Matrix3, Matrix3x4, Matrix4x3};
use sketchrig_model::{Face, Id, MM_PER_INCH, Projective, Side, UvMap};
use sketchrig_types::Point;

use super::Result;
use super::geometry::{Vector, unit};
use super::reader::Reader;
use super::records::{Out, Payload};
use super::tag::*;
use super::writer::Writer;

const POSITIONED: i32 = 1;
const PROJECTED: i32 = 2;
const SIDES: [(Side, Tag); 2] = [(Side::Front, UV_FRONT), (Side::Back, UV_BACK)];
/// Below this cosine, a projection only grazes its face.
const GRAZING: f64 = 1e-6;

impl Reader<'_> {
    pub fn uv_maps(
        &mut self,
        owner: u64,
        record: Payload,
        normal: Point,
        face: &mut Face,
    ) -> Result<()> {
        let [front, back, _] = self.pick(record, [UV_FRONT, UV_BACK, ATTRIBUTE_BASE])?;
        for ((side, tag), record) in SIDES.into_iter().zip([front, back]) {
            let record = self.only(record, UV_MAP)?;
            let [flags, matrix, direction, pins] =
                self.pick(record, [UV_FLAGS, UV_MATRIX, UV_PROJECTION, UV_PINS])?;
            if flags.integer() & POSITIONED == 0 {
                continue;
            }
            let is_projected = flags.integer() & PROJECTED != 0;
            let projection = direction.numbers().filter(|it| is_projected && *it != [0.0; 3]);
            let Some(map) = matrix.numbers().and_then(|it| decode(it, normal, projection)) else {
                self.lose("texture positions that have no area");
                continue;
            };
            if !pins.bytes().is_empty() {
                self.note("texture pins");
                self.carrying.add_while(
                    owner,
                    tag,
                    map.to_texture.0.as_slice(),
                    &[(UV_PINS, pins)],
                );
            }
            face.set_uv_map(side, Some(map));
        }
        Ok(())
    }
}

fn decode(stored: [f64; 9], normal: Point, projection: Option<Point>) -> Option<UvMap> {
    let to_texture = rescaled(Matrix3::from_column_slice(&stored), MM_PER_INCH).try_inverse()?;
    let map = to_texture * flattening(unit(projection.unwrap_or(normal)));
    map.iter().all(|it| it.is_finite()).then_some(UvMap { to_texture: Projective(map), projection })
}

fn encode(map: &UvMap, on_plane: Vector, normal: Vector) -> Option<(Matrix3<f64>, Option<Point>)> {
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

impl Writer<'_> {
    pub fn uv_maps(&self, out: &mut Out, id: Id) {
        let face = self.model.face(id);
        let (on_plane, normal) = self.plane_of(face);
        out.nest(UV_MAPS, |out| {
            out.bytes(ATTRIBUTE_BASE, &[]);
            for (side, tag) in SIDES {
                let map = face.uv_map(side);
                let encoded = map.and_then(|map| encode(map, on_plane, normal));
                if map.is_some() && encoded.is_none() {
                    self.drop("texture positions that have no area");
                }
                let (matrix, projection) = encoded.unwrap_or((Matrix3::identity(), None));
                let pins = map.and_then(|it| {
                    self.carried.still(self.number(id), tag, it.to_texture.0.as_slice())
                });
                out.nest_all(&[tag, UV_MAP], |out| {
                    out.integer(
                        UV_FLAGS,
                        encoded.map_or(0, |_| POSITIONED) | projection.map_or(0, |_| PROJECTED),
                    );
                    out.numbers(UV_MATRIX, matrix.as_slice());
                    out.numbers(UV_PROJECTION, &projection.map_or([0.0; 3], |it| unit(it).into()));
                    out.append_or(pins.unwrap_or_default(), &[(UV_PINS, &[])]);
                });
            }
        });
    }
}
