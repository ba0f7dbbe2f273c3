//! Tags and their folders.

use crate::Id;
use crate::field::fields;

fields! {
    /// What SketchUp's interface calls a tag.
    pub struct Layer {
        name: String,
        /// Assumed: SketchUp picks one for each new tag.
        color: [u8; 3] = [255, 84, 84],
        visible: bool = true,
        folder: Option<Id> as To(Folder),
        /// The bits of [`Layer::HIDDEN_BY_DEFAULT`] and the two after it.
        page_behavior: i32,
        line_style: Option<String>,
    }

    pub struct Folder {
        name: String,
        visible: bool = true,
        folder: Option<Id> as To(Folder),
        visible_on_new_pages: bool = true,
    }
}

impl Layer {
    pub const HIDDEN_BY_DEFAULT: i32 = 0x01;
    pub const VISIBLE_ON_NEW_SCENES: i32 = 0x10;
    pub const HIDDEN_ON_NEW_SCENES: i32 = 0x20;

    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}
