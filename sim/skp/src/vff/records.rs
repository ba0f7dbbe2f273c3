//! A record is a 16-bit tag, a 32-bit length and a payload. Lengths are stored in inches.

use sketchrig_model::{Guid, MM_PER_INCH};
use sketchrig_types::Point;

use super::tag::{self, Tag};
use super::{Result, damaged};

const HEAD_BYTES: usize = 6;
/// Far above any counter, and far enough below 2^64 that new ids can follow.
const ID_BYTES_MAX: usize = 6;

/// A record's payload. A record that is not there reads as empty, or as a default.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Payload<'a>(pub Option<&'a [u8]>);

pub struct Records<'a>(&'a [u8]);

impl<'a> Iterator for Records<'a> {
    type Item = Result<(Tag, Payload<'a>)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while !self.0.is_empty() {
            let record = self.0.split_first_chunk().and_then(|(&[a, b, c, d, e, f], rest)| {
                let length = u32::from_le_bytes([c, d, e, f]) as usize;
                Some((u16::from_le_bytes([a, b]), rest.split_at_checked(length)?))
            });
            let Some((tag, (payload, rest))) = record else {
                self.0 = &[];
                return Some(Err(damaged("a record is longer than what holds it")));
            };
            self.0 = rest;
            if tag != tag::FILLER {
                return Some(Ok((tag, payload.into())));
            }
        }
        None
    }
}

impl<'a> From<&'a [u8]> for Payload<'a> {
    #[inline]
    fn from(bytes: &'a [u8]) -> Self {
        Self(Some(bytes))
    }
}

impl<'a> Payload<'a> {
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        self.0.unwrap_or_default()
    }

    #[inline]
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn records(self) -> Records<'a> {
        Records(self.bytes())
    }

    /// The record with each of these tags, and all the other records. A repeat is refused: if it
    /// were carried as unknown, it could take the first one's place in a saved file.
    #[inline]
    pub fn split<const N: usize>(self, tags: [Tag; N]) -> Result<([Self; N], Out)> {
        let (mut found, mut others) = ([Self(None); N], Out::default());
        for record in self.records() {
            let (tag, payload) = record?;
            match tags.iter().position(|it| *it == tag) {
                Some(index) if !found[index].is_present() => found[index] = payload,
                Some(_) => return Err(damaged("a record is there twice")),
                None => others.bytes(tag, payload.bytes()),
            }
        }
        Ok((found, others))
    }

    /// The first record at the end of a path of tags.
    pub fn find(self, path: &[Tag]) -> Self {
        path.iter().fold(self, |within, tag| {
            within.records().flatten().find(|it| it.0 == *tag).map_or(Self(None), |it| it.1)
        })
    }

    /// An id or a count, which is as wide as its record. 0 stands for none.
    #[inline]
    pub fn id(self) -> u64 {
        let bytes = self.bytes().iter().take(ID_BYTES_MAX);
        bytes.rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
    }

    /// Each follows a byte that gives its width.
    pub fn ids(self) -> impl Iterator<Item = u64> + 'a {
        let mut rest = self.bytes();
        std::iter::from_fn(move || {
            let (width, after) = rest.split_first()?;
            let (id, after) = after.split_at_checked((*width).into())?;
            rest = after;
            Some(Payload::from(id).id())
        })
    }

    #[inline]
    pub fn flag(self) -> bool {
        self.id() != 0
    }

    pub fn integer(self) -> i32 {
        self.id() as i32
    }

    pub fn text(self) -> String {
        String::from_utf8_lossy(self.bytes()).into_owned()
    }

    pub fn guid(self) -> Option<Guid> {
        self.bytes().try_into().ok().map(Guid::from_stored)
    }

    /// `None` unless there are as many, and they stay finite in millimetres.
    #[inline]
    pub fn numbers<const N: usize>(self) -> Option<[f64; N]> {
        self.any_numbers().filter(|all| all.iter().all(|number| mm(*number).is_finite()))
    }

    #[inline]
    pub fn any_numbers<const N: usize>(self) -> Option<[f64; N]> {
        let chunks: &[[u8; 8]; N] = self.bytes().as_chunks().0.try_into().ok()?;
        Some(chunks.map(f64::from_le_bytes))
    }

    pub fn number(self) -> Option<f64> {
        self.numbers().map(|[number]| number)
    }

    /// In millimetres.
    #[inline]
    pub fn point(self) -> Option<Point> {
        self.numbers().map(|xyz| xyz.map(mm))
    }
}

