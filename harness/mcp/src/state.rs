//! What every call to one server shares.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use sketchrig_project::{ExecutionSync, Project, SyncState, SyncStatus};
use sketchrig_protocol::Client;

use crate::limit::Rests;

#[derive(Clone)]
pub(crate) struct ServerState {
    pub client: Client,
    /// What `project_path` defaults to, and what a relative one starts from.
    pub default_project: Option<PathBuf>,
    pub profile: Option<PathBuf>,
    pub owns_simulator: bool,
    pub shared: Arc<Shared>,
}

#[derive(Default)]
pub(crate) struct Shared {
    /// Fair, so that calls sent without waiting touch the files in the order sent.
    pub file_turn: Arc<tokio::sync::Mutex<()>>,
    /// Work of several requests to the bridge takes it whole; single requests share it. It is apart
    /// from `file_turn`, so that a stalled bridge does not hold up edits to the design.
    pub scene_turn: Arc<tokio::sync::RwLock<()>>,
    /// Held through a call and its step, while a live preview is active.
    pub step_turn: tokio::sync::Mutex<()>,
    pub rests: Rests,
    /// The last run of each project on the server's own simulator, which its file may not record.
    pub temporary_runs: Mutex<HashMap<PathBuf, ExecutionSync>>,
    /// The projects that calls have used, whose files are offered as resources.
    projects: Mutex<BTreeSet<PathBuf>>,
}

impl ServerState {
    pub fn remember(&self, project: &Path) {
        self.shared
            .projects
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(project.to_owned());
    }

    /// Of the scene that this server builds in.
    pub fn sync_state(&self, project: &Project) -> SyncState {
        if !self.owns_simulator {
            return project.sync_state();
        }
        let runs = self.shared.temporary_runs.lock().unwrap_or_else(PoisonError::into_inner);
        let never = SyncState { status: SyncStatus::NeverExecuted, reason: None };
        runs.get(&project.dir().to_owned()).map_or(never, |run| project.sync_state_after(run))
    }

    pub fn note_run(&self, project: &Project, run: Option<ExecutionSync>) {
        let mut runs = self.shared.temporary_runs.lock().unwrap_or_else(PoisonError::into_inner);
        runs.extend(run.filter(|run| run.temporary).map(|run| (project.dir().to_owned(), run)));
    }

    pub fn known_projects(&self) -> BTreeSet<PathBuf> {
        let used = self.shared.projects.lock().unwrap_or_else(PoisonError::into_inner);
        used.iter().chain(&self.default_project).cloned().collect()
    }
}
