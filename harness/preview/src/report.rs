//! Results, as the command line and the MCP tools give them.

use serde::Serialize;
use sketchrig_bundles::{Artifact, Bundle, LiveSession, Status, Summary};

use crate::{Freshness, Result};

#[derive(Debug, Serialize)]
pub struct Published<'a> {
    #[serde(rename = "_bundle_dir")]
    bundle_dir: String,
    #[serde(rename = "_manifest_path")]
    manifest_path: String,
    summary_path: String,
    hero_path: Option<String>,
    bundle_id: &'a str,
    recipe: &'a str,
    status: &'a str,
    backend: &'a str,
    cached: bool,
    source_fingerprint: &'a str,
    command: &'a str,
    timestamp: &'a str,
    summary: &'a Summary,
    artifacts: &'a [Artifact],
}

impl<'a> From<&'a Bundle> for Published<'a> {
    fn from(bundle: &'a Bundle) -> Self {
        let (manifest, text) =
            (&bundle.manifest, |path: &std::path::Path| path.display().to_string());
        Self {
            bundle_dir: text(&bundle.dir),
            manifest_path: text(&bundle.manifest_path()),
            summary_path: text(&bundle.summary_path()),
            hero_path: bundle.hero().map(|hero| text(&bundle.dir.join(&hero.path))),
            bundle_id: &manifest.bundle_id,
            recipe: &manifest.recipe,
            status: &manifest.status,
            backend: &manifest.backend,
            cached: manifest.cached,
            source_fingerprint: &manifest.source.project_fingerprint,
            command: &manifest.generator.command,
            timestamp: &manifest.created_at,
            summary: &bundle.summary,
            artifacts: &manifest.artifacts,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Latest<'a> {
    #[serde(flatten)]
    pub freshness: Freshness,
    #[serde(flatten)]
    pub bundle: Published<'a>,
}

/// A session's status, with the bundle that a start or a push has just published.
#[derive(Debug, Serialize)]
pub struct LiveReport<'a> {
    #[serde(flatten)]
    pub status: Status,
    #[serde(rename = "_bundle_dir", skip_serializing_if = "Option::is_none")]
    bundle_dir: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<&'a Summary>,
}

impl<'a> LiveReport<'a> {
    pub fn new(session: &LiveSession, bundle: Option<&'a Bundle>) -> Result<Self> {
        let bundle_dir = bundle.map(|bundle| bundle.dir.display().to_string());
        Ok(Self { status: session.status()?, bundle_dir, summary: bundle.map(|it| &it.summary) })
    }
}
