//! Adding, changing, moving and removing, many at once and all or nothing.

mod faces;
mod forms;
mod items;
mod openings;
mod place;
mod remove;
mod request;
mod structure;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sketchrig_protocol::TOLERANCE_MM;

use crate::error::{Outcome, invalid, required};
use crate::index::Index;
use crate::store::{lock, mark_dirty, object_at, update_model_text};
use crate::{Cause, ItemKind, Length, Object, Project, ProjectError, asset_lock, project};

pub use forms::{EditForm, edit_forms};
pub use request::{ClearanceFields, Edit, Kind, Op, read_request};

pub const EDITS_MAX: usize = 20_000;
pub const ID_CHARS_MAX: usize = 128;

/// One thing that an edit touched. Removing a wall, say, also touches its openings.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Change {
    pub op: Op,
    pub kind: Kind,
    pub id: String,
}

#[derive(Debug)]
pub struct Edited<T> {
    pub changes: Vec<Change>,
    /// What `review` returned.
    pub review: T,
    /// Set if the design was saved but `assets.lock.json` could not follow.
    pub asset_lock_error: Option<sketchrig_files::FileError>,
}

/// Makes the edits in order, each seeing those before it, and saves once.
///
/// `review` sees the edited project before it is saved, and can refuse it.
pub fn edit<T, E>(
    dir: &Path,
    profile: Option<&Path>,
    edits: &[Edit],
    mut review: impl FnMut(&Project, &[Change]) -> Result<T, E>,
) -> Result<Edited<T>, E>
where
    E: From<ProjectError> + From<sketchrig_files::FileError>,
{
    if !(1..=EDITS_MAX).contains(&edits.len()) {
        let message = format!("give 1 to {EDITS_MAX} edits, not {}", edits.len());
        return Err(invalid("edits", message).into());
    }
    let path = project::model_path(dir)?;
    let lock = lock(dir)?;
    let (project, changes, review) = update_model_text(&lock, &path, |text, raw| {
        let project = Project::from_text(dir, path.clone(), text.to_owned(), profile)?;
        let before = project.design_fingerprint();
        let (project, changes) = apply(project, raw, edits)?;
        if project.design_fingerprint() != before {
            mark_dirty(raw, "design_edited");
        }
        let review = review(&project, &changes)?;
        Ok::<_, E>((project, changes, review))
    })?;
    Ok(Edited { changes, review, asset_lock_error: asset_lock::write(&lock, &project).err() })
}

pub(crate) fn apply(
    project: Project,
    raw: &mut Object,
    edits: &[Edit],
) -> Outcome<(Project, Vec<Change>)> {
    let mut hosted = HashMap::<_, BTreeSet<_>>::new();
    for (id, opening) in &project.model.openings {
        hosted.entry(opening.host_wall.clone()).or_default().insert(id.clone());
    }
    let (changes, last_numbers, item_index) = Default::default();
    let mut editor = Editor { project, raw, changes, last_numbers, hosted, item_index };
    for (index, edit) in edits.iter().enumerate() {
        editor.apply(edit).map_err(|error| error.within(&format!("edits[{index}]")))?;
    }
    editor.finish_removals()?;
    Ok((editor.project, editor.changes))
}

/// Changes the raw JSON, and keeps the typed project in step for the edits that follow.
struct Editor<'a> {
    project: Project,
    raw: &'a mut Object,
    changes: Vec<Change>,
    /// By the stem of the ids that are given out.
    last_numbers: HashMap<String, u32>,
    /// The openings that each host has, or has had.
    hosted: HashMap<String, BTreeSet<String>>,
    item_index: Index<(ItemKind, String)>,
}

