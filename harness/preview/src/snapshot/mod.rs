//! A model as objects with lasting ids: the content of `scene.json` and of the GLB.

mod bridged;
mod measure;
mod ownership;
mod rehearsed;
mod stored;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sketchrig_protocol::Bounds;
use sketchrig_visible::{Object, VisibleModel};

use measure::Measures;
pub(crate) use ownership::Ownership;
pub(crate) use stored::{GEOMETRY_ID, SCENE_ID, read_objects};

#[derive(Debug, Clone, Default)]
pub(crate) struct Snapshot {
    pub objects: Vec<SceneObject>,
    /// Each of its parts is named by the id of the object that it belongs to.
    pub scene: VisibleModel,
    /// Set if the geometry could not be read, so that there are only pictures.
    pub has_only_pictures: bool,
    /// What the pictures or the geometry lack, each as a sentence.
    pub left_out: Vec<String>,
    pub warnings: Vec<String>,
    pub ownership: Ownership,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SceneObject {
    #[serde(flatten)]
    pub label: Label,
    #[serde(flatten)]
    pub measures: Measures,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// The subject of its mark, such as `component:sofa`, else `entity:<persistent id>`.
    pub id: String,
    pub name: String,
    pub layer: String,
    /// A simple shape stands in for its asset.
    pub fallback_shape: bool,
}

impl Snapshot {
    /// A label with no visible face in `scene` is dropped.
    fn new(labels: Vec<Label>, scene: VisibleModel) -> Self {
        let mut parts = HashMap::<&str, Vec<_>>::new();
        for part in &scene.objects {
            parts.entry(&part.name).or_default().push(part);
        }
        let measured = |label: Label| {
            let measures = Measures::of(parts.get(label.id.as_str())?, &scene)?;
            Some(SceneObject { label, measures })
        };
        let objects = labels.into_iter().filter_map(measured).collect();
        Self { objects, scene, ..Self::default() }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.objects.iter().map(|object| object.measures.bounds).reduce(Bounds::union)
    }

    pub fn fallback_shapes(&self) -> Vec<&str> {
        let labels = self.objects.iter().map(|object| &object.label);
        labels.filter(|label| label.fallback_shape).map(|label| label.id.as_str()).collect()
    }

    /// This model once the objects named `gone` are deleted and those of `built` are added.
    pub fn revised(&self, gone: &[String], built: Self) -> Self {
        let mut revised = Self { left_out: built.left_out, ..self.clone() };
        revised.ownership.lacks_project &= built.objects.is_empty();
        let new_ids = built.objects.iter().map(|object| &object.label.id);
        let gone: HashSet<&String> = gone.iter().chain(new_ids).collect();
        revised.objects.retain(|object| !gone.contains(&object.label.id));
        revised.scene.objects.retain(|part| !gone.contains(&part.name));
        revised.objects.extend(built.objects);
        let palette = &mut revised.scene.materials;
        let paints: Vec<u32> =
            built.scene.materials.into_iter().map(|it| palette.insert_full(it).0 as u32).collect();
        let parts = built.scene.objects.iter();
        let repaint = |paint: Option<u32>| paint.map(|index| paints[index as usize]);
        revised.scene.objects.extend(repainted(parts, repaint));
        revised
    }
}

/// Copies of `parts` with each paint replaced. Those that shared a shape still do.
pub(crate) fn repainted<'a>(
    parts: impl Iterator<Item = &'a Object>,
    repaint: impl Fn(Option<u32>) -> Option<u32>,
) -> Vec<Object> {
    let mut shapes = HashMap::new();
    let copy = |part: &Object| {
        let shape = shapes.entry(Arc::as_ptr(&part.shape)).or_insert_with(|| {
            let mut shape = (*part.shape).clone();
            for face in &mut shape.faces {
                (face.front, face.back) = (repaint(face.front), repaint(face.back));
            }
            Arc::new(shape)
        });
        let (shape, paint) = (shape.clone(), repaint(part.paint));
        Object { shape, paint, ..part.clone() }
    };
    parts.map(copy).collect()
}

/// Adds a colour to a scene's palette.
pub(crate) fn paint(scene: &mut VisibleModel, rgba: [u8; 4]) -> Option<u32> {
    Some(scene.paint(&measure::hex_color(rgba), rgba))
}
