//! What the stream says that can be settled only when all of it has been read.

use rustc_hash::FxHashMap;
use sketchrig_model::{CircularArc, Dictionary, Guid, Id};

use crate::stored::anchors::{DimensionLayout, StoredAnchor};
use crate::stored::geometry::Vector;

#[derive(Default)]
pub struct Links {
    /// Each definition and what it lists.
    pub members: Vec<(Id, Vec<Id>)>,
    pub listed_definitions: Vec<Id>,
    pub listed_materials: Vec<Id>,
    pub listed_styles: Vec<Id>,
    /// A host, and what is glued to it.
    pub glue: Vec<(Id, Id)>,
    pub guids: Vec<(Id, Guid)>,
    pub placings: Vec<(Id, Placing)>,
    /// The point of each guide line from which anchors on it are measured.
    pub guide_origins: FxHashMap<Id, Vector>,
    pub model_dictionaries: Vec<Dictionary>,
    /// By id. It reaches as far as the last entity.
    pub persistent_ids: Vec<u64>,
}

impl Links {
    #[inline]
    pub fn set_persistent_id(&mut self, id: Id, persistent_id: u64) {
        let index = id.get() as usize;
        if index >= self.persistent_ids.len() {
            self.persistent_ids.resize(index + 1, 0);
        }
        self.persistent_ids[index] = persistent_id;
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (1..self.persistent_ids.len() as u32).filter_map(Id::new)
    }
}

/// What an annotation needs, to be placed once the geometry has been read.
pub enum Placing {
    Text(StoredAnchor),
    Linear(Box<StoredLinear>),
    Radial(StoredRadial),
}

pub struct StoredLinear {
    pub ends: [StoredAnchor; 2],
    pub layout: DimensionLayout,
}

pub struct StoredRadial {
    pub edge: Option<Id>,
    /// Where it has no edge.
    pub own_arc: Option<CircularArc>,
    pub angle: f64,
    /// In radii from the centre.
    pub reach: f64,
}
