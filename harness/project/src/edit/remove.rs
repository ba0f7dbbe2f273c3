//! Removing entries, and whatever would be left pointing at them.

use serde_json::Value;

use super::request::RemoveFields;
use super::{Editor, Kind, Op};
use crate::error::Outcome;
use crate::{Instance, object_at};

impl Editor<'_> {
    pub(super) fn remove(&mut self, kind: Kind, id: &str, fields: &RemoveFields) -> Outcome<()> {
        if kind == Kind::Space && fields.with_contents == Some(true) {
            for (kind, item) in self.contents_of(id) {
                self.remove(kind, &item, fields)?;
            }
        }
        for opening in self.openings_in(kind, id) {
            self.remove(Kind::Opening, &opening, fields)?;
        }
        object_at(self.raw, &[kind.collection()]).shift_remove(id);
        self.record(Op::Remove, kind, id)?;
        // A hand-written file may use the id for a second kind too.
        if self.kinds_with(id).next().is_none() {
            self.forget_references_to(id)?;
        }
        Ok(())
    }

    fn openings_in(&self, kind: Kind, id: &str) -> Vec<String> {
        let hosts = |host: &str| match kind {
            Kind::Wall => host == id,
            Kind::Space if host.starts_with(id) && !self.project.model.walls.contains_key(host) => {
                self.project.space_side(host).is_some_and(|(space, _)| space == id)
            }
            _ => false,
        };
        let openings = self.project.model.openings.iter();
        openings.filter(|(_, it)| hosts(&it.host_wall)).map(|(id, _)| id.clone()).collect()
    }

    fn forget_references_to(&mut self, id: &str) -> Outcome<()> {
        let model = &self.project.model;
        let refers = |it: &Instance| it.relative_to.as_ref().is_some_and(|to| to.id() == id);
        let mut references = Vec::new();
        for (kind, instances) in
            [(Kind::Component, &model.components), (Kind::Light, &model.lighting)]
        {
            let referring = instances.iter().filter(|(_, instance)| refers(instance));
            references.extend(referring.map(|(holder, _)| (kind, holder.clone(), "relative_to")));
        }
        for (holder, opening) in &model.openings {
            let fields = [
                ("open_to_space", &opening.open_to_space),
                ("access_from_space", &opening.access_from_space),
            ];
            let referring = fields.into_iter().filter(|(_, space)| space.as_deref() == Some(id));
            references.extend(referring.map(|(field, _)| (Kind::Opening, holder.clone(), field)));
        }
        for (kind, holder, field) in references {
            self.entry(kind, &holder).shift_remove(field);
            self.reload(kind, &holder)?;
        }
        if let Some(anchors) = self.raw.get_mut("semantic_anchors").and_then(Value::as_object_mut) {
            anchors.shift_remove(id);
        }
        Ok(())
    }
}