#[inline]
pub fn mm(inches: f64) -> f64 {
    inches * MM_PER_INCH
}

/// Where it can, it gives a number that [`mm`] turns back exactly.
#[inline]
pub fn inches(millimetres: f64) -> f64 {
    let near = millimetres / MM_PER_INCH;
    [near, near.next_up(), near.next_down()]
        .into_iter()
        .find(|it| mm(*it) == millimetres)
        .unwrap_or(near)
}

/// Records as they are written.
#[derive(Debug, Clone, Default)]
pub struct Out(pub Vec<u8>);

impl Out {
    pub fn payload(&self) -> Payload<'_> {
        self.0.as_slice().into()
    }

    /// Starts a record. Pass what it returns to [`Out::close`].
    #[inline]
    pub fn open(&mut self, tag: Tag) -> usize {
        self.0.extend(tag.to_le_bytes());
        self.0.extend([0; 4]);
        self.0.len()
    }

    #[inline]
    pub fn close(&mut self, start: usize) {
        let length = (self.0.len() - start) as u32;
        self.0[start + size_of::<Tag>() - HEAD_BYTES..start].copy_from_slice(&length.to_le_bytes());
    }

    #[inline]
    pub fn nest(&mut self, tag: Tag, fill: impl FnOnce(&mut Self)) {
        let start = self.open(tag);
        fill(self);
        self.close(start);
    }

    /// Records inside each other, outermost first.
    pub fn nest_all(&mut self, tags: &[Tag], fill: impl FnOnce(&mut Self)) {
        let starts: Vec<usize> = tags.iter().map(|tag| self.open(*tag)).collect();
        fill(self);
        starts.into_iter().for_each(|start| self.close(start));
    }

    /// Whole records.
    #[inline]
    pub fn append(&mut self, records: Payload) {
        self.0.extend_from_slice(records.bytes());
    }

    /// `records`, and each of `defaults` that is not among them.
    pub fn append_or(&mut self, records: Payload, defaults: &[(Tag, &[u8])]) {
        self.append(records);
        for (tag, payload) in defaults.iter().filter(|it| !records.find(&[it.0]).is_present()) {
            self.bytes(*tag, payload);
        }
    }

    #[inline]
    pub fn bytes(&mut self, tag: Tag, bytes: &[u8]) {
        self.nest(tag, |out| out.0.extend_from_slice(bytes));
    }

    pub fn text(&mut self, tag: Tag, text: &str) {
        self.bytes(tag, text.as_bytes());
    }

    #[inline]
    pub fn flag(&mut self, tag: Tag, flag: bool) {
        self.bytes(tag, &[flag.into()]);
    }

    pub fn integer(&mut self, tag: Tag, number: i32) {
        self.bytes(tag, &number.to_le_bytes());
    }

    #[inline]
    pub fn id(&mut self, tag: Tag, id: u64) {
        self.bytes(tag, &id.to_le_bytes()[..width(id)]);
    }

    pub fn ids(&mut self, tag: Tag, ids: impl IntoIterator<Item = u64>) {
        self.nest(tag, |out| {
            for id in ids {
                out.0.push(width(id) as u8);
                out.0.extend_from_slice(&id.to_le_bytes()[..width(id)]);
            }
        });
    }

    #[inline]
    pub fn numbers(&mut self, tag: Tag, numbers: &[f64]) {
        self.nest(tag, |out| numbers.iter().for_each(|it| out.0.extend(it.to_le_bytes())));
    }

    /// From millimetres.
    #[inline]
    pub fn point(&mut self, tag: Tag, point: Point) {
        self.numbers(tag, &point.map(inches));
    }
}

#[inline]
fn width(id: u64) -> usize {
    (id | 1).ilog2() as usize / 8 + 1
}
