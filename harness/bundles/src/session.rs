//! Reading a live session.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sketchrig_files::{FileError, is_plain_name, read_json};

use crate::{Bundle, Object, Step, disk, trajectory};

pub(crate) const PROTOCOL: &str = "preview-live/v1";
pub(crate) const ACTIVE: &str = "active";

/// A session's folder.
#[derive(Debug, Clone)]
pub struct LiveSession {
    pub(crate) dir: PathBuf,
}

/// `session.json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Head {
    pub protocol_version: String,
    pub software: String,
    pub session_name: String,
    /// `active` or `stopped`.
    pub status: String,
    pub recipe: String,
    pub options: Object,
    /// The address that a push captures from. Without one, it rehearses the design.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bridge: Option<String>,
    pub project_path: String,
    pub project_name: String,
    pub created_at: String,
    pub updated_at: String,
    pub current_link: String,
    pub current_bundle_id: String,
    pub current_bundle_dir: String,
    pub current_manifest_path: String,
    pub current_summary_path: String,
    /// The newest bundle's id for each kind of source.
    pub bundle_by_source: BTreeMap<String, String>,
    pub current_step_id: String,
    #[serde(deserialize_with = "crate::command::read")]
    pub latest_command: String,
    pub latest_publish_reason: String,
    pub trajectory_path: String,
    pub trajectory_step_count: usize,
    pub publish_command: String,
    pub watch_command: String,
    pub inspect_command: String,
}

impl Head {
    pub fn is_active(&self) -> bool {
        self.status == ACTIVE
    }
}

impl LiveSession {
    pub const FILE: &str = "session.json";

    pub fn at(dir: &Path) -> Result<Self, FileError> {
        Ok(Self { dir: disk::absolute(dir)? })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn name(&self) -> String {
        self.dir.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `None` if it was never started.
    pub fn head(&self) -> Result<Option<Head>, FileError> {
        let path = self.dir.join(Self::FILE);
        let head: Head = match read_json(&path) {
            Err(error) if error.is_not_found() => return Ok(None),
            read => read?,
        };
        disk::require_protocol(&path, &head.protocol_version, PROTOCOL)?;
        Ok(Some(head))
    }

    /// The whole history, oldest first.
    pub fn steps(&self) -> Result<Vec<Step>, FileError> {
        trajectory::read(&self.dir)
    }

    /// How many steps there are, and the last, in a time that does not depend on how many.
    pub fn last_step(&self) -> Result<(usize, Option<Step>), FileError> {
        trajectory::last(&self.dir)
    }

    /// `None` for a step whose capture failed.
    pub fn bundle_of(&self, step: &Step) -> Option<Result<Bundle, FileError>> {
        Some(Bundle::open(&self.find_bundle(step.bundle_dir.as_deref()?)))
    }

    /// The protocol's paths are absolute, but a project may since have been moved or copied, even
    /// from another system. So a bundle is first looked for in this session's own store.
    pub(crate) fn find_bundle(&self, recorded: &str) -> PathBuf {
        let mut names = recorded.rsplit(['/', '\\']).take_while(|name| is_plain_name(name));
        let (id, recipe, root) = (names.next(), names.next(), self.dir.ancestors().nth(2));
        let near = root.zip(recipe).zip(id).map(|((root, recipe), id)| root.join(recipe).join(id));
        near.filter(|dir| dir.is_dir()).unwrap_or_else(|| self.dir.join(recorded))
    }
}
