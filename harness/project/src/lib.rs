//! A project folder: the design model, rules, component library, asset lock and versions.
//!
//! [`Project`] is a typed, read-only snapshot. Changes go through [`edit`] or [`update_model`],
//! which work on the raw JSON so that unknown keys and key order survive.

mod asset_lock;
mod edit;
mod error;
mod fields;
mod id;
mod index;
mod item;
mod json;
mod kind;
mod length;
mod library;
mod model;
mod outline;
mod placement;
mod project;
mod register;
mod rules;
mod search;
mod set_rules;
mod side;
mod space_type;
mod spelling;
mod store;
mod sync;
mod template;
mod unread;
pub mod versions;
mod written;

pub use asset_lock::refresh_asset_lock;
pub use edit::{Change, EDITS_MAX, Edit, Edited, ID_CHARS_MAX, Op, edit, read_request};
pub use edit::{EditForm, edit_forms};
pub use error::{Cause, ProjectError};
pub use fields::plain_word;
pub use item::{Item, ItemKind, LIGHT_TYPES, Unresolved};
pub use json::{Object, object_at, tidy};
pub use kind::Kind;
pub use length::{Length, Spot};
pub use library::{Category, Entry, Form, Library, LibraryFile, Part};
pub use model::*;
pub use outline::{Edge, PlanPoint, polygon_contains};
pub use placement::Placement;
pub use project::{Project, default_profile};
pub use register::{Registration, register};
pub use rules::{
    DEFAULT_RULE_SET, Origin, Rule, RuleSet, Rules, RulesFile, RulesLayer, rule_sets_for,
};
pub use set_rules::{RuleChanges, set_rules};
pub use side::{Side, SideName};
pub use sketchrig_files::FileError;
pub use space_type::SpaceType;
pub use spelling::near_miss;
pub use store::{store_id, timestamp, update_model};
pub use sync::{SyncState, SyncStatus};
pub use template::{Template, create};
pub use unread::{Intent, UnreadKey};

pub const MODEL_FILE: &str = "design_model.json";
pub const RULES_FILE: &str = "design_rules.json";
pub const LIBRARY_FILE: &str = "component_library.json";
pub const ASSET_LOCK_FILE: &str = "assets.lock.json";
