//! What the model has no fields for, on its way from one file to the next.
//!
//! It travels as a zip: the source's own entries, still deflated, and one more with records. A
//! record is filed under the persistent id of its owner, so it goes when the owner goes, and a copy
//! has none. The ids inside records stay true, as a save keeps every persistent id.

use rustc_hash::FxHashMap;

use super::records::{Out, Payload};
use super::tag::{self, Tag};

pub const RECORDS_ENTRY: &str = "sketchrig/carried.dat";
/// The owner of what belongs to no entity.
pub const MODEL: u64 = 0;

/// The records of each owner, by the tag of the record that held them.
#[derive(Default)]
pub struct Carrying(pub Out);

#[derive(Default, Clone, Copy)]
pub struct Carried<'a>(pub Option<&'a Index<'a>>);

pub type Index<'a> = FxHashMap<(u64, Tag), Payload<'a>>;

impl Carrying {
    pub fn add(&mut self, owner: u64, tag: Tag, records: Payload) {
        if !records.bytes().is_empty() {
            self.0.nest(tag, |out| {
                out.0.extend(owner.to_le_bytes());
                out.append(records);
            });
        }
    }

    /// For records that hold only while some of the owner's numbers stay as `state` has them.
    pub fn add_while(&mut self, owner: u64, tag: Tag, state: &[f64], records: &[(Tag, Payload)]) {
        let mut out = Out::default();
        out.numbers(tag::FLOAT, state);
        out.nest(tag::VALUE, |out| {
            let present = records.iter().filter(|it| it.1.is_present());
            present.for_each(|(tag, payload)| out.bytes(*tag, payload.bytes()));
        });
        self.add(owner, tag, out.payload());
    }
}

pub fn index(bytes: &[u8]) -> Index<'_> {
    let records = Payload::from(bytes).records().flatten().filter_map(|(tag, payload)| {
        let (owner, records) = payload.bytes().split_first_chunk()?;
        Some(((u64::from_le_bytes(*owner), tag), records.into()))
    });
    records.collect()
}

impl<'a> Carried<'a> {
    #[inline]
    pub fn get(self, owner: u64, tag: Tag) -> Payload<'a> {
        self.0.and_then(|index| index.get(&(owner, tag)).copied()).unwrap_or_default()
    }

    /// What [`Carrying::add_while`] took, if it still holds.
    pub fn still(self, owner: u64, tag: Tag, state: &[f64]) -> Option<Payload<'a>> {
        let held = self.get(owner, tag);
        let before = held.find(&[tag::FLOAT]).0?.as_chunks().0;
        let is_same = before.iter().copied().map(f64::from_le_bytes).eq(state.iter().copied());
        is_same.then(|| held.find(&[tag::VALUE]))
    }
}