impl Editor<'_> {
    fn apply(&mut self, edit: &Edit) -> Outcome<()> {
        if edit.op == Op::Add {
            return self.add(required(edit.kind, "kind")?, edit);
        }
        let id = required(edit.id.as_deref(), "id")?;
        let kind = self.kind_of(id, edit.kind)?;
        match (edit.op, kind) {
            (Op::Remove, _) => return self.remove(kind, id, &edit.fields()?),
            (Op::Move, _) => return self.shift(kind, id, edit.fields()?),
            (_, Kind::Space) => self.write_space(id, edit.fields()?)?,
            (_, Kind::Wall) => self.write_wall(id, edit.fields()?)?,
            (_, Kind::Opening) => self.write_opening(id, edit.fields()?)?,
            (_, Kind::Component | Kind::Light) => self.write_item(kind, id, edit.fields()?)?,
        }
        self.record(Op::Change, kind, id)
    }

    fn add(&mut self, kind: Kind, edit: &Edit) -> Outcome<()> {
        let asked = edit.id.as_deref();
        let id = match kind {
            Kind::Space => {
                let fields: request::SpaceFields = edit.fields()?;
                let id = self.new_id(asked, fields.kind.map_or("space", |it| it.as_str()))?;
                self.write_space(&id, fields).map(|()| id)?
            }
            Kind::Wall => {
                let id = self.new_id(asked, "wall")?;
                self.write_wall(&id, edit.fields()?).map(|()| id)?
            }
            Kind::Opening => {
                let fields: request::OpeningFields = edit.fields()?;
                let id = self.new_id(asked, required(fields.kind, "type")?.as_str())?;
                self.write_opening(&id, fields).map(|()| id)?
            }
            Kind::Component | Kind::Light => {
                let fields: request::ItemFields = edit.fields()?;
                let entry = self.entry_for(kind, fields.component_id.as_deref())?;
                let id = self.new_id(asked, entry.subcategory.as_ref().unwrap_or(&entry.id))?;
                self.write_item(kind, &id, fields).map(|()| id)?
            }
        };
        self.record(Op::Add, kind, &id)
    }

    /// Ids are unique across kinds, and never look like a space's side, so that none is ambiguous.
    fn new_id(&mut self, asked: Option<&str>, stem: &str) -> Outcome<String> {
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

    fn kind_of(&self, id: &str, asked: Option<Kind>) -> Outcome<Kind> {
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

    fn kinds_with(&self, id: &str) -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(move |&kind| stored(self.raw, kind, id).is_some())
    }

    fn entry(&mut self, kind: Kind, id: &str) -> &mut Object {
        object_at(self.raw, &[kind.collection(), id])
    }

    fn record(&mut self, op: Op, kind: Kind, id: &str) -> Outcome<()> {
        self.changes.push(Change { op, kind, id: id.to_owned() });
        self.reload(kind, id)
    }

    /// Reads an entry back into the typed project.
    fn reload(&mut self, kind: Kind, id: &str) -> Outcome<()> {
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
                let item = project.item_of(items::item_kind(kind), id)?.ok()?;
                self.item_index.note((item.kind, key), structure::reach(&item));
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

fn unknown(field: &str, what: &str, id: &str) -> ProjectError {
    Cause::UnknownId.at(field, format!("there is no {what} `{id}`"))
}

pub(crate) fn positive(Length(length): Length, field: &str) -> Outcome<f64> {
    if length > TOLERANCE_MM {
        return Ok(length);
    }
    Err(invalid(field, format!("must be above 0, not {length} mm")))
}

pub(crate) fn not_negative(Length(length): Length, field: &str) -> Outcome<f64> {
    if length >= 0.0 {
        return Ok(length);
    }
    Err(invalid(field, format!("must be 0 or more, not {length} mm")))
}

/// Catches metres typed as a bare number, which would be taken as millimetres.
fn room_sized(length: Length, field: &str) -> Outcome<f64> {
    const LEAST_MM: f64 = 50.0;
    match positive(length, field)? {
        small if small < LEAST_MM => Err(invalid(
            field,
            format!("{small} mm is under {LEAST_MM} mm; for metres write \"{small}m\""),
        )),
        length => Ok(length),
    }
}
