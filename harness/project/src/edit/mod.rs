//! Adding, changing, moving and removing, many at once and all or nothing.

mod editor;
mod faces;
mod forms;
mod items;
mod openings;
mod place;
mod remove;
mod request;
mod structure;
mod validate;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::error::{Outcome, invalid, required};
use crate::store::{lock, mark_dirty, update_model_text};
use crate::{Kind, Object, Project, ProjectError, asset_lock, project};

use editor::Editor;
pub use editor::{Change, ID_CHARS_MAX};
pub use forms::{EditForm, edit_forms};
pub use request::{ClearanceFields, Edit, Op, read_request};
pub(crate) use validate::{not_negative, positive};

pub const EDITS_MAX: usize = 20_000;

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
}
