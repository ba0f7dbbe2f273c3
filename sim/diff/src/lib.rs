//! Compares two models by content. Ids, order and guids do not count, nor what is only chosen at
//! the moment: the camera, the selection, and the active tag, material, scene and style.

mod content_key;
mod contents;
mod marked;
mod matching;
mod resources;

use std::fmt;

use nalgebra::Matrix4;
use serde::Serialize;
use sketchrig_model::{Id, Model};
use sketchrig_types::Bounds;

pub use marked::{LEGEND, marked};

use content_key::Keys;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Added,
    Removed,
    Moved,
    Reshaped,
    Repainted,
    /// Anything else, such as a name, a tag, a flag or an attribute.
    Changed,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Change {
    #[serde(rename = "change")]
    pub kind: ChangeKind,
    /// Such as `group "Kitchen" > component "Chair"`, or `material "Oak"`.
    pub subject: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// In the world: in the second model, or in the first if it was removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
    #[serde(skip)]
    entities: [Drawn; 2],
}

/// Entities of one definition, and where that stands in the world.
#[derive(Debug, Clone, PartialEq)]
struct Drawn {
    ids: Vec<Id>,
    to_world: Matrix4<f64>,
}

/// What would turn `first` into `second`. A change inside a component is listed once.
/// Neither model may have anything open for editing.
pub fn diff(first: &Model, second: &Model) -> Vec<Change> {
    let mut comparison = contents::Comparison::new([first, second].map(Keys::new));
    comparison.compare_top_levels();
    resources::compare(&mut comparison);
    comparison.changes
}

impl Change {
    fn new(kind: ChangeKind, subject: String, detail: String) -> Self {
        let nothing = || Drawn { ids: Vec::new(), to_world: Matrix4::identity() };
        Self { kind, subject, detail, bounds: None, entities: [nothing(), nothing()] }
    }
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.detail.is_empty() { "" } else { ": " };
        write!(out, "{:<9} {}{colon}{}", self.kind, self.subject, self.detail)
    }
}
