//! `trajectory.json`: one JSON document, always whole, to which a step is added in constant time.
//!
//! Each step is a line, and what changes with each step comes last:
//!
//! ```text
//! {"protocol_version":"preview-trajectory/v1",...,"steps":[
//! {"step_id":"step-0001",...},
//! {"step_id":"step-0002",...}
//! ],"step_count":2,"current_step_id":"step-0002","updated_at":"...","steps_end":1873}
//! ```
//!
//! Writing over that last line in place could be cut short by a kill, and writing a whole new file
//! costs more with each step. So the published file is never written to. The version that it
//! replaced is kept as a spare, which lacks only one step. A push adds that step and the new one to
//! the spare, and renames it into place. A spare that is not a clean earlier version is thrown away.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sketchrig_files::{FileError, read_json};

use crate::disk::{self, Durability, text};
use crate::{Bundle, Object};

pub(crate) const FILE: &str = "trajectory.json";
pub(crate) const PROTOCOL: &str = "preview-trajectory/v1";
const SPARE_FILE: &str = ".trajectory.spare";
const RETIRING_FILE: &str = ".trajectory.retiring";
/// Up to here a copy is as quick as the spare, and leaves a file alone that a reader still has open.
const COPIED_BYTES_MAX: u64 = 256 << 10;
/// Spaces that end a long file. One who has read it all when it becomes the spare and grows is
/// handed only more spaces.
const PADDING_BYTES: usize = 8 << 10;
/// Holds the padding, the last line and the longest step.
const ENDING_BYTES: u64 = 64 << 10;

/// A command, and the bundle that shows its result.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub step_id: String,
    /// From 1.
    pub step_index: usize,
    #[serde(deserialize_with = "crate::command::read")]
    pub command: String,
    pub command_started_at: String,
    pub command_finished_at: String,
    pub publish_reason: String,
    /// The bundle's, or `error` if there is none.
    pub status: String,
    pub cached: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Since the last step with the same kind of `source`, such as `1 added, 2 moved`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backend: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_fingerprint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bundle_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bundle_dir: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manifest_path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary_path: Option<String>,
}

impl Step {
    /// Release 0.1.0 added a step for a refused run too, with changes that the run had not made.
    fn corrected(self) -> Self {
        let was_refused = self.publish_reason == "apply"
            && self.note.as_ref().is_some_and(|note| note.starts_with("Nothing was changed"));
        if was_refused { Self { changes: None, ..self } } else { self }
    }

    pub(crate) fn show(&mut self, bundle: &Bundle) {
        let manifest = &bundle.manifest;
        self.status.clone_from(&manifest.status);
        self.cached = manifest.cached;
        self.backend = Some(manifest.backend.clone());
        self.source = Some(manifest.source.kind().to_owned());
        self.source_fingerprint = Some(manifest.source.project_fingerprint.clone());
        self.bundle_id = Some(manifest.bundle_id.clone());
        self.bundle_dir = Some(text(&bundle.dir));
        self.manifest_path = Some(text(&bundle.manifest_path()));
        self.summary_path = Some(text(&bundle.summary_path()));
    }
}

pub(crate) fn read(dir: &Path) -> Result<Vec<Step>, FileError> {
    let steps = parse(&dir.join(FILE))?.map(|document| document.steps).unwrap_or_default();
    Ok(steps.into_iter().map(Step::corrected).collect())
}

pub(crate) fn last(dir: &Path) -> Result<(usize, Option<Step>), FileError> {
    let quickly = Ending::of(&dir.join(FILE)).and_then(|ending| {
        let step: Step = serde_json::from_slice(&ending.last_line).ok()?;
        Some((ending.footer.step_count, Some(step.corrected())))
    });
    quickly.map_or_else(|| read(dir).map(|mut steps| (steps.len(), steps.pop())), Ok)
}

/// Numbers `step` and adds it. The caller holds the session's lock.
pub(crate) fn append(dir: &Path, preamble: &Value, mut step: Step) -> Result<Step, FileError> {
    let path = dir.join(FILE);
    let footer = match Ending::of(&path) {
        Some(ending) => ending.footer,
        None => lay_out(&path, preamble)?,
    };
    step.step_index = footer.step_count.saturating_add(1);
    step.step_id = format!("step-{:04}", step.step_index);
    publish(dir, &footer, &step).map_err(|error| FileError::io(&path, "add a step", &error))?;
    Ok(step)
}

fn publish(dir: &Path, before: &Footer, step: &Step) -> io::Result<()> {
    let [path, spare, retiring] = [FILE, SPARE_FILE, RETIRING_FILE].map(|name| dir.join(name));
    let is_long = before.steps_end > COPIED_BYTES_MAX;
    let mut addition = line(step.step_index, step);
    let steps_end = before.steps_end + addition.len() as u64;
    addition += &Footer::new(step.step_index, &step.step_id, steps_end).line();
    addition += &" ".repeat(if is_long { PADDING_BYTES } else { 0 });

    let mut next = catch_up(&spare, File::open(&path)?, before.steps_end)?;
    next.write_all(addition.as_bytes())?;
    next.set_len(before.steps_end + addition.len() as u64)?;
    next.sync_data()?;
    drop(next);

    disk::remove(&retiring)?;
    // Where a file cannot have two names, there is no spare, and each push copies the history.
    let is_kept = is_long && fs::hard_link(&path, &retiring).is_ok();
    sketchrig_files::rename(&spare, &path)?;
    if is_kept { sketchrig_files::rename(&retiring, &spare) } else { Ok(()) }
}

