//! Reading a published bundle.

use std::path::{Path, PathBuf};

use sketchrig_files::{FileError, read_bytes, read_json};

use crate::disk::absolute;
use crate::{Artifact, Manifest, Summary};

pub(crate) const PROTOCOL: &str = "preview-bundle/v1";
pub(crate) const SUMMARY_FILE: &str = "summary.json";

#[derive(Debug, Clone)]
pub struct Bundle {
    /// Absolute.
    pub dir: PathBuf,
    pub manifest: Manifest,
    pub summary: Summary,
}

impl Bundle {
    pub const FILE: &str = "manifest.json";

    pub fn open(dir: &Path) -> Result<Self, FileError> {
        let dir = absolute(dir)?;
        let manifest: Manifest = read_json(dir.join(Self::FILE))?;
        crate::disk::require_protocol(&dir.join(Self::FILE), &manifest.protocol_version, PROTOCOL)?;
        let mut bundle = Self { dir, manifest, summary: Summary::default() };
        bundle.summary = match bundle.file(bundle.summary_name()).and_then(read_json) {
            Err(error) if error.is_not_found() => Summary::default(),
            read => read?,
        };
        Ok(bundle)
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.dir.join(Self::FILE)
    }

    pub fn summary_path(&self) -> PathBuf {
        self.dir.join(self.summary_name())
    }

    pub fn artifact(&self, id: &str) -> Option<&Artifact> {
        self.manifest.artifacts.iter().find(|artifact| artifact.artifact_id == id)
    }

    /// The main picture.
    pub fn hero(&self) -> Option<&Artifact> {
        let pictures = self.manifest.artifacts.iter().filter(|artifact| artifact.is_picture());
        pictures.min_by_key(|picture| picture.role != "hero")
    }

    pub fn read(&self, artifact: &Artifact) -> Result<Vec<u8>, FileError> {
        read_bytes(self.file(&artifact.path)?)
    }

    /// Where a file that the manifest names really is. A bundle may come from anyone, so neither
    /// `..` nor a link may lead out of it.
    pub fn file(&self, relative: &str) -> Result<PathBuf, FileError> {
        let named = self.dir.join(relative);
        let real = |path: &Path| {
            path.canonicalize().map_err(|error| FileError::io(path, "find the file", &error))
        };
        let (file, dir) = (real(&named)?, real(&self.dir)?);
        if file.starts_with(dir) && file.is_file() {
            return Ok(file);
        }
        Err(FileError::new(&named, "this is not a file inside the bundle"))
    }

    fn summary_name(&self) -> &str {
        Some(self.manifest.summary_path.as_str())
            .filter(|it| !it.is_empty())
            .unwrap_or(SUMMARY_FILE)
    }
}
