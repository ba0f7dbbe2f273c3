//! Whether the scene that was last built still shows the design.

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::fields::words;
use crate::{DesignModel, ExecutionSync, ItemKind, Project};

words!(SyncStatus {
    NeverExecuted = "never_executed",
    Dirty = "dirty",
    Partial = "partial",
    Synced = "synced",
});

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SyncState {
    pub status: SyncStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Project {
    /// A hash of all that shapes the scene; layout, key order and feedback do not count. A run
    /// stores that of the design it built in `metadata.execution_sync.design_fingerprint`.
    pub fn design_fingerprint(&self) -> String {
        let DesignModel { metadata, spaces, walls, openings, components, lighting, .. } =
            &self.model;
        let sizes = [metadata.ceiling_height, metadata.wall_thickness, metadata.floor_thickness];
        let settings = (sizes, metadata.allow_fallback);
        let entry_ids = (components.values().map(|it| ItemKind::Component.entry_id(it)))
            .chain(lighting.values().map(|it| ItemKind::Light.entry_id(it)));
        let used: Vec<_> = entry_ids.filter_map(|id| self.library.own.get(id?)).collect();
        let design = (settings, spaces, walls, openings, components, lighting, used);
        let bytes = serde_json::to_vec(&design).expect("these types have string keys");
        hex::encode(&Sha256::digest(bytes)[..16])
    }

    /// The stored status, unless the design has changed since it was stored, or that scene is gone.
    pub fn sync_state(&self) -> SyncState {
        match &self.model.metadata.execution_sync {
            None => state(SyncStatus::NeverExecuted, None),
            Some(stored) if stored.temporary => {
                state(SyncStatus::NeverExecuted, Some("only_tried_on_a_simulator"))
            }
            Some(stored) => self.sync_state_after(stored),
        }
    }

    /// The state of a scene that still stands as this run left it.
    pub fn sync_state_after(&self, stored: &ExecutionSync) -> SyncState {
        let status = stored.status.parse().unwrap_or(SyncStatus::Dirty);
        match (status, &stored.design_fingerprint) {
            (SyncStatus::Dirty | SyncStatus::NeverExecuted, _) => {
                state(status, stored.reason.as_deref())
            }
            (_, None) => state(SyncStatus::Dirty, Some("last_run_left_no_fingerprint")),
            (_, Some(built)) if *built != self.design_fingerprint() => {
                state(SyncStatus::Dirty, Some("edited_since_last_run"))
            }
            _ => state(status, stored.reason.as_deref()),
        }
    }
}

fn state(status: SyncStatus, reason: Option<&str>) -> SyncState {
    SyncState { status, reason: reason.map(Into::into) }
}
