//! What `model inspect` says of a file.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use sketchrig_model::{Id, Kind};
use sketchrig_types::Bounds;

use crate::{Opened, is_skp};

#[derive(Debug, Serialize)]
pub struct Description {
    /// `skp` or `json`.
    pub format: &'static str,
    /// Of the SketchUp that saved it, or of the simulator's format.
    pub version: String,
    /// As stored: each definition once, and groups and images among the instances.
    #[serde(serialize_with = "as_map")]
    pub counts: Vec<(&'static str, usize)>,
    /// In millimetres.
    pub bounds: Option<Bounds>,
    pub unread: BTreeMap<String, usize>,
}

const COUNTED: [&str; 13] = [
    "definitions",
    "instances",
    "faces",
    "edges",
    "materials",
    "textures",
    "tags",
    "scenes",
    "styles",
    "texts",
    "dimensions",
    "guides",
    "section_planes",
];

impl Description {
    pub fn of(opened: &Opened) -> Self {
        let model = &opened.model;
        let mut counts = COUNTED.map(|name| (name, 0));
        for (_, entity) in model.entities().filter(|(id, _)| *id != Id::ROOT) {
            for name in counted_as(&entity.kind) {
                counts.iter_mut().filter(|it| it.0 == *name).for_each(|it| it.1 += 1);
            }
        }
        let format = if is_skp(model.path.as_ref()) { "skp" } else { "json" };
        let version = opened.version.clone();
        let bounds = model.tight_bounds(Id::ROOT, &model.root().to_world);
        Self { format, version, counts: counts.into(), bounds, unread: opened.unread.0.clone() }
    }
}

fn counted_as(kind: &Kind) -> &'static [&'static str] {
    match kind {
        Kind::Definition(_) => &["definitions"],
        Kind::Instance(_) => &["instances"],
        Kind::Face(_) => &["faces"],
        Kind::Edge(_) => &["edges"],
        Kind::Material(it) if it.belongs_to_image => &[],
        Kind::Material(it) if it.texture.is_some() => &["materials", "textures"],
        Kind::Material(_) => &["materials"],
        Kind::Layer(_) => &["tags"],
        Kind::Scene(_) => &["scenes"],
        Kind::Style(_) => &["styles"],
        Kind::Text(_) => &["texts"],
        Kind::LinearDimension(_) | Kind::RadialDimension(_) => &["dimensions"],
        Kind::GuideLine(_) | Kind::GuidePoint(_) => &["guides"],
        Kind::SectionPlane(_) => &["section_planes"],
        _ => &[],
    }
}

fn as_map<S: Serializer>(counts: &[(&str, usize)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(counts.iter().copied())
}
