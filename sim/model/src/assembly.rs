//! Putting a model together from another program's file, and the persistent ids that it brings.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::store::Store;
use crate::{ENTITIES_MAX, Entity, FIRST_ID_OFFSET, Guid, Id, LimitError, Model, Settings};

/// Entities that may refer to each other in any order. It starts with those of a new model.
///
/// A definition lists its members in the order in which their ids were reserved.
pub struct Assembly {
    /// By id, from [`Id::ROOT`], and as the store takes them, so that they are not copied first.
    entities: Vec<(Id, Option<Entity>)>,
    persistent_ids: Vec<u64>,
    guids: Vec<(Id, Guid)>,
    pub settings: Settings,
}

/// The persistent ids that a file gave its entities. Without any, each is the entity's [`Id`].
#[derive(Debug, Clone, Default)]
pub(crate) struct PersistentIds(Option<Arc<StoredIds>>);

#[derive(Debug)]
struct StoredIds {
    /// By id, from [`Id::ROOT`]; 0 where the file gave none.
    given: Vec<u64>,
    /// Added to any other entity's id, it gives a number that the file has not used.
    greatest: u64,
    ids: OnceLock<FxHashMap<u64, Id>>,
}

impl Default for Assembly {
    fn default() -> Self {
        let entities: Vec<_> =
            Model::new().entities().map(|(id, it)| (id, Some(it.clone()))).collect();
        let persistent_ids = vec![0; entities.len()];
        Self { entities, persistent_ids, guids: Vec::new(), settings: Settings::default() }
    }
}

impl Assembly {
    /// The style that a new model has. Put the file's first one in its place.
    pub const FIRST_STYLE: Id = Id::new(3).unwrap();

    /// Makes room for about this many entities, which saves moving them as more come.
    pub fn expect(&mut self, count: usize) {
        self.entities.reserve(count.min(ENTITIES_MAX));
        self.persistent_ids.reserve(count.min(ENTITIES_MAX));
    }

    /// An id for an entity that is yet to be put. If it never is, the id stays unused.
    #[inline]
    pub fn reserve(&mut self) -> Result<Id, LimitError> {
        let count = self.entities.len() + 1;
        let id = Id::new(count as u32).filter(|_| count <= ENTITIES_MAX);
        let id = id.ok_or(LimitError::Entities { count, max: ENTITIES_MAX })?;
        self.entities.push((id, None));
        self.persistent_ids.push(0);
        Ok(id)
    }

    /// The place of a reserved id, to put or change its entity.
    #[inline]
    pub fn slot(&mut self, id: Id) -> &mut Option<Entity> {
        &mut self.entities[index_of(id)].1
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Entity> {
        self.entities.get(index_of(id))?.1.as_ref()
    }

    #[inline]
    pub fn set_persistent_id(&mut self, id: Id, persistent_id: u64) {
        self.persistent_ids[index_of(id)] = persistent_id;
    }

    /// For an instance or a definition. See [`Model::guid`].
    pub fn set_guid(&mut self, id: Id, guid: Guid) {
        self.guids.push((id, guid));
    }

    /// Fails with what [`Model::check_integrity`] finds.
    pub fn finish(self) -> Result<Model, String> {
        let (mut store, next_id) = (Store::default(), self.entities.len() as u32 + 1);
        store.replace_all(self.entities);
        let mut model = Model::over(store, next_id, FIRST_ID_OFFSET);
        model.persistent_ids = PersistentIds::new(self.persistent_ids);
        model.check_integrity()?;
        model.adopt_settings(self.settings);
        model.store_guids(self.guids);
        Ok(model)
    }
}

impl PersistentIds {
    pub fn new(given: Vec<u64>) -> Self {
        let greatest = given.iter().copied().max().filter(|greatest| *greatest > 0);
        Self(greatest.map(|greatest| Arc::new(StoredIds { given, greatest, ids: OnceLock::new() })))
    }

    pub fn given(&self) -> &[u64] {
        self.0.as_ref().map_or(&[], |stored| &stored.given)
    }
}

impl Model {
    /// SketchUp's `persistent_id`, which outlasts saving and opening.
    pub fn persistent_id(&self, id: Id) -> u64 {
        let Some(stored) = &self.persistent_ids.0 else { return id.get().into() };
        let given = stored.given.get(index_of(id)).copied().filter(|given| *given > 0);
        given.unwrap_or(stored.greatest.wrapping_add(id.get().into()))
    }

    /// If not, each entity's persistent id is its [`Id`].
    pub fn has_persistent_ids_of_a_file(&self) -> bool {
        self.persistent_ids.0.is_some()
    }

    /// The live entity with this persistent id.
    pub fn find_by_persistent_id(&self, number: u64) -> Option<Id> {
        let counted = |number: u64| Id::new(number.try_into().ok()?);
        let id = match &self.persistent_ids.0 {
            None => counted(number),
            Some(stored) if number > stored.greatest => counted(number - stored.greatest),
            Some(stored) => {
                let index =
                    || stored.given.iter().copied().zip((1..).filter_map(Id::new)).collect();
                stored.ids.get_or_init(index).get(&number).copied()
            }
        };
        self.live(id).filter(|id| self.persistent_id(*id) == number)
    }
}

#[inline]
fn index_of(id: Id) -> usize {
    id.get() as usize - 1
}
