//! What the page's script is given.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sketchrig_bundles::{Artifact, Bundle, Head, LiveSession, Step};
use sketchrig_files::FileError;

const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');

pub fn session(session: &LiveSession, head: &Head) -> Value {
    json!({"title": head.project_name, "name": session.name(), "status": head.status})
}

pub fn step(step: &Step) -> Value {
    json!({
        "command": step.command,
        "time": step.command_finished_at,
        "reason": step.publish_reason,
        "status": step.status,
        "backend": step.backend,
        "source": step.source,
        "changes": step.changes,
        "note": step.note,
    })
}

/// A step's bundle, or why it has none.
pub fn preview(
    bundle: Option<Result<Bundle, FileError>>,
    address: impl FnMut(&Bundle, &Artifact) -> Value,
) -> Value {
    match bundle {
        Some(Ok(found)) => self::bundle(&found, address),
        Some(Err(error)) => {
            json!({"missing": format!("This step's bundle cannot be read: {error}")})
        }
        None => json!({"missing": "This step has no picture, as its capture failed."}),
    }
}

/// `address` gives a URL, the number of an embedded file, or null.
fn bundle(bundle: &Bundle, mut address: impl FnMut(&Bundle, &Artifact) -> Value) -> Value {
    let file = |artifact: &Artifact| {
        json!({
            "id": artifact.artifact_id,
            "role": artifact.role,
            "label": artifact.label,
            "name": artifact.path.rsplit('/').next(),
            "isPicture": artifact.is_picture(),
            "url": address(bundle, artifact),
        })
    };
    json!({
        "id": bundle.manifest.bundle_id,
        "fingerprint": bundle.manifest.source.project_fingerprint,
        "summary": bundle.summary,
        "files": bundle.manifest.artifacts.iter().map(file).collect::<Vec<_>>(),
    })
}

/// A colon is encoded too, so that no name can pass for a scheme.
pub fn url_of(relative_path: &str) -> String {
    utf8_percent_encode(relative_path, NOT_IN_A_PATH).to_string()
}

/// Only types that cannot run a script keep their name.
pub fn media_type(artifact: &Artifact) -> &'static str {
    let harmless =
        ["image/png", "image/jpeg", "image/webp", "application/json", "model/gltf-binary"];
    harmless.into_iter().find(|it| *it == artifact.media_type).unwrap_or("application/octet-stream")
}
