//! The design while it is edited: its ids, and the indexes that follow each change.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sketchrig_protocol::Bounds;

use super::request::{Op, read_request};
use super::validate::unknown;
use crate::error::{Outcome, invalid};
use crate::index::Index;
use crate::{Cause, Item, ItemKind, Kind, Object, Project, object_at};

pub const ID_CHARS_MAX: usize = 128;

/// One thing that an edit touched. Removing a wall, say, also touches its openings.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Change {
    pub op: Op,
    pub kind: Kind,
    pub id: String,
}

/// Changes the raw JSON, and keeps the typed project in step for the edits that follow.
pub(super) struct Editor<'a> {
    pub project: Project,
    pub raw: &'a mut Object,
    pub changes: Vec<Change>,
    /// By the stem of the ids that are given out.
    pub last_numbers: HashMap<String, u32>,
    /// The openings that each host has, or has had.
    pub hosted: HashMap<String, BTreeSet<String>>,
    pub item_index: Index<(ItemKind, String)>,
}

impl Editor<'_> {
    /// Ids are unique across kinds, and never look like a space's side, so that none is ambiguous.
    pub fn new_id(&mut self, asked: Option<&str>, stem: &str) -> Outcome<String> {
        let Some(id) = asked else {
            loop {
                let number = self.last_numbers.entry(stem.to_owned()).or_default();
                *number += 1;
                let id = format!("{stem}_{number:03}");
                if self.kinds_with(&id).next().is_none() {
                    return Ok(id);
                }
            }
        };
        let sound = id.trim() == id && !id.chars().any(char::is_control);
        if !sound || !(1..=ID_CHARS_MAX).contains(&id.chars().count()) {
            let message =
                format!("use 1 to {ID_CHARS_MAX} characters, with no space at either end");
            return Err(invalid("id", message));
        }
        let holder = self.kinds_with(id).next().map(Kind::as_str);
        match holder.or_else(|| self.project.space_side(id).map(|_| "side of a space")) {
            None => Ok(id.to_owned()),
            Some(holder) => Err(Cause::AlreadyExists
                .at("id", format!("`{id}` is already a {holder}; use op `change`, or another id"))),
        }
    }

    pub fn kind_of(&self, id: &str, asked: Option<Kind>) -> Outcome<Kind> {
        let kinds: Vec<Kind> =
            self.kinds_with(id).filter(|&kind| asked.is_none_or(|it| it == kind)).collect();
        match kinds[..] {
            [kind] => Ok(kind),
            [] => Err(unknown("id", asked.map_or("entry", Kind::as_str), id)),
            _ => Err(invalid(
                "kind",
                format!("`{id}` is a {} and a {}; say which", kinds[0], kinds[1]),
            )),
        }
    }

    pub fn kinds_with(&self, id: &str) -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(move |&kind| stored(self.raw, kind, id).is_some())
    }

    pub fn entry(&mut self, kind: Kind, id: &str) -> &mut Object {
        object_at(self.raw, &[kind.collection(), id])
    }

    pub fn record(&mut self, op: Op, kind: Kind, id: &str) -> Outcome<()> {
        self.changes.push(Change { op, kind, id: id.to_owned() });
        self.reload(kind, id)
    }

    /// Reads an entry back into the typed project.
    pub fn reload(&mut self, kind: Kind, id: &str) -> Outcome<()> {
        let (raw, model) = (stored(self.raw, kind, id), &mut self.project.model);
        match kind {
            Kind::Space => reload(&mut model.spaces, id, raw),
            Kind::Wall => reload(&mut model.walls, id, raw),
            Kind::Opening => reload(&mut model.openings, id, raw),
            Kind::Component => reload(&mut model.components, id, raw),
            Kind::Light => reload(&mut model.lighting, id, raw),
        }?;
        self.reindex(kind, id);
        Ok(())
    }

    /// `None` if the entry is gone, or has no place.
    fn reindex(&mut self, kind: Kind, id: &str) -> Option<()> {
        let (project, key) = (&mut self.project, id.to_owned());
        match kind {
            Kind::Space => project.space_index.note(key, project.model.spaces.get(id)?.extent()),
            Kind::Wall => project.wall_index.note(key, project.model.walls.get(id)?.extent()?),
            Kind::Opening => {
                let host = project.model.openings.get(id)?.host_wall.clone();
                self.hosted.entry(host).or_default().insert(key);
            }
            Kind::Component | Kind::Light => {
                let item = project.item_of(item_kind(kind), id)?.ok()?;
                self.item_index.note((item.kind, key), reach(&item));
            }
        }
        Some(())
    }
}

fn stored<'a>(raw: &'a Object, kind: Kind, id: &str) -> Option<&'a Value> {
    raw.get(kind.collection())?.get(id).filter(|entry| !entry.is_null())
}

fn reload<T: DeserializeOwned>(
    entries: &mut BTreeMap<String, T>,
    id: &str,
    raw: Option<&Value>,
) -> Outcome<()> {
    match raw {
        Some(raw) => entries.insert(id.to_owned(), read_request(raw.clone())?),
        None => entries.remove(id),
    };
    Ok(())
}

pub(super) fn item_kind(kind: Kind) -> ItemKind {
    if kind == Kind::Light { ItemKind::Light } else { ItemKind::Component }
}

/// A light's box follows its room's ceiling, which an edit may move; its position stays.
pub(super) fn reach(item: &Item<'_>) -> Bounds {
    let position = item.instance.position;
    item.placement.bounds().union(Bounds { min: position, max: position })
}
