//! Where text and dimensions point.

use sketchrig_model::{Anchor, Id};

use super::Result;
use super::reader::Reader;
use super::records::{Out, Payload};
use super::tag::*;
use super::writer::Writer;
use crate::stored::anchors::{
    AT_CROSSING, AT_MIDPOINT, FREE, ON_SCREEN, StoredAnchor, Surroundings, cost, encode,
};

impl Reader<'_> {
    /// `tag` is that of the record.
    pub fn anchor(&mut self, parent: Id, owner: u64, tag: Tag, record: Payload) -> Result<Anchor> {
        let record = self.only(record, ANCHOR)?;
        let [kind, numbers, first, second] =
            self.pick(record, [ANCHOR_KIND, ANCHOR_NUMBERS, ANCHOR_FIRST, ANCHOR_SECOND])?;
        let paths = [first, second].map(|target| {
            target_ids(target)
                .map(|it| self.place_of(it))
                .collect::<Option<_>>()
                .unwrap_or_default()
        });
        let numbers = numbers.numbers::<3>().unwrap_or_default().into();
        let stored = StoredAnchor { kind: kind.integer(), numbers, paths };
        self.spend_on_copies(cost(&stored, &self.assembly))?;
        let (assembly, guide_origins) = (&self.assembly, &self.guide_origins);
        let Some(anchor) = (Surroundings { assembly, guide_origins, parent }).anchor(&stored)
        else {
            self.lose("places of text and dimensions whose entity is missing");
            return Ok(Anchor::default());
        };
        if stored.kind == AT_CROSSING {
            self.note("attachments of text and dimensions to crossings");
        }
        if matches!(stored.kind, AT_MIDPOINT | AT_CROSSING) {
            self.carrying.add_while(owner, tag, &anchor.point, &[(ANCHOR, record)]);
        }
        Ok(anchor)
    }
}

/// Instances, outermost first, and then an entity.
fn target_ids(record: Payload<'_>) -> impl Iterator<Item = u64> + '_ {
    let entity = record.find(&[TARGET, TARGET_ENTITY]);
    record.find(&[TARGET, TARGET_PATH]).ids().chain(entity.0.map(|_| entity.id()))
}

impl Writer<'_> {
    pub fn anchor(&self, out: &mut Out, id: Id, tag: Tag, anchor: &Anchor) {
        let point = self.model.anchor_position(anchor);
        let is_whole = |stored: &Payload| {
            let mut ids = [ANCHOR_FIRST, ANCHOR_SECOND]
                .into_iter()
                .flat_map(|it| target_ids(stored.find(&[ANCHOR, it])));
            ids.all(|number| self.model.find_by_persistent_id(number).is_some())
        };
        if let Some(stored) = self.carried.still(self.number(id), tag, &point).filter(is_whole) {
            return out.nest(tag, |out| out.append(stored));
        }
        let attached =
            anchor.attachment.as_ref().and_then(|it| Some((&it.path[..], encode(self.model, it)?)));
        if anchor.attachment.is_some() && attached.is_none() {
            self.drop("attachments of text and dimensions to whole instances, or beside an entity");
        }
        let is_on_screen = self.model[id].as_text().is_some_and(|it| it.screen_position.is_some());
        let unattached = if is_on_screen { ON_SCREEN } else { FREE };
        out.nest_all(&[tag, ANCHOR], |out| {
            out.integer(ANCHOR_KIND, attached.map_or(unattached, |(_, (kind, _))| kind));
            match attached {
                Some((_, (_, numbers))) => out.numbers(ANCHOR_NUMBERS, numbers.as_slice()),
                None => out.point(ANCHOR_NUMBERS, point),
            }
            for (tag, path) in
                [(ANCHOR_FIRST, attached.map_or(&[][..], |it| it.0)), (ANCHOR_SECOND, &[])]
            {
                out.nest_all(&[tag, TARGET], |out| {
                    self.reference(out, TARGET_ENTITY, path.last().copied());
                    out.ids(
                        TARGET_PATH,
                        path[..path.len().saturating_sub(1)].iter().map(|id| self.number(*id)),
                    );
                });
            }
        });
    }
}
