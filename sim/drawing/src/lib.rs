//! SketchUp's drawing behaviour: merging, splitting, push/pull and follow-me.
//!
//! Everything is drawn on a [`Canvas`], which is one definition of a model. Geometry sticks to what
//! is in the same definition and to nothing else. Lengths are millimetres, and coordinates must be
//! finite. Nothing here commits: the edits gather in the model's open step.

mod boolean_result;
mod box_tree;
mod bulk;
mod clearance;
mod curves;
mod divide;
mod edges;
mod erase;
mod faces;
mod features;
mod follow_me;
mod gluing;
mod index;
mod inside;
mod intersect;
mod outline;
mod outward;
mod push_pull;
mod regions;
mod rework;
mod scan;
mod solids;
mod structure;
mod sweep;
mod transform;

use std::collections::BTreeSet;

pub use boolean_result::add_boolean_result;
pub use bulk::{PolygonMesh, Smoothing};
pub use curves::{chain, explode_curve};
pub use faces::reverse_face;
pub use gluing::{Opening, enclosed_openings};
pub use index::Index;
pub use intersect::{PlacedFace, placed_faces};
pub use outline::{Location, Outline, are_coplanar};
pub use rework::{NeedsWholeBody, PlainSolid, Tool};
use sketchrig_geometry::Vector;
use sketchrig_model::{Id, Model};
use sketchrig_types::Point;
pub use solids::{SolidTool, solid_volume};
pub use structure::connected;

/// One definition, to draw in.
pub struct Canvas<'a> {
    model: &'a mut Model,
    index: &'a mut Index,
    definition: Id,
    assumed: Option<&'a mut BTreeSet<&'static str>>,
}

impl<'a> Canvas<'a> {
    /// `index` must have been made for this model.
    pub fn new(model: &'a mut Model, index: &'a mut Index, definition: Id) -> Self {
        Self { model, index, definition, assumed: None }
    }

    /// Adds to `assumed` the id of each unconfirmed behaviour that an edit relies on.
    #[must_use]
    pub fn noting(self, assumed: &'a mut BTreeSet<&'static str>) -> Self {
        Self { assumed: Some(assumed), ..self }
    }

    /// For an edit whose outcome is known, whatever its steps would assume on their own.
    fn unnoted(&mut self) -> Canvas<'_> {
        Canvas::new(self.model, self.index, self.definition)
    }

    fn assume(&mut self, behaviour: &'static str) {
        if let Some(assumed) = &mut self.assumed {
            assumed.insert(behaviour);
        }
    }

    fn position(&self, vertex: Id) -> Vector {
        position(self.model, vertex)
    }
}

/// Why no face can be made. The first two messages are SketchUp's, as others have observed them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Duplicate points in array")]
    DuplicatePoints,
    #[error("Points are not planar")]
    NotPlanar,
    #[error("A face needs at least three points")]
    TooFewPoints,
}

fn position(model: &Model, vertex: Id) -> Vector {
    Vector::from(*model.vertex(vertex))
}

fn ends(model: &Model, edge: Id) -> [Vector; 2] {
    model.edge(edge).vertices.map(|vertex| position(model, vertex))
}

fn moved(matrix: &nalgebra::Matrix4<f64>, point: Point) -> Point {
    matrix.transform_point(&point.into()).into()
}
