//! The difference between a design and what stands in a model.

use std::collections::BTreeMap;

use sketchrig_compiler::{Assets, Object, Scene};
use sketchrig_protocol::{Action, Cleanup, Entities, MARK_DICTIONARY, Operation, Properties};

use crate::Clean;
use crate::seal::{MARK_SEAL, Seal};
use crate::survey::Marked;

#[derive(Debug, Default)]
pub(crate) struct Changes<'a> {
    pub create: Vec<&'a Object>,
    pub delete: Vec<&'a Marked>,
    /// Already as designed, or changed only by hand.
    pub keep: Vec<(&'a Object, &'a Marked)>,
    /// Changed by hand, and in the way of a change to the design.
    pub conflicts: Vec<&'a Marked>,
}

impl<'a> Changes<'a> {
    pub fn between(objects: &'a [Object], marked: &'a [Marked], clean: Option<Clean>) -> Self {
        if clean.is_some() {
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
        for unwanted in by_subject.into_values().flatten() {
            match unwanted.edit {
                None => changes.delete.push(unwanted),
                Some(_) => changes.conflicts.push(unwanted),
            }
        }
        changes
    }

    /// A copy made by hand carries the mark too. While the original stands untouched, the copies
    /// are the designer's own, and are left alone.
    fn match_up(&mut self, object: &'a Object, standing: Vec<&'a Marked>) {
        let fingerprint = object.fingerprint();
        let is_current = |entity: &&Marked| entity.fingerprint == fingerprint;
        let (mut intact, edited): (Vec<_>, Vec<_>) =
            standing.into_iter().partition(|entity| entity.edit.is_none());
        if let Some(position) = intact.iter().position(is_current) {
            self.keep.push((object, intact.remove(position)));
        } else if !intact.is_empty() || edited.is_empty() {
            self.create.push(object);
        } else if let Some(current) = edited.iter().copied().find(is_current) {
            self.keep.push((object, current));
        } else {
            self.conflicts.extend(edited);
        }
        self.delete.extend(intact);
    }

    pub fn is_empty(&self) -> bool {
        self.create.is_empty() && self.delete.is_empty()
    }

    /// Creations come first and deletions last, so that a bridge which works in slices has nothing
    /// to restore if one fails. `seals` are those of the objects to create.
    pub fn operations(
        &self,
        scene: &Scene,
        seals: &[Seal],
        clean: Option<Clean>,
    ) -> Vec<Operation> {
        let mut operations: Vec<_> =
            scene.operations(self.create.iter().copied(), Assets::Loadable).collect();
        for (operation, seal) in operations.iter_mut().zip(seals) {
            let marks = &mut properties_of(&mut operation.action).attributes;
            let mark = marks.entry(MARK_DICTIONARY.to_owned()).or_default();
            mark.insert(MARK_SEAL.to_owned(), seal.text().into());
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

fn properties_of(action: &mut Action) -> &mut Properties {
    match action {
        Action::CreateBox(creation) => &mut creation.properties,
        Action::CreateSolid(creation) => &mut creation.properties,
        Action::PlaceComponent(creation) => &mut creation.properties,
        other => unreachable!("the compiler emits no {}", other.operation_type()),
    }
}
