//! SketchUp's model: entities, topology, attributes and undo.
//!
//! Lengths are millimetres. Geometry is local to its definition; the top level is the definition
//! [`Id::ROOT`]. This crate stores what it is given: whether a face is flat, and what merges with
//! what, is decided by its callers.
//!
//! Edits gather in an open step until [`Model::commit`] or [`Model::rollback`]. Methods that take
//! an [`Id`] expect a live entity of the right kind, and panic otherwise; look up other people's
//! ids with [`Model::get`] or [`Model::find`] first.

mod attributes;
mod entity;
mod file;
mod instances;
mod journal;
mod links;
mod materials;
mod measure;
mod placement;
mod store;
mod topology;

use std::collections::BTreeMap;

use sketchrig_protocol::{Camera, EntityId};

pub use attributes::{Attribute, Attributes, Dictionary};
pub use entity::*;
pub use instances::LimitError;
pub use journal::UNDO_STEPS_MAX;
pub use links::Registry;
pub use materials::parse_color;
pub use measure::{Summary, transformed_bounds, union};
pub use placement::Placement;

use journal::Journal;
use store::Store;

/// Vertices and edges count too; a box in a group is 28.
pub const ENTITIES_MAX: usize = 20_000_000;
pub const DEFAULT_LAYER_NAME: &str = "Layer0";
/// An `entityID` is the persistent id plus an offset that is new each time a file is opened.
const FIRST_ID_OFFSET: u64 = 1000;

#[derive(Debug, Clone)]
pub struct Model {
    store: Store,
    journal: Journal,
    id_offset: u64,
    /// Like the camera, it is outside undo, so it may name entities that are gone.
    pub selection: Vec<Id>,
    pub camera: Camera,
    /// Units and display options that differ from their defaults. They are outside undo too.
    pub settings: BTreeMap<String, Attribute>,
    /// The file that the model was opened from or saved to; empty if there is none.
    pub path: String,
    /// [`ENTITIES_MAX`], unless a test lowers it.
    pub entities_max: usize,
    /// [`UNDO_STEPS_MAX`], unless the Ruby host stands for a newer release.
    pub undo_places_max: usize,
}

impl Default for Model {
    fn default() -> Self {
        let root = Kind::Definition(Box::default());
        let layer = Kind::Layer(Box::new(Layer::new(DEFAULT_LAYER_NAME)));
        let mut store = Store::default();
        store.replace_all(vec![
            (Id::ROOT, Some(Entity::new(None, root))),
            (Id::DEFAULT_LAYER, Some(Entity::new(None, layer))),
        ]);
        Self::over(store, Id::DEFAULT_LAYER.get() + 1, FIRST_ID_OFFSET)
    }
}

impl Model {
    pub fn new() -> Self {
        Self::default()
    }

    fn over(store: Store, next_id: u32, id_offset: u64) -> Self {
        Self {
            store,
            journal: Journal::starting_at(next_id),
            id_offset,
            selection: Vec::new(),
            camera: Camera::default(),
            settings: BTreeMap::new(),
            path: String::new(),
            entities_max: ENTITIES_MAX,
            undo_places_max: UNDO_STEPS_MAX,
        }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Entity> {
        self.store.slot(id).map(|slot| &slot.entity)
    }

    /// Every entity, by id. Two models with equal entities hold the same design.
    pub fn entities(&self) -> impl Iterator<Item = (Id, &Entity)> {
        self.store.iter()
    }

    pub fn entity_count(&self) -> usize {
        self.store.len()
    }

    pub fn entity_id(&self, id: Id) -> EntityId {
        EntityId(u64::from(id.get()) + self.id_offset)
    }

    /// The live entity with this `entityID`.
    pub fn find(&self, entity_id: EntityId) -> Option<Id> {
        let id = Id::new(entity_id.0.checked_sub(self.id_offset)?.try_into().ok()?)?;
        self.get(id).map(|_| id)
    }
}

impl std::ops::Index<Id> for Model {
    type Output = Entity;

    #[inline]
    fn index(&self, id: Id) -> &Entity {
        self.get(id).unwrap_or_else(|| panic!("{id:?} is not in the model"))
    }
}
