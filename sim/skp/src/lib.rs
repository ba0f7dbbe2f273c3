//! SketchUp's `.skp` files. It turns bytes into a model and back, and opens no path.

mod classic;
mod error;
mod header;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use error::SkpError;
pub use header::{Family, Header};
use sketchrig_model::Model;
use sketchrig_picture::ImageFile;

/// What a file holds.
#[derive(Debug)]
pub struct Opened {
    pub model: Model,
    pub header: Header,
    pub thumbnail: Option<Arc<ImageFile>>,
    /// What the model has no place for, in a user's words, and how many of each.
    pub unread: BTreeMap<String, usize>,
}

pub fn read(bytes: &[u8]) -> Result<Opened, SkpError> {
    let (header, rest) = Header::read(bytes)?;
    match header.family {
        Family::Classic => classic::read(header, rest),
        Family::Vff => Err(SkpError::TooNew(header.version)),
    }
}
