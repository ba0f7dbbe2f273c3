//! The guids of instances and definitions: stored by a file, or else derived from the model's seed.

use std::fmt;

use crate::{Guid, Id, Kind, Model, Side, StoredGuid};

/// The low 48 bits of an entity's guid are its id, so that a guid is found without a search.
const ID_BITS: u32 = 48;
/// The version and variant of a random guid.
const FIXED: u128 = 0x4000_8000 << ID_BITS;
const FIXED_MASK: u128 = (0xF000_C000 << ID_BITS) | ((1 << ID_BITS) - 1);

impl Model {
    /// An instance's lasts, and a definition's changes with its contents. `None` for other kinds,
    /// and, unless a file gave it, until the model has a [`crate::Settings::guid_seed`].
    pub fn guid(&self, id: Id) -> Option<Guid> {
        self.stored_guid(id).or_else(|| self.derived_guid(id, self.settings.guid_seed?))
    }

    /// The guid that an entity has under this seed, if no file gave it one.
    pub fn derived_guid(&self, id: Id, seed: Guid) -> Option<Guid> {
        let contents = match self.get(id)?.kind {
            Kind::Instance(_) => 0,
            Kind::Definition(_) => u128::from(self.contents_digest(id).cast_unsigned()) << 64,
            _ => return None,
        };
        let random = (seed.0 ^ contents) & !FIXED_MASK;
        Some(Guid(random | FIXED | u128::from(id.get())))
    }

    pub fn find_by_guid(&self, guid: Guid) -> Option<Id> {
        let stored = self.stored_guids().iter().filter(|it| it.guid == Some(guid)).map(|it| it.id);
        let mut candidates = stored.chain([guid.0 as u32]).filter_map(Id::new);
        candidates.find(|id| *id != Id::ROOT && self.guid(*id) == Some(guid))
    }

    /// The one that a file gave, while it holds.
    pub fn stored_guid(&self, id: Id) -> Option<Guid> {
        let all = self.stored_guids();
        let stored =
            &all[all.binary_search_by_key(&self.live(Some(id))?.get(), |it| it.id).ok()?];
        stored.guid.filter(|_| stored.checksum == self.checksum(id))
    }

    fn stored_guids(&self) -> &[StoredGuid] {
        self.settings.source_file.as_ref().map_or(&[], |source| &source.guids)
    }

    pub(crate) fn store_guids(&mut self, mut guids: Vec<(Id, Guid)>) {
        guids.retain(|(id, _)| self.get(*id).is_some());
        guids.sort_by_key(|(id, _)| *id);
        let stored = |(id, guid): (Id, _)| StoredGuid {
            id: id.get(),
            guid: Some(guid),
            checksum: self.checksum(id),
        };
        let guids: Vec<_> = guids.into_iter().map(stored).collect();
        if !guids.is_empty() {
            self.settings.source_file.get_or_insert_default().guids = guids;
        }
    }

    /// Like [`Model::contents_digest`], but quick enough to take of all that a file holds.
    fn checksum(&self, definition: Id) -> Option<i64> {
        self[definition].as_definition()?;
        let mut sum = Checksum(0);
        let number = |id: Option<Id>| id.map_or(0, Id::get).into();
        for id in self.members(definition) {
            let entity = &self[id];
            [Some(id), entity.layer, entity.material]
                .into_iter()
                .for_each(|it| sum.add(number(it)));
            sum.add_flags([entity.hidden, entity.casts_shadows, entity.receives_shadows]);
            if !entity.attributes.is_empty() {
                sum.add_debug(&entity.attributes);
            }
            match &entity.kind {
                Kind::Edge(edge) => {
                    sum.add_flags([edge.soft, edge.smooth, edge.curve.is_some()]);
                    edge.vertices.iter().for_each(|end| sum.add_numbers(self.vertex(*end)));
                }
                Kind::Face(face) => {
                    face.loops().flatten().for_each(|used| sum.add(used.signed() as u64));
                    sum.add(number(face.back_material));
                    let maps = [Side::Front, Side::Back].map(|side| face.uv_map(side));
                    maps.iter()
                        .flatten()
                        .for_each(|it| sum.add_numbers(it.to_texture.0.as_slice()));
                }
                Kind::Instance(it) => {
                    sum.add_numbers(it.transform.as_slice());
                    sum.add_debug(&(it.definition.get(), &it.name, it.locked));
                }
                other => sum.add_debug(other),
            }
        }
        Some(sum.0.cast_signed())
    }

    /// Changes with what a definition holds directly.
    pub fn contents_digest(&self, definition: Id) -> i64 {
        let members = self.members(definition).flat_map(|id| {
            let ends = self[id].as_edge().map(|edge| edge.vertices);
            ends.into_iter().flatten().chain([id])
        });
        Guid::of_bytes(&crate::file::entities_as_saved(self, members)).0 as i64
    }
}

/// It is saved, so it does not rest on a library's hash, which a release may change.
struct Checksum(u64);

impl Checksum {
    #[inline]
    fn add(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn add_flags(&mut self, flags: [bool; 3]) {
        self.add(flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag)));
    }

    fn add_numbers(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|number| self.add(number.to_bits()));
    }

    fn add_debug(&mut self, value: &impl fmt::Debug) {
        fmt::write(self, format_args!("{value:?}")).expect("a checksum takes any text");
    }
}

impl fmt::Write for Checksum {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| self.add(byte.into()));
        Ok(())
    }
}
