//! Where a session stands, read without a lock and without its history.

use serde::Serialize;
use sketchrig_files::FileError;

use crate::disk::text;
use crate::{LiveSession, Step, command_line};

#[derive(Debug, Clone, Serialize)]
pub struct Status {
    pub active: bool,
    /// `active`, `stopped` or `not_started`.
    pub status: String,
    pub session_name: String,
    pub session_dir: String,
    pub session_path: String,
    pub recipe: Option<String>,
    /// The folder of the newest bundle.
    pub current_bundle: Option<String>,
    pub publish_reason: Option<String>,
    pub trajectory_summary: TrajectorySummary,
    pub viewer_hints: ViewerHints,
}

#[derive(Debug, Clone, Serialize)]
pub struct TrajectorySummary {
    pub total_commands: usize,
    pub latest: Option<LatestStep>,
}

#[derive(Debug, Clone, Serialize)]
pub struct LatestStep {
    pub step_id: String,
    pub command: String,
    /// Its folder; `None` if the capture failed.
    pub bundle: Option<String>,
    pub timestamp: String,
    pub status: String,
    pub backend: Option<String>,
    pub changes: Option<String>,
    pub note: Option<String>,
}

/// Commands that show the session.
#[derive(Debug, Clone, Serialize)]
pub struct ViewerHints {
    pub inspect: String,
    pub html: String,
    pub watch: String,
    pub open: String,
}

impl LiveSession {
    pub fn status(&self) -> Result<Status, FileError> {
        let head = self.head()?;
        // A publisher that was killed may have added a step that the head does not yet count.
        let (total_commands, last) = self.last_step()?;
        let publish_reason = last.as_ref().map(|step| step.publish_reason.clone());
        let latest = last.map(|step| self.describe(step));
        let recorded = head.as_ref().map(|head| text(&self.find_bundle(&head.current_bundle_dir)));
        Ok(Status {
            active: head.as_ref().is_some_and(|head| head.is_active()),
            status: head.as_ref().map_or("not_started", |head| &head.status).to_owned(),
            session_name: self.name(),
            session_dir: text(&self.dir),
            session_path: text(&self.dir.join(Self::FILE)),
            recipe: head.map(|head| head.recipe),
            current_bundle: latest.as_ref().and_then(|step| step.bundle.clone()).or(recorded),
            publish_reason,
            trajectory_summary: TrajectorySummary { total_commands, latest },
            viewer_hints: self.viewer_hints(),
        })
    }

    pub(crate) fn viewer_hints(&self) -> ViewerHints {
        let hint = |verb| command_line(["sketchrig", "previews", verb, &text(&self.dir)]);
        let [inspect, html, watch, open] = ["inspect", "html", "watch", "open"].map(hint);
        ViewerHints { inspect, html, watch, open }
    }

    fn describe(&self, step: Step) -> LatestStep {
        let Step { step_id, command, status, backend, changes, note, .. } = step;
        let bundle = step.bundle_dir.map(|dir| text(&self.find_bundle(&dir)));
        let timestamp = step.command_finished_at;
        LatestStep { step_id, command, bundle, timestamp, status, backend, changes, note }
    }
}
