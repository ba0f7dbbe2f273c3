//! The format of SketchUp 2021 and later: a tree of records in a zip, beside XML and images.
//!
//! `reader` and `writer` hold the order of the work. Each topic's file has both directions, so that
//! they can be read side by side.

mod anchors;
mod annotations;
mod archive;
mod attributes;
mod carried;
mod collections;
mod definitions;
mod geometry;
mod layers;
mod materials;
mod reader;
mod records;
mod rendering;
mod scenes;
mod settings;
mod styles;
mod tag;
mod uv;
mod writer;
mod xml;

pub(crate) use materials::read_material;
pub(crate) use reader::read;
pub(crate) use writer::write;

use crate::SkpError;

type Result<T> = std::result::Result<T, SkpError>;

/// For arrays, dictionaries, tag folders and XML elements.
const DEPTH_MAX: usize = 64;

fn damaged(why: impl Into<String>) -> SkpError {
    SkpError::Damaged(why.into())
}

/// The depth of what is inside something at `depth`.
fn deeper(depth: usize, what: &str) -> Result<usize> {
    let too_deep = || SkpError::TooLarge(format!("its {what} nest over {DEPTH_MAX} deep"));
    (depth < DEPTH_MAX).then_some(depth + 1).ok_or_else(too_deep)
}

/// Things in a user's words, and how many of each.
#[derive(Default)]
struct Tally(std::collections::BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, what: &str) {
        match self.0.get_mut(what) {
            Some(count) => *count += 1,
            None => _ = self.0.insert(what.to_owned(), 1),
        }
    }
}
