//! Operations, undo, and the events that observers are told of.

use std::collections::BTreeSet;

use sketchrig_model::{Entity, Id, Kind, Model};

use super::records::handle_of;
use super::{Answer, Call};
use crate::marshal::Value;

#[derive(Default)]
pub(super) struct History {
    open: Option<Operation>,
    /// The last operation was `next_transparent`.
    joins_next: bool,
    is_watched: bool,
    /// Whether observers want each entity's change, and not only the transaction.
    is_detailed: bool,
    events: Vec<Value>,
}

#[derive(Default)]
struct Operation {
    name: String,
    is_transparent: bool,
    joins_next: bool,
}

impl History {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Ends the open operation, or makes a step of a lone edit. Returns whether anything had changed.
    pub fn commit(&mut self, model: &mut Model, tell_if_empty: bool) -> bool {
        let operation = self.open.take().unwrap_or_default();
        if !model.has_open_changes() {
            if tell_if_empty {
                self.tell("empty", Vec::new);
            }
            return false;
        }
        self.tell("commit", || {
            let created = model.open_creations().map(|id| (id, None, model.get(id)));
            changes(
                model,
                created.chain(model.open_changes().map(|(id, old)| (id, old, model.get(id)))),
            )
        });
        let name = if operation.name.is_empty() { "Edit" } else { &operation.name };
        if std::mem::replace(&mut self.joins_next, operation.joins_next) || operation.is_transparent
        {
            model.commit_transparent(name)
        } else {
            model.commit(name)
        }
    }

    pub fn take_events(&mut self) -> Option<Value> {
        (!self.events.is_empty()).then(|| Value::Array(std::mem::take(&mut self.events)))
    }

    /// Documented: aborting a transparent operation also reverts the step before it.
    fn abort(&mut self, model: &mut Model) {
        match self.open.take() {
            Some(operation) if operation.is_transparent => model.rollback_transparent(),
            _ => model.rollback(),
        }
        self.tell("abort", Vec::new);
    }

    fn travel(&mut self, model: &mut Model, undo: bool) {
        self.commit(model, false);
        self.joins_next = false;
        let upcoming = model.upcoming_changes(undo).map(|(id, next)| (id, model.get(id), next));
        let changes = if self.is_detailed {
            changes(model, upcoming)
        } else {
            drop(upcoming);
            Vec::new()
        };
        if if undo { model.undo() } else { model.redo() } {
            self.tell(if undo { "undo" } else { "redo" }, || changes);
        }
    }

    fn tell(&mut self, outcome: &'static str, changes: impl FnOnce() -> Vec<Value>) {
        if self.is_watched {
            let changes = if self.is_detailed { changes() } else { Vec::new() };
            self.events.push([Value::symbol(outcome), Value::Array(changes)].into());
        }
    }
}

/// For each entity, oldest first: added, changed or erased (0 to 2), its handle, parent and definition.
fn changes<'a>(
    model: &Model,
    states: impl Iterator<Item = (Id, Option<&'a Entity>, Option<&'a Entity>)>,
) -> Vec<Value> {
    let mut states: Vec<_> = states.filter(|(id, ..)| *id != Id::ROOT).collect();
    states.sort_unstable_by_key(|(id, ..)| *id);
    let change = |(id, before, after): (Id, Option<&Entity>, Option<&Entity>)| {
        let entity =
            after.or(before).filter(|it| !matches!(it.kind, Kind::Vertex(_) | Kind::Curve(_)))?;
        let what = u32::from(before.is_some()) + u32::from(after.is_none());
        let definition = entity.as_instance().map(|instance| instance.definition.get());
        let parent = entity.parent.map(Id::get);
        Some([what.into(), handle_of(model, id, entity), parent.into(), definition.into()].into())
    };
    states.into_iter().filter_map(change).collect()
}

impl Call<'_> {
    pub(super) fn history(&mut self, name: &str) -> Option<Answer> {
        let history = &mut self.state.history;
        match name {
            "begin" => {
                history.commit(self.model, false);
                let name = self.arguments.text().unwrap_or_default();
                let (is_transparent, joins_next) = (self.arguments.flag(), self.arguments.flag());
                history.open = Some(Operation { name, is_transparent, joins_next });
            }
            "commit_operation" => {
                self.purge_emptied();
                self.state.history.commit(self.model, true);
            }
            "is_transparent" => {
                return Some(Ok(history.open.as_ref().is_some_and(|it| it.is_transparent).into()));
            }
            "undo_places" => return Some(Ok(self.model.undo_places().into())),
            "set_undo_limit" => {
                let limit = self.arguments.count();
                return Some(
                    limit.map(|it| self.model.undo_places_max = it as usize).map(Value::from),
                );
            }
            "is_corrupt" => return Some(Ok(self.model.is_corrupt().into())),
            "end_step" => return Some(Ok(history.commit(self.model, false).into())),
            "abort" => history.abort(self.model),
            "undo" | "redo" => history.travel(self.model, name == "undo"),
            "watch" => {
                (history.is_watched, history.is_detailed) =
                    (self.arguments.flag(), self.arguments.flag())
            }
            _ => return None,
        }
        Some(Ok(Value::Nil))
    }

    /// SketchUp removes the groups and definitions that an operation leaves empty.
    fn purge_emptied(&mut self) {
        let model = &*self.model;
        let created = model.open_creations().filter(|id| model[*id].as_definition().is_some());
        let suspects = model.open_changes().filter_map(|(_, old)| old?.parent).chain(created);
        let mut emptied: BTreeSet<Id> =
            suspects.filter(|id| self.is_empty_definition(*id)).collect();
        while let Some(id) = emptied.pop_last() {
            if self.is_empty_definition(id) {
                emptied.extend(
                    self.model.instances(id).iter().filter_map(|it| self.model[*it].parent),
                );
                self.model.erase(id);
            }
        }
    }

    fn is_empty_definition(&self, id: Id) -> bool {
        id != Id::ROOT && self.model.get(id).is_some() && self.model.member_count(id) == 0
    }
}
