//! A project folder: the design model, rules, component library, asset lock and versions.
//!
//! [`Project`] is a typed, read-only snapshot. Changes go through [`update_model`], which works on
//! the raw JSON so that unknown keys and key order survive.

mod fields;
mod item;
mod library;
mod model;
mod outline;
mod placement;
mod project;
mod rules;
mod store;
mod sync;

pub use item::{Item, ItemKind, Unresolved};
pub use library::{Category, Entry, Form, Library, LibraryFile, Part};
pub use model::*;
pub use outline::{Edge, PlanPoint, polygon_contains};
pub use placement::Placement;
pub use project::{Project, default_profile};
pub use rules::{Origin, Rule, RuleSet, Rules, RulesFile};
pub use sketchrig_files::FileError;
pub use store::{Object, object_at, timestamp, update_model};
pub use sync::{SyncState, SyncStatus};

pub const MODEL_FILE: &str = "design_model.json";
pub const RULES_FILE: &str = "design_rules.json";
pub const LIBRARY_FILE: &str = "component_library.json";
pub const ASSET_LOCK_FILE: &str = "assets.lock.json";
