//! What a run says of itself.

use serde::Serialize;
use sketchrig_compiler::{Finding, Object, Skipped};
use sketchrig_project::ExecutionSync;
use sketchrig_protocol::{Backend, RpcError};

use crate::survey::Marked;
use crate::{Audit, HandEdit};

/// How many names a message lists before it counts the rest.
const NAMES_MAX: usize = 10;

#[derive(Debug, Default, Serialize)]
pub struct ApplyReport {
    pub status: ApplyStatus,
    /// What happened, in a sentence.
    pub message: String,
    /// `None` if the run was refused before it reached a bridge.
    pub backend: Option<Backend>,
    pub model_id: Option<String>,
    /// An object that is replaced counts as both created and deleted.
    pub created: usize,
    pub deleted: usize,
    pub kept: usize,
    /// As `kind:id`. In a dry run, what would be created and deleted.
    pub created_subjects: Vec<String>,
    pub deleted_subjects: Vec<String>,
    /// Changed by hand, and left so because their design has not changed.
    pub hand_edited: Vec<HandEdit>,
    /// Changed by hand, and in the way. Any of these refuses the run.
    pub conflicts: Vec<HandEdit>,
    /// With `conflicts`: the other work that cleaning the whole project would discard.
    pub clean_would_also_discard: Vec<HandEdit>,
    /// The work that a clean discarded, or in a dry run would discard.
    pub discarded: Vec<HandEdit>,
    /// For each component and light, whether its asset or its simple shape stands in the scene.
    pub placements: Vec<Placed>,
    pub skipped_count: usize,
    pub skipped_instances: Vec<Skipped>,
    pub findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit: Option<Audit>,
    /// The bridge's refusal of the trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<RpcError>,
    /// How a run that was carried out left the scene, whether or not the file records it.
    #[serde(skip)]
    pub sync: Option<ExecutionSync>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ApplyStatus {
    Success,
    /// All that could be built was, and the rest is in `skipped_instances`.
    Partial,
    DryRun,
    /// Refused, for `findings` or `conflicts`. Nothing has changed.
    #[default]
    NotExecuted,
    Cancelled,
    /// The bridge refused the trace and rolled it back.
    Failed,
    PostExecutionAuditFailed,
}

impl ApplyStatus {
    pub fn is_ok(self) -> bool {
        matches!(self, Self::Success | Self::Partial | Self::DryRun)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Placed {
    pub id: String,
    pub component_id: String,
    pub fallback_used: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback_reason: Option<&'static str>,
}

impl ApplyReport {
    pub(crate) fn ending(self, status: ApplyStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), ..self }
    }
}

impl Placed {
    pub(crate) fn of(object: &Object, entity: &Marked) -> Option<Self> {
        let definition = object.definition()?;
        let fallback_used = !entity.holds_asset();
        let reason =
            definition.fallback_reason.unwrap_or("the bridge failed to load its .skp file");
        Some(Self {
            id: object.id.clone(),
            component_id: definition.component_id.clone(),
            fallback_used,
            fallback_reason: fallback_used.then_some(reason),
        })
    }
}

/// The first few, and how many more there are.
pub(crate) fn listed(phrases: impl IntoIterator<Item = impl ToString>) -> String {
    let mut phrases: Vec<String> = phrases.into_iter().map(|it| it.to_string()).collect();
    if phrases.len() > NAMES_MAX {
        let more = phrases.split_off(NAMES_MAX).len();
        phrases.push(format!("and {more} more"));
    }
    phrases.join("; ")
}
