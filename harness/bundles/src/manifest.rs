//! `manifest.json` and `summary.json`. Other viewers fail on `null`, so what is absent is left out.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Object;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub protocol_version: String,
    pub bundle_id: String,
    /// `capture` or `diff`.
    pub bundle_kind: String,
    pub software: String,
    pub recipe: String,
    /// `ok`, or `partial` if something is left out.
    pub status: String,
    pub created_at: String,
    pub backend: String,
    /// Of the source, the recipe, its options and the producer's version.
    pub cache_key: String,
    /// Its files are those of an earlier bundle with the same key.
    pub cached: bool,
    pub generator: Generator,
    pub source: Source,
    pub summary_path: String,
    pub artifacts: Vec<Artifact>,
    pub context: Object,
    pub warnings: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub source_bundles: Vec<Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Generator {
    pub entry_point: String,
    pub harness_version: String,
    #[serde(deserialize_with = "crate::command::read")]
    pub command: String,
}

/// What a bundle shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    pub project_path: String,
    pub project_name: String,
    /// `sha256:<hex>`, of the design and, for a bridge, of its model's identity and revision.
    pub project_fingerprint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub design_fingerprint: Option<String>,
    /// Its address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bridge: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_revision: Option<u64>,
}

impl Source {
    /// `bridge` or `design`. What differs between the two is no change over time.
    pub fn kind(&self) -> &'static str {
        if self.bridge.is_some() { "bridge" } else { "design" }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Artifact {
    pub artifact_id: String,
    pub role: String,
    pub kind: String,
    pub media_type: String,
    pub label: String,
    /// From the bundle's folder, with forward slashes.
    pub path: String,
    pub bytes: u64,
    /// A picture's `width`, `height`, `backend`, `view`, `style`, `camera` and `section_z`.
    #[serde(flatten)]
    pub details: Object,
}

impl Artifact {
    pub fn is_picture(&self) -> bool {
        self.media_type.starts_with("image/")
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub headline: String,
    /// Scalars, the most telling first.
    pub facts: Object,
    pub warnings: Vec<String>,
    pub next_actions: Vec<String>,
}
