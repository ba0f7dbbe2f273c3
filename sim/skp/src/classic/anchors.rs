//! Placing text and dimensions, once the geometry that they hang on has been read.

use sketchrig_model::{Anchor, Id, Kind, RadialDimension};

use super::Result;
use super::archive::Reader;
use super::links::{Placing, StoredRadial};
use crate::stored::anchors::{AT_CROSSING, ON_SCREEN, StoredAnchor, Surroundings, cost};
use crate::stored::geometry::{arc_point, finite};

impl Reader<'_> {
    pub fn stored_anchor(&mut self) -> Result<StoredAnchor> {
        let (kind, schema) = (self.bytes.i32()?, self.bytes.u32()?);
        let (numbers, first) = (self.bytes.direction()?.into(), self.any_entity()?);
        let second = if schema > 0 { self.any_entity()? } else { None };
        let mut paths = [self.list()?, if schema > 3 { self.list()? } else { Vec::new() }];
        paths[0].extend(first);
        paths[1].extend(second);
        Ok(StoredAnchor { kind, numbers, paths })
    }

    pub fn place_annotations(&mut self) -> Result<()> {
        for (id, placing) in std::mem::take(&mut self.links.placings) {
            let Some(mut entity) = self.assembly.slot(id).take() else { continue };
            let parent = entity.parent.unwrap_or(Id::ROOT);
            match (&mut entity.kind, placing) {
                (Kind::Text(text), Placing::Text(anchor)) => {
                    text.anchor = self.anchor(parent, &anchor)?
                }
                (Kind::LinearDimension(it), Placing::Linear(stored)) => {
                    it.start = self.anchor(parent, &stored.ends[0])?;
                    it.end = self.anchor(parent, &stored.ends[1])?;
                    let (offset, is_skew) = stored.layout.offset(&it.start, &it.end);
                    it.offset = offset;
                    self.note("directions along which dimensions measure", is_skew.into());
                }
                (Kind::RadialDimension(it), Placing::Radial(stored)) => {
                    self.place_radial(it, &stored)
                }
                _ => {}
            }
            *self.assembly.slot(id) = Some(entity);
        }
        Ok(())
    }

    fn place_radial(&mut self, it: &mut RadialDimension, stored: &StoredRadial) {
        it.arc = stored.edge.and_then(|edge| self.assembly.get(edge)?.as_edge()?.curve);
        let arc = it.arc.and_then(|id| self.assembly.get(id)?.as_curve()?.arc).or(stored.own_arc);
        let point = arc.and_then(|arc| finite(arc_point(&arc, stored.angle, stored.reach)));
        it.leader_break_point = point.unwrap_or_default().into();
        self.note("arcs of dimensions that have come loose", stored.own_arc.is_some().into());
    }

    fn anchor(&mut self, parent: Id, stored: &StoredAnchor) -> Result<Anchor> {
        if stored.kind == ON_SCREEN {
            return Ok(Anchor::default());
        }
        self.allow_repeat(cost(stored, &self.assembly))?;
        let (assembly, guide_origins) = (&self.assembly, &self.links.guide_origins);
        let anchor = Surroundings { assembly, guide_origins, parent }.anchor(stored);
        self.note("places of text and dimensions", anchor.is_none().into());
        self.note(
            "attachments of text and dimensions to crossings",
            (stored.kind == AT_CROSSING).into(),
        );
        Ok(anchor.unwrap_or_default())
    }
}
