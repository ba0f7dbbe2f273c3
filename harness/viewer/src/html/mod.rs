//! The page: one file, which asks for nothing from the network.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sketchrig_bundles::{Artifact, Bundle, Step};
use sketchrig_files::{FileError, FileKind};

use crate::{Preview, head_of, view};

/// Pictures are put in the page, newest first, up to this many bytes. Older ones are linked.
pub const EMBEDDED_BYTES_MAX: u64 = 48 << 20;

impl Preview {
    /// Beside the folder, as a bundle must never change.
    pub fn usual_page_path(&self) -> PathBuf {
        self.dir().with_added_extension("html")
    }

    /// What a page may replace: an earlier one, but no other HTML.
    pub fn page_kind() -> FileKind {
        FileKind::text("a page of previews", |text| {
            text.starts_with("<!doctype html>")
                && text.contains("<title>Sketchrig previews</title>")
        })
    }

    /// The page, for saving in `folder`.
    pub fn page(&self, folder: &Path, embedded_bytes_max: u64) -> Result<String, FileError> {
        let real =
            folder.canonicalize().map_err(|it| FileError::io(folder, "find the folder", &it));
        let (numbers, embedded) = Default::default();
        let mut files = Files { folder: real?, budget: embedded_bytes_max, numbers, embedded };
        let mut entry = |step: &Step, bundle| {
            let mut entry = view::step(step);
            entry["preview"] = view::preview(bundle, |bundle, it| files.address(bundle, it));
            entry
        };
        let (session, steps) = match self {
            Self::Bundle(bundle) => {
                let title = &bundle.manifest.source.project_name;
                let about =
                    json!({"title": title, "name": bundle.manifest.recipe, "status": "bundle"});
                (about, vec![entry(&only_step(bundle), Some(Ok((**bundle).clone())))])
            }
            Self::Session(session) => {
                let all = session.steps()?;
                let newest_first =
                    all.iter().rev().map(|step| entry(step, session.bundle_of(step)));
                let mut steps: Vec<_> = newest_first.collect();
                steps.reverse();
                (view::session(session, &head_of(session)?), steps)
            }
        };
        Ok(fill(
            &json!({"live": false, "session": session, "steps": steps, "embedded": files.embedded}),
        ))
    }
}

/// The page that asks its server for everything.
pub(crate) fn live() -> String {
    fill(&json!({"live": true}))
}

/// Users' text enters only as JSON, which the script shows as text. The policy runs no other script.
fn fill(data: &Value) -> String {
    // Git may have checked these out with CRLF, which a browser would hash as LF.
    let [style, script] =
        [include_str!("page.css"), include_str!("page.js")].map(|it| it.replace('\r', ""));
    let hash =
        |source: &str| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source)));
    let policy = format!(
        "default-src 'none'; img-src 'self' data: file:; connect-src 'self'; base-uri 'none'; \
         style-src {}; script-src {}",
        hash(&style),
        hash(&script)
    );
    let data = data.to_string().replace('<', "\\u003c");
    format!(include_str!("page.html"), policy = policy, style = style, data = data, script = script)
}

fn only_step(Bundle { manifest, .. }: &Bundle) -> Step {
    Step {
        command: manifest.generator.command.clone(),
        command_finished_at: manifest.created_at.clone(),
        publish_reason: manifest.bundle_kind.clone(),
        status: manifest.status.clone(),
        backend: Some(manifest.backend.clone()),
        ..Step::default()
    }
}

struct Files {
    folder: PathBuf,
    budget: u64,
    /// By cache key, path and size, so that a picture which many steps share is there once.
    numbers: HashMap<(String, String, u64), usize>,
    embedded: Vec<String>,
}

impl Files {
    fn address(&mut self, bundle: &Bundle, artifact: &Artifact) -> Value {
        let embedded = artifact.is_picture().then(|| self.embed(bundle, artifact)).flatten();
        embedded.map_or_else(|| json!(self.link(bundle, artifact)), Value::from)
    }

    fn embed(&mut self, bundle: &Bundle, artifact: &Artifact) -> Option<usize> {
        let content = Some(bundle.manifest.cache_key.clone()).filter(|key| !key.is_empty());
        let content = content.unwrap_or_else(|| bundle.dir.to_string_lossy().into_owned());
        let key = (content, artifact.path.clone(), artifact.bytes);
        if let Some(&number) = self.numbers.get(&key) {
            return Some(number);
        }
        let size = bundle.file(&artifact.path).ok()?.metadata().ok()?.len();
        self.budget = self.budget.checked_sub(size)?;
        let encoded = BASE64_STANDARD.encode(bundle.read(artifact).ok()?);
        self.embedded.push(format!("data:{};base64,{encoded}", view::media_type(artifact)));
        Some(*self.numbers.entry(key).or_insert(self.embedded.len() - 1))
    }

    /// `None` for a file that is gone, or on another drive.
    fn link(&self, bundle: &Bundle, artifact: &Artifact) -> Option<String> {
        let path = pathdiff::diff_paths(bundle.file(&artifact.path).ok()?, &self.folder)?;
        let is_nearby =
            path.components().all(|it| matches!(it, Component::ParentDir | Component::Normal(_)));
        let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
        is_nearby.then(|| view::url_of(&names.join("/")))
    }
}
