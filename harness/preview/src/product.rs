//! What a recipe makes, and how it becomes a bundle.

use serde_json::json;
use sketchrig_bundles::{Artifact, Bundle, Content, Draft, Manifest, Name, Object, Summary};
use sketchrig_picture::{ImageFile, PIXELS_MAX};
use sketchrig_protocol::Backend;
use sketchrig_visible::VisibleModel;

use crate::Result;
use crate::camera::Shot;
use crate::json::object;
use crate::snapshot::{GEOMETRY_ID, SCENE_ID, Snapshot};
use crate::wording::counted;

/// How many things that are left out a summary names. The manifest's `context` has them all.
const WARNINGS_MAX: usize = 10;

/// A PNG, as its maker encoded it.
pub(crate) struct Photo {
    pub png: Vec<u8>,
    /// The artifact's `width`, `height` and `backend`, and how it was taken.
    pub details: Object,
}

impl Photo {
    pub fn render(scene: &VisibleModel, shot: Shot) -> Result<Self> {
        let png = shot.render(scene)?.png();
        Ok(Self::taken(png, Backend::Sim, shot).expect("the renderer writes PNG"))
    }

    pub fn stored(bundle: &Bundle, picture: &Artifact) -> Result<Self> {
        Ok(Self { png: bundle.read(picture)?, details: picture.details.clone() })
    }

    /// `None` if `png` is not one.
    pub fn taken(png: Vec<u8>, backend: Backend, shot: Shot) -> Option<Self> {
        let mut photo = Self::drawn(png, backend)?;
        photo.details.extend(shot.details());
        Some(photo)
    }

    pub fn drawn(png: Vec<u8>, backend: Backend) -> Option<Self> {
        let [width, height] = ImageFile::png(&png, PIXELS_MAX).ok()?.size();
        let details = object(json!({"width": width, "height": height, "backend": backend}));
        Some(Self { png, details })
    }
}

pub(crate) struct Product {
    pub backend: Backend,
    /// Who made the pictures, and of what.
    pub provenance: String,
    /// Continues the project's name.
    pub headline: String,
    pub snapshot: Snapshot,
    pub facts: Object,
    pub context: Object,
    pub next_actions: Vec<String>,
    files: Vec<(Artifact, Name, Content)>,
}

impl Product {
    pub fn new(backend: Backend, provenance: String, snapshot: Snapshot) -> Self {
        let headline = match snapshot.objects.len() {
            _ if snapshot.has_only_pictures => "pictures only".to_owned(),
            0 => "nothing to see yet".to_owned(),
            count => counted(count, "object"),
        };
        let (facts, context, next_actions, files) = Default::default();
        Self { backend, provenance, headline, snapshot, facts, context, next_actions, files }
    }

    pub fn add_picture(&mut self, id: &str, role: &str, label: String, photo: Photo) {
        let artifact = Artifact { details: photo.details, ..artifact(id, role, "image", label) };
        self.add(artifact, "png", "image/png", photo.png);
    }

    pub fn add_json(&mut self, id: &str, role: &str, label: &str, content: Vec<u8>) {
        self.add(artifact(id, role, "json", label.to_owned()), "json", "application/json", content);
    }

    /// Notes that the pictures were taken from a camera of our own, and under any section.
    pub fn note_temporary(&mut self, views: &str, section_z: Option<f64>) {
        self.facts.insert("camera".into(), format!("temporary: {views}").into());
        self.context.insert("temporary_camera".into(), views.into());
        if let Some(z) = section_z {
            self.facts
                .insert("section".into(), format!("temporary: hides all above {z} mm").into());
            self.context.insert("temporary_section_z".into(), z.into());
        }
    }

    /// The caller fills in the manifest's `source`, `generator` and `cache_key`.
    pub fn into_draft(mut self, recipe: Name, kind: &str, project_name: &str) -> Draft {
        self.add_geometry();
        let Snapshot { left_out, has_only_pictures, objects, ownership, .. } = &self.snapshot;
        let fallback_shapes = self.snapshot.fallback_shapes();
        let mut facts = object(json!({"backend": self.backend, "objects": objects.len()}));
        facts.retain(|key, _| key == "backend" || !has_only_pictures);
        facts.insert("picture".into(), self.provenance.as_str().into());
        facts.extend(self.facts);
        facts.insert("fallback_shapes".into(), fallback_shapes.len().into());
        facts.insert("left_out".into(), left_out.len().into());
        let mut context = object(json!({
            "provenance": self.provenance,
            "fallback_shapes": fallback_shapes,
            "left_out": left_out,
        }));
        context.extend((!ownership.is_own()).then(|| ("belonging".to_owned(), json!(ownership))));
        context.extend(self.context);
        let manifest = Manifest {
            bundle_kind: kind.to_owned(),
            status: if left_out.is_empty() && ownership.is_own() { "ok" } else { "partial" }
                .to_owned(),
            backend: self.backend.to_string(),
            context,
            ..Manifest::default()
        };
        let headline = format!("{}: {}", ownership.title(project_name), self.headline);
        let (warnings, next_actions) = (warnings(&self.snapshot), self.next_actions);
        let summary = Summary { headline, facts, warnings, next_actions };
        Draft { recipe, manifest, summary, files: self.files }
    }

    fn add_geometry(&mut self) {
        if self.snapshot.has_only_pictures {
            return;
        }
        let objects = self.snapshot.to_json(self.backend);
        self.add_json(SCENE_ID, "pipeline-json", "Objects with their measures", objects);
        let glb = artifact(GEOMETRY_ID, "render-output", "model", "The model as glTF".to_owned());
        self.add(glb, "glb", "model/gltf-binary", sketchrig_export::glb(&self.snapshot.scene));
    }

    fn add(&mut self, artifact: Artifact, suffix: &str, media_type: &str, content: Vec<u8>) {
        let name = format!("{}.{suffix}", artifact.artifact_id).parse().expect("our ids are plain");
        let artifact = Artifact { media_type: media_type.to_owned(), ..artifact };
        self.files.push((artifact, name, Content::Bytes(content)));
    }
}

fn artifact(id: &str, role: &str, kind: &str, label: String) -> Artifact {
    let [artifact_id, role, kind] = [id, role, kind].map(str::to_owned);
    Artifact { artifact_id, role, kind, label, ..Artifact::default() }
}

fn warnings(snapshot: &Snapshot) -> Vec<String> {
    let named = snapshot.left_out.iter().take(WARNINGS_MAX);
    let more = snapshot.left_out.len().checked_sub(WARNINGS_MAX).filter(|&more| more > 0);
    let more = more.map(|more| format!("{more} more are left out; manifest.json lists them."));
    let others = snapshot.warnings.iter().chain(named).cloned().chain(more);
    snapshot.ownership.warning().into_iter().chain(others).collect()
}
