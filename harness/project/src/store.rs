//! Changing a project's files without losing anything.

use std::path::Path;
use std::time::{Duration, SystemTime};

use serde_json::Value;
use sha2::{Digest, Sha256};
use sketchrig_files::{FileError, FolderLock, Staged};
use sketchrig_files::{decode_text, parse_json, read_bytes, to_pretty_json};

use crate::DesignModel;
use crate::id::{derived_id, id_in_folder};
use crate::json::{Object, object_at};
use crate::project::model_path;
use crate::written::rewrite;

const LOCK_PATIENCE: Duration = Duration::from_secs(30);
const ATTEMPTS_MAX: usize = 8;

/// Changes `design_model.json` as it is now, under the project's lock, and saves it atomically.
///
/// If an editor that takes no lock saves meanwhile, `change` runs again on what it saved. If
/// `change` fails or changes nothing, the file is not touched.
pub fn update_model<T, E: From<FileError>>(
    dir: &Path,
    mut change: impl FnMut(&mut Object) -> Result<T, E>,
) -> Result<T, E> {
    let path = model_path(dir)?;
    let lock = lock(dir)?;
    update_model_text(&lock, &path, |text, model| {
        // Refuses a repeated id, which the raw JSON has silently dropped.
        parse_json::<DesignModel>(&path, text)?;
        change(model)
    })
}

pub(crate) fn update_model_text<T, E: From<FileError>>(
    lock: &FolderLock,
    path: &Path,
    mut change: impl FnMut(&str, &mut Object) -> Result<T, E>,
) -> Result<T, E> {
    update_text(lock, path, |text| {
        let text = text.ok_or_else(|| FileError::new(path, "the file has just been removed"))?;
        let mut model: Object = parse_json(path, text)?;
        let (id, before) = (stored_or_derived_id(path, &model), digest(&model));
        let outcome = change(text, &mut model)?;
        if digest(&model) == before {
            return Ok((outcome, None));
        }
        store_id(&mut model, &id);
        model.insert("updated_at".into(), timestamp().into());
        // A file that is just as we would write it has no spelling to keep, which spares the search.
        let is_as_written = before == <[u8; 32]>::from(Sha256::digest(text));
        Ok((outcome, Some(rewrite((!is_as_written).then_some(text), &model))))
    })
}

/// `change` gets the file's text, or `None` if there is no file, and returns any new text.
pub(crate) fn update_text<T, E: From<FileError>>(
    _lock: &FolderLock,
    path: &Path,
    mut change: impl FnMut(Option<&str>) -> Result<(T, Option<String>), E>,
) -> Result<T, E> {
    for _ in 0..ATTEMPTS_MAX {
        let seen = stamp(path);
        let old = read_if_present(path)?;
        let (outcome, new) = change(old.as_deref())?;
        let Some(mut new) = new else { return Ok(outcome) };
        if old.as_ref().is_some_and(|old| old.contains("\r\n")) {
            new = new.replace('\n', "\r\n");
        }
        let staged = Staged::new(path, new.as_bytes())?;
        // Times can be too coarse to show a save, and reading takes long enough to miss one.
        if read_if_present(path)? == old && stamp(path) == seen {
            staged.commit()?;
            return Ok(outcome);
        }
    }
    Err(FileError::new(path, "another program keeps saving this file; try again once it stops")
        .into())
}

pub(crate) fn lock(dir: &Path) -> Result<FolderLock, FileError> {
    FolderLock::acquire(dir, LOCK_PATIENCE).inspect(|_| Staged::sweep(dir))
}

/// Gives a model its `project_id`, unless it has one.
pub fn store_id(model: &mut Object, id: &str) {
    let stored = object_at(model, &["metadata"]).entry("project_id").or_insert(Value::Null);
    if stored.is_null() {
        *stored = id.into();
    }
}

/// Now, in UTC, as the files write it.
pub fn timestamp() -> String {
    format!("{:.6}", jiff::Timestamp::now())
}

pub(crate) fn mark_dirty(model: &mut Object, reason: &str) {
    let state = serde_json::json!({
        "status": "dirty",
        "reason": reason,
        "source": "sketchrig",
        "updated_at": timestamp(),
    });
    object_at(model, &["metadata"]).insert("execution_sync".into(), state);
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<String>, FileError> {
    match read_bytes(path) {
        Err(error) if error.is_not_found() => Ok(None),
        bytes => decode_text(path, bytes?).map(Some),
    }
}

/// Shows a change without a second tree, which would be ten times the size of the file.
fn digest(model: &Object) -> [u8; 32] {
    Sha256::digest(to_pretty_json(model)).into()
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn stored_or_derived_id(path: &Path, model: &Object) -> String {
    let text = |key: &str| model.get(key).and_then(Value::as_str);
    let stored = model.get("metadata").and_then(|metadata| metadata["project_id"].as_str());
    let from_name = derived_id(text("project_name").unwrap_or_default(), text("created_at"));
    let derived = || id_in_folder(&path.with_file_name("."), &from_name);
    stored.map_or_else(derived, str::to_owned)
}
