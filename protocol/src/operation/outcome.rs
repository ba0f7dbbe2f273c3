//! What operations and traces answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Attributes, EntityId, EntityType, Inventory};
use crate::{Backend, Bounds, Camera, Mesh, Point};

/// The result of `execute_operation`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OperationResult {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub model_revision: u64,
    pub elapsed_ms: f64,
    pub backend: Backend,
    pub model_id: String,
}

/// The result of `execute_trace`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TraceResult {
    pub status: Status,
    pub results: Vec<Outcome>,
    pub model_revision: u64,
    pub elapsed_ms: f64,
    pub backend: Backend,
    pub model_id: String,
}

/// Failures are errors, so a result has one status.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Success,
}

/// What one operation did or found. Each optional part belongs to one type of operation.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub operation_id: String,
    pub status: Status,
    pub entity_ids: Vec<EntityId>,
    pub spatial_delta: SpatialDelta,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placement_info: Option<PlacementInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cleanup_info: Option<CleanupInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entities: Option<Vec<EntityRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene_info: Option<Box<SceneInfo>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bodies: Option<Vec<Body>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Box<Camera>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<Box<Capture>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Box<WrittenFile>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct SpatialDelta {
    pub bounding_box: Option<Bounds>,
    pub volume_mm3: f64,
}

/// Something that a caller would not expect of a success.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub kind: WarningKind,
    pub message: String,
    /// Around the edges at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounding_box: Option<Bounds>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    /// Parts of a boolean's result meet only along an edge.
    NotSolid,
    /// A boolean's result is closed, but breaks another rule for solids.
    FlawedSolid,
    /// `volume_mm3` leaves out faces that do not tell inside from outside.
    PartialVolume,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlacementInfo {
    pub definition_name: String,
    pub fallback_used: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback_reason: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CleanupInfo {
    pub deleted_count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EntityRow {
    #[serde(rename = "entityID")]
    pub entity_id: EntityId,
    pub persistent_id: EntityId,
    #[serde(rename = "type")]
    pub entity_type: EntityType,
    pub name: String,
    pub layer: String,
    pub material_id: Option<String>,
    pub depth: usize,
    pub hidden: bool,
    pub locked: bool,
    pub bounding_box: Option<Bounds>,
    pub attributes: Attributes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measures: Option<Measures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inventory: Option<Inventory>,
}

/// Taken over everything inside an entity, in world coordinates.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub volume_mm3: f64,
    /// As for [`WarningKind::PartialVolume`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub volume_is_partial: bool,
    pub area_mm2: f64,
    pub face_count: usize,
    pub edge_count: usize,
    /// Of the surface.
    pub centroid: Option<Point>,
    pub materials: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SceneInfo {
    pub bounding_box: Option<Bounds>,
    pub entity_counts: EntityCounts,
    pub layers: Vec<String>,
    pub materials: Vec<String>,
    /// Whether the model has changed since it was opened or saved, if the bridge says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modified: Option<bool>,
}

/// Of the top level.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct EntityCounts {
    pub groups: usize,
    pub components: usize,
    pub faces: usize,
    pub edges: usize,
}

/// The faces that one group or instance holds directly, in world coordinates.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// `None` for the model's loose faces.
    pub entity_id: Option<EntityId>,
    pub root_id: Option<EntityId>,
    pub name: String,
    /// Closed, with nothing nested.
    pub solid: bool,
    pub hidden: bool,
    pub mesh: Mesh,
    /// RGBA of each material that the faces name.
    pub colors: BTreeMap<String, [u8; 4]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    pub png_base64: String,
    pub width: u32,
    pub height: u32,
    pub camera: Camera,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WrittenFile {
    pub path: String,
    pub format: String,
    /// What the model, or the `.skp` that it was read from, has and this file has not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<String>,
}
