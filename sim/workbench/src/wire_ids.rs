//! The ids by which the wire names the model's entities.

use sketchrig_model::{Id, Model};
use sketchrig_protocol::EntityId;

pub trait WireIds {
    fn entity_id(&self, id: Id) -> EntityId;

    /// The live entity with this id.
    fn find(&self, entity_id: EntityId) -> Option<Id>;
}

impl WireIds for Model {
    fn entity_id(&self, id: Id) -> EntityId {
        EntityId(self.entity_number(id))
    }

    fn find(&self, entity_id: EntityId) -> Option<Id> {
        self.find_by_number(entity_id.0)
    }
}