/// Gives the spare all the steps of `published`, and returns it at their end.
fn catch_up(spare: &Path, mut published: File, steps_end: u64) -> io::Result<File> {
    let earlier = Ending::of(spare).filter(|ending| {
        !spare.is_symlink() && ending.footer.steps_end <= steps_end && ending.is_in(&mut published)
    });
    let (mut file, start) = match earlier {
        Some(ending) => (File::options().write(true).open(spare)?, ending.footer.steps_end),
        None => (disk::create_anew(spare)?, 0),
    };
    file.seek(SeekFrom::Start(start))?;
    published.seek(SeekFrom::Start(start))?;
    io::copy(&mut published.take(steps_end - start), &mut file)?;
    Ok(file)
}

/// Starts the file, or restores its lines after another program has saved it in its own layout.
fn lay_out(path: &Path, preamble: &Value) -> Result<Footer, FileError> {
    let Document { mut keys, steps } = parse::<Value>(path)?.unwrap_or_else(|| Document {
        keys: preamble.as_object().cloned().unwrap_or_default(),
        steps: Vec::new(),
    });
    keys.retain(|key, _| !Footer::KEYS.contains(&key.as_str()));
    keys.insert("steps".to_owned(), Value::Array(Vec::new()));
    let mut content = Value::Object(keys).to_string();
    content.truncate(content.len() - "]}".len());
    content.extend((1..).zip(&steps).map(|(index, step)| line(index, step)));
    let last_id = steps.last().and_then(|step| step["step_id"].as_str()).unwrap_or_default();
    let footer = Footer::new(steps.len(), last_id, content.len() as u64);
    content += &footer.line();
    disk::remove(&path.with_file_name(SPARE_FILE))
        .and_then(|()| disk::put(path, content.as_bytes(), Durability::SurvivesPowerCut))
        .map_err(|error| FileError::io(path, "write the history", &error))?;
    Ok(footer)
}

fn line(index: usize, step: &impl Serialize) -> String {
    let json = serde_json::to_string(step).expect("a step has string keys");
    format!("{}\n{json}", if index > 1 { "," } else { "" })
}

#[derive(Deserialize)]
struct Document<S> {
    steps: Vec<S>,
    #[serde(flatten)]
    keys: Object,
}

fn parse<S: DeserializeOwned>(path: &Path) -> Result<Option<Document<S>>, FileError> {
    // A long file can become the spare while it is read; the one then in its place is whole.
    let document: Document<S> = match read_json(path).or_else(|_| read_json(path)) {
        Err(error) if error.is_not_found() => return Ok(None),
        read => read?,
    };
    let version = document.keys.get("protocol_version").and_then(Value::as_str);
    disk::require_protocol(path, version.unwrap_or_default(), PROTOCOL)?;
    Ok(Some(document))
}

/// The last line.
#[derive(Serialize, Deserialize)]
struct Footer {
    step_count: usize,
    current_step_id: String,
    updated_at: String,
    /// The offset of the line break before it. It is wrong once anyone else has changed the file.
    steps_end: u64,
}

impl Footer {
    const KEYS: [&str; 4] = ["step_count", "current_step_id", "updated_at", "steps_end"];

    fn new(step_count: usize, step_id: &str, steps_end: u64) -> Self {
        let (current_step_id, updated_at) = (step_id.to_owned(), crate::now());
        Self { step_count, current_step_id, updated_at, steps_end }
    }

    fn line(&self) -> String {
        format!("\n],{}\n", &serde_json::to_string(self).expect("its keys are strings")[1..])
    }
}

/// The end of a file that is laid out as we left it.
struct Ending {
    footer: Footer,
    last_line: Vec<u8>,
}

impl Ending {
    fn of(path: &Path) -> Option<Self> {
        let mut file = File::open(path).ok()?;
        let start = file.metadata().ok()?.len().saturating_sub(ENDING_BYTES);
        let mut bytes = Vec::with_capacity(ENDING_BYTES as usize);
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut bytes)).ok()?;
        let content = bytes.trim_ascii_end();
        let mut lines = content.rsplit(|&byte| byte == b'\n');
        let (footer_line, last_line) = (lines.next()?, lines.next()?.to_vec());
        let fields = footer_line.strip_prefix(b"],")?;
        let footer: Footer = serde_json::from_slice(&[b"{", fields].concat()).ok()?;
        let found_at = start + (content.len() - footer_line.len() - 1) as u64;
        (footer.steps_end == found_at).then_some(Self { footer, last_line })
    }

    /// Whether `file` has the same last step in the same place.
    fn is_in(&self, file: &mut File) -> bool {
        let mut theirs = vec![0; self.last_line.len()];
        let start = SeekFrom::Start(self.footer.steps_end - theirs.len() as u64);
        file.seek(start).and_then(|_| file.read_exact(&mut theirs)).is_ok()
            && theirs == self.last_line
    }
}
