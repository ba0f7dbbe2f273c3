//! How textures lie on a face.

use nalgebra::Matrix3;
use sketchrig_model::{Face, Id, Side};
use sketchrig_types::Point;

use super::Result;
use super::reader::Reader;
use super::records::{Out, Payload};
use super::tag::*;
use super::writer::Writer;
use crate::stored::geometry::unit;
use crate::stored::uv::{POSITIONED, PROJECTED, Placement, encode};

const SIDES: [(Side, Tag); 2] = [(Side::Front, UV_FRONT), (Side::Back, UV_BACK)];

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
            let (flags, direction) = (flags.integer(), direction.numbers().unwrap_or_default());
            let placement = matrix.numbers().map(|matrix| Placement { matrix, direction, flags });
            let Some(map) = placement.and_then(|it| it.uv_map(normal)) else {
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
