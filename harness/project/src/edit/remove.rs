//! Removing entries, and whatever would be left pointing at them.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::editor::Editor;
use super::request::{Op, RemoveFields};
use crate::error::Outcome;
use crate::{Kind, object_at};

impl Editor<'_> {
    /// Leaves a null in the raw JSON, as closing the gap at once would shift every later entry.
    pub(super) fn remove(&mut self, kind: Kind, id: &str, fields: &RemoveFields) -> Outcome<()> {
        if kind == Kind::Space && fields.with_contents == Some(true) {
            for (kind, item) in self.contents_of(id) {
                self.remove(kind, &item, fields)?;
            }
        }
        for opening in self.openings_in(kind, id) {
            self.remove(Kind::Opening, &opening, fields)?;
        }
        object_at(self.raw, &[kind.collection()]).insert(id.to_owned(), Value::Null);
        self.record(Op::Remove, kind, id)
    }

    /// Closes the gaps, and drops references to the ids that no later edit brought back.
    pub(super) fn finish_removals(&mut self) -> Outcome<()> {
        for kind in Kind::ALL {
            if let Some(Value::Object(entries)) = self.raw.get_mut(kind.collection()) {
                entries.retain(|_, entry| !entry.is_null());
            }
        }
        let removed = self.changes.iter().filter(|change| change.op == Op::Remove);
        let removed = removed.map(|change| change.id.clone());
        let gone: HashSet<String> =
            removed.filter(|id| self.kinds_with(id).next().is_none()).collect();
        for (kind, holder, field) in self.references_to(&gone) {
            self.entry(kind, &holder).shift_remove(field);
            self.reload(kind, &holder)?;
        }
        if let Some(Value::Object(anchors)) = self.raw.get_mut("semantic_anchors") {
            anchors.retain(|owner, _| !gone.contains(owner));
        }
        Ok(())
    }

    fn openings_in(&self, kind: Kind, id: &str) -> Vec<String> {
        let model = &self.project.model;
        let hosts = match kind {
            Kind::Wall => vec![id.to_owned()],
            Kind::Space => {
                let sides = model.spaces[id]
                    .edges()
                    .into_iter()
                    .map(|edge| format!("{id}_{}", edge.name()));
                sides.filter(|side| !model.walls.contains_key(side)).collect()
            }
            _ => Vec::new(),
        };
        let ever_hosted = hosts.iter().filter_map(|host| self.hosted.get(host)).flatten();
        let still =
            |id: &&String| model.openings.get(*id).is_some_and(|it| hosts.contains(&it.host_wall));
        let openings: BTreeSet<&String> = ever_hosted.filter(still).collect();
        openings.into_iter().cloned().collect()
    }

    fn references_to(&self, ids: &HashSet<String>) -> Vec<(Kind, String, &'static str)> {
        let model = &self.project.model;
        let mut references = Vec::new();
        let mut note = |kind, holder: &String, field, target: Option<&str>| {
            if target.is_some_and(|target| ids.contains(target)) {
                references.push((kind, holder.clone(), field));
            }
        };
        for (kind, instances) in
            [(Kind::Component, &model.components), (Kind::Light, &model.lighting)]
        {
            for (id, instance) in instances {
                note(kind, id, "relative_to", instance.relative_to.as_ref().map(|it| it.id()));
            }
        }
        for (id, opening) in &model.openings {
            note(Kind::Opening, id, "open_to_space", opening.open_to_space.as_deref());
            note(Kind::Opening, id, "access_from_space", opening.access_from_space.as_deref());
        }
        references
    }
}
