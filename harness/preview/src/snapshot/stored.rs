//! A snapshot in a bundle: `scene.json` has its objects, and the GLB their geometry.

use serde::{Deserialize, Serialize};
use sketchrig_bundles::Bundle;
use sketchrig_files::{FileError, read_json};
use sketchrig_protocol::{Backend, Bounds};

use super::{SceneObject, Snapshot};
use crate::{PreviewError, Result};

pub(crate) const SCENE_ID: &str = "scene";
pub(crate) const GEOMETRY_ID: &str = "model";
const FORMAT: &str = "sketchrig-scene/v1";

#[derive(Serialize)]
struct Written<'a> {
    format: &'static str,
    backend: Backend,
    units: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<Bounds>,
    object_count: usize,
    objects: &'a [SceneObject],
}

#[derive(Deserialize)]
struct Read {
    format: String,
    objects: Vec<SceneObject>,
}

impl Snapshot {
    pub fn to_json(&self, backend: Backend) -> Vec<u8> {
        let (objects, bounds) = (&self.objects, self.bounds());
        let object_count = objects.len();
        let file = Written { format: FORMAT, backend, units: "mm", bounds, object_count, objects };
        serde_json::to_vec(&file).expect("these types have string keys")
    }

    pub fn of_bundle(bundle: &Bundle) -> Result<Self> {
        let objects = read_objects(bundle)?;
        let geometry = bundle.artifact(GEOMETRY_ID).ok_or_else(|| lacks_geometry(bundle))?;
        let scene = sketchrig_export::read_glb(&bundle.read(geometry)?).ok_or_else(|| {
            let message = "this file is damaged; compare with another bundle";
            FileError::new(&bundle.dir.join(&geometry.path), message)
        })?;
        let noted = bundle.manifest.context.get("left_out").cloned().unwrap_or_default();
        let left_out = serde_json::from_value(noted).unwrap_or_default();
        let noted = bundle.manifest.context.get("belonging").cloned().unwrap_or_default();
        let ownership = serde_json::from_value(noted).unwrap_or_default();
        Ok(Self { objects, scene, left_out, ownership, ..Self::default() })
    }
}

pub(crate) fn read_objects(bundle: &Bundle) -> Result<Vec<SceneObject>> {
    let path =
        bundle.file(&bundle.artifact(SCENE_ID).ok_or_else(|| lacks_geometry(bundle))?.path)?;
    match read_json(&path)? {
        Read { format, objects } if format == FORMAT => Ok(objects),
        _ => Err(FileError::new(&path, format!("this is not {FORMAT}; update Sketchrig")).into()),
    }
}

fn lacks_geometry(bundle: &Bundle) -> PreviewError {
    let id = &bundle.manifest.bundle_id;
    PreviewError::Unavailable(format!("the bundle {id} has no geometry; compare with another"))
}
