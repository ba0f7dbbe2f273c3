//! The difference between a design and what stands in a model.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;
use sketchrig_compiler::{Assets, CompiledDesign, Object};
use sketchrig_protocol::{Action, Cleanup, Entities, EntityRow, Operation, Properties};
use sketchrig_protocol::{MARK_DICTIONARY, MARK_PROJECT};

use crate::as_built::{AsBuilt, MARK_AS_BUILT};
use crate::hand_edit::{self, HandEdit};
use crate::survey::Marked;

/// What a run may discard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clean {
    /// Discards the work done by hand that is in the way, and no other.
    Conflicts,
    /// Rebuilds all that carries the project's mark, even if it was changed by hand.
    Managed,
    /// Empties the model first.
    All,
}

#[derive(Debug, Default)]
pub(crate) struct Changes<'a> {
    pub create: Vec<&'a Object>,
    pub delete: Vec<&'a Marked>,
    /// Already as designed, or changed only by hand.
    pub keep: Vec<(&'a Object, &'a Marked)>,
}

impl<'a> Changes<'a> {
    pub fn between(objects: &'a [Object], marked: &'a [Marked], clean: Option<Clean>) -> Self {
        if matches!(clean, Some(Clean::Managed | Clean::All)) {
            let (create, delete) = (objects.iter().collect(), marked.iter().collect());
            return Self { create, delete, ..Self::default() };
        }
        let mut by_subject: BTreeMap<&str, Vec<&Marked>> = BTreeMap::new();
        for entity in marked {
            by_subject.entry(&entity.subject).or_default().push(entity);
        }
        let mut changes = Self::default();
        for object in objects {
            changes
                .match_up(object, by_subject.remove(object.subject().as_str()).unwrap_or_default());
        }
        changes.delete.extend(by_subject.into_values().flatten());
        changes
    }

    /// A copy made by hand carries the mark too. While the original stands untouched, the copies
    /// are the designer's own, and are left alone.
    fn match_up(&mut self, object: &'a Object, standing: Vec<&'a Marked>) {
        let fingerprint = object.fingerprint();
        let (intact, edited): (Vec<_>, Vec<_>) =
            standing.into_iter().partition(|entity| entity.edits.is_empty());
        let originals = if intact.is_empty() { edited } else { intact };
        let (current, stale): (Vec<_>, Vec<_>) =
            originals.into_iter().partition(|entity| entity.fingerprint == fingerprint);
        match current.first() {
            Some(&entity) => {
                self.keep.push((object, entity));
                self.delete.extend(stale.into_iter().filter(|entity| entity.edits.is_empty()));
            }
            None => {
                self.create.push(object);
                self.delete.extend(stale);
            }
        }
    }

    /// The work done by hand that the deletions would take with them.
    pub fn losses(&self) -> Vec<HandEdit> {
        let kept = self.keep.iter().map(|(_, entity)| entity);
        let intact = self.delete.iter().chain(kept).filter(|entity| entity.edits.is_empty());
        let intact = tally(intact.map(|entity| &entity.subject));
        let inventories = self.delete.iter().filter_map(|entity| entity.row.inventory.as_ref());
        let leaving = tally(inventories.filter_map(|inventory| inventory.holder_id));
        let loss = |entity: &&Marked| {
            let mut changes = [entity.edits.clone(), hand_edit::ties(&entity.row)].concat();
            // Nothing tells the original from such a copy.
            if entity.edits.is_empty() && intact[&entity.subject] > 1 {
                changes.push("copied in place");
            }
            let holder = entity.row.inventory.as_ref().and_then(|it| Some((it.holder_id?, it)));
            if holder.is_some_and(|(id, inventory)| leaving[&id] == inventory.holder_size) {
                changes.push("put in a group that would be left empty");
            }
            entity.hand_edit(&changes)
        };
        self.delete.iter().filter_map(loss).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.create.is_empty() && self.delete.is_empty()
    }

    /// Creations come first and deletions last, so that a bridge which works in slices has nothing
    /// to restore if one fails. `as_built` are those of the objects to create.
    pub fn operations(
        &self,
        design: &CompiledDesign,
        project_id: &str,
        as_built: &[AsBuilt],
        clean: Option<Clean>,
    ) -> Vec<Operation> {
        let mut operations: Vec<_> =
            design.operations(self.create.iter().copied(), Assets::Loadable).collect();
        for (operation, built) in operations.iter_mut().zip(as_built) {
            let marks = &mut properties_of(&mut operation.action).attributes;
            let mark = marks.entry(MARK_DICTIONARY.to_owned()).or_default();
            mark.insert(MARK_PROJECT.to_owned(), project_id.into());
            mark.insert(MARK_AS_BUILT.to_owned(), built.text().into());
        }
        if clean == Some(Clean::All) {
            let everything = Cleanup { project: None, all_entities: true };
            operations.insert(0, Operation::new("clean_all", Action::Cleanup(everything)));
        } else {
            operations.extend(self.deletions());
        }
        operations
    }

    /// Deepest first, a level at a time, as one operation may not name an entity and its parent.
    fn deletions(&self) -> impl Iterator<Item = Operation> {
        let mut by_depth: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for Marked { row, .. } in &self.delete {
            by_depth.entry(row.depth).or_default().push(row.entity_id.into());
        }
        by_depth.into_iter().rev().map(|(depth, entity_ids)| {
            Operation::new(format!("delete_stale_{depth}"), Action::Delete(Entities { entity_ids }))
        })
    }
}

/// How many of `objects` are not built as designed, and how many others are still built. `rows` are
/// the entities that carry the project's mark.
pub fn unapplied_count(objects: &[Object], rows: impl Iterator<Item = EntityRow>) -> usize {
    let marked: Vec<Marked> = rows.map(Marked::from).collect();
    let changes = Changes::between(objects, &marked, None);
    let mut subjects: HashSet<_> = changes.delete.iter().map(|it| it.subject.clone()).collect();
    subjects.extend(changes.create.iter().map(|object| object.subject()));
    // Rows without measures cannot tell a stale copy from one that the designer has made their own.
    for (_, entity) in &changes.keep {
        subjects.remove(&entity.subject);
    }
    subjects.len()
}

fn tally<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn properties_of(action: &mut Action) -> &mut Properties {
    match action {
        Action::CreateBox(creation) => &mut creation.properties,
        Action::CreateSolid(creation) => &mut creation.properties,
        Action::PlaceComponent(creation) => &mut creation.properties,
        other => unreachable!("the compiler emits no {}", other.operation_type()),
    }
}
