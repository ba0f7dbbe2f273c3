//! The temporary folder of a case, in which its project lives.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use base64::Engine;
use serde_json::{Map, Value, json};
use sketchrig_scenario::Case;
use tempfile::TempDir;

use super::Stop;

/// How much of a file's start `hex` shows: enough for any signature.
const SIGNATURE_BYTES: usize = 16;

pub struct Folder(TempDir);

impl Folder {
    pub fn for_case(case: &Case) -> Result<Self, Stop> {
        let made = tempfile::Builder::new().prefix("sketchrig-case-").tempdir();
        let folder =
            Self(made.map_err(|error| {
                Stop::Error(format!("cannot make a temporary folder: {error}"))
            })?);
        if let Some(project) = &case.project {
            let filled = folder.fill(project, case.file.as_deref());
            filled.map_err(|error| Stop::Error(format!("project {project}: {error}")))?;
        }
        Ok(folder)
    }

    fn fill(&self, project: &str, scenario_file: Option<&Path>) -> io::Result<()> {
        let beside = scenario_file.and_then(Path::parent).map(|home| home.join(project));
        if let Some(source) = beside.filter(|source| source.is_dir()) {
            return copy_folder(&source, self.path());
        }
        let files = sketchrig_corpora::project(project);
        if files.is_empty() {
            return Err(io::Error::other(
                "no such folder beside the scenario, and no such built-in project",
            ));
        }
        files.into_iter().try_for_each(|(name, bytes)| write_file(&self.path().join(name), bytes))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// A file that is not there reads as null.
    pub fn read(&self, name: &str) -> Result<Value, Stop> {
        let path = self.inside(name)?;
        let value = if !path.exists() {
            Ok(Value::Null)
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            sketchrig_files::read_json(&path)
        } else {
            sketchrig_files::read_text(&path).map(Value::String)
        };
        value.map_err(|error| Stop::fail(format!("a readable {name}"), error.to_string()))
    }

    pub fn write(&self, name: &str, content: &Value) -> Result<(), Stop> {
        let text = content
            .as_str()
            .map_or_else(|| sketchrig_files::to_pretty_json(content), str::to_owned);
        write_file(&self.inside(name)?, text.as_bytes())
            .map_err(|error| Stop::Error(format!("cannot write {name}: {error}")))
    }

    pub fn patch(&self, name: &str, patch: Value) -> Result<(), Stop> {
        let mut document = self.read(name)?;
        merge(&mut document, patch);
        self.write(name, &document)
    }

    fn inside(&self, name: &str) -> Result<PathBuf, Stop> {
        if name.is_empty()
            || !Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(Stop::Error(format!("`{name}` is not a path inside the case's folder")));
        }
        Ok(self.path().join(name))
    }
}

/// What a `file` step can ask about a file that the bridge says it wrote.
pub fn describe_file(path: &str) -> Result<Value, Stop> {
    let bytes = sketchrig_files::read_bytes(path)
        .map_err(|error| Stop::fail(format!("a file at {path}"), error.to_string()))?;
    Ok(json!({
        "bytes": bytes.len(),
        "text": String::from_utf8_lossy(&bytes),
        "hex": hex::encode(&bytes[..bytes.len().min(SIGNATURE_BYTES)]),
        "base64": base64::engine::general_purpose::STANDARD.encode(&bytes),
    }))
}

fn merge(document: &mut Value, patch: Value) {
    let Value::Object(changes) = patch else {
        *document = patch;
        return;
    };
    let mut fields = document.as_object_mut().map_or_else(Map::new, std::mem::take);
    for (key, change) in changes {
        if change.is_null() {
            fields.shift_remove(&key);
        } else {
            merge(fields.entry(key).or_insert(Value::Null), change);
        }
    }
    *document = Value::Object(fields);
}

/// Links to folders are left out, since they can loop.
fn copy_folder(source: &Path, destination: &Path) -> io::Result<()> {
    for entry in source.read_dir()? {
        let entry = entry?;
        let copy = destination.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else if entry.path().is_file() {
            write_file(&copy, &fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}
