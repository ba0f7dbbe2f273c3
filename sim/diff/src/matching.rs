//! Pairing the entities of two models, from the most alike to the least.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use sketchrig_model::Id;

/// What has found no partner yet, in the first model and in the second.
pub struct Unpaired(pub [Vec<Id>; 2]);

impl Unpaired {
    /// Takes out the pairs whose keys are equal. `key` is given the side, and may pass an entity over.
    pub fn pair_by<K: Eq + Hash>(&mut self, key: impl Fn(usize, Id) -> Option<K>) -> Vec<[Id; 2]> {
        if self.0.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        let mut waiting: FxHashMap<K, VecDeque<Id>> = FxHashMap::default();
        for &id in &self.0[0] {
            if let Some(key) = key(0, id) {
                waiting.entry(key).or_default().push_back(id);
            }
        }
        let partner = |&id: &Id| Some([waiting.get_mut(&key(1, id)?)?.pop_front()?, id]);
        let pairs: Vec<[Id; 2]> = self.0[1].iter().filter_map(partner).collect();
        for (side, ids) in self.0.iter_mut().enumerate() {
            let paired: FxHashSet<Id> = pairs.iter().map(|pair| pair[side]).collect();
            ids.retain(|id| !paired.contains(id));
        }
        pairs
    }
}
