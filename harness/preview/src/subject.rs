//! The thing that a preview shows, pinned at one moment.

use std::collections::BTreeSet;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use sha2::{Digest, Sha256};
use sketchrig_project::Project;
use sketchrig_protocol::{Action, Backend, Blocker, BlockerKind, Bounds, Client, ClientError};
use sketchrig_protocol::{Operation, Outcome, SceneQuery};

use crate::camera::Shot;
use crate::product::Photo;
use crate::snapshot::Snapshot;
use crate::{PreviewError, Result};

/// Where the pictures come from.
#[derive(Debug, Clone, Copy)]
pub enum Source<'a> {
    /// The design, rehearsed and rendered by the simulator.
    Sim,
    /// A bridge's model, in its own captures. The folder need not hold a project.
    Bridge(&'a Client),
}

pub(crate) struct Subject<'a> {
    pub model: SubjectModel<'a>,
    pub identity: sketchrig_bundles::Source,
    /// Why the folder's project could not be read.
    pub warnings: Vec<String>,
}

pub(crate) enum SubjectModel<'a> {
    Design(Project),
    Bridge(BridgeModel<'a>, Option<Project>),
}

/// A bridge's model at one revision.
pub(crate) struct BridgeModel<'a> {
    pub client: &'a Client,
    pub backend: Backend,
    pub bounds: Option<Bounds>,
    model_id: String,
    revision: u64,
}

impl<'a> Subject<'a> {
    /// Reads only what the fingerprint needs.
    pub async fn open(dir: &Path, profile: Option<&Path>, source: Source<'a>) -> Result<Self> {
        let (project, mut warnings) = (Project::open_with_profile(dir, profile), Vec::new());
        let model = match source {
            Source::Sim => SubjectModel::Design(project?),
            Source::Bridge(client) => {
                let unreadable = project.as_ref().err().filter(|error| !error.is_not_found());
                warnings.extend(unreadable.map(|it| format!("The design was not compared: {it}")));
                SubjectModel::Bridge(BridgeModel::open(client).await?, project.ok())
            }
        };
        Ok(Self { identity: model.identity(dir), model, warnings })
    }

    pub fn backend(&self) -> Backend {
        self.model.remote().map_or(Backend::Sim, |remote| remote.backend)
    }

    /// Says who made its pictures, and of what.
    pub fn provenance(&self) -> String {
        match self.model.remote() {
            None => "Rendered by the simulator from the rehearsed design".to_owned(),
            Some(BridgeModel { backend, revision, .. }) => {
                format!("Captured by the bridge ({backend}) at model revision {revision}")
            }
        }
    }

    pub async fn snapshot(&self) -> Result<Snapshot> {
        let mut snapshot = match &self.model {
            SubjectModel::Design(project) => Snapshot::of_design(project)?,
            SubjectModel::Bridge(remote, project) => {
                Snapshot::of_bridge(remote, project.as_ref()).await?
            }
        };
        snapshot.warnings.extend(self.warnings.iter().cloned());
        snapshot.ownership.is_unknown = self.model.project().is_none() && !self.warnings.is_empty();
        Ok(snapshot)
    }

    /// `snapshot` is this subject's own.
    pub async fn photograph(&self, snapshot: &Snapshot, shot: Shot) -> Result<Photo> {
        let Some(remote) = self.model.remote() else { return Photo::render(&snapshot.scene, shot) };
        let capture = remote.ask(Action::Capture(shot.for_bridge())).await?.capture;
        let png = capture.and_then(|capture| BASE64_STANDARD.decode(capture.png_base64).ok());
        png.and_then(|png| Photo::taken(png, remote.backend, shot)).ok_or_else(|| {
            let bridge = remote.client.address();
            PreviewError::Unavailable(format!("the capture of the bridge at {bridge} is no PNG"))
        })
    }
}

impl<'a> SubjectModel<'a> {
    pub fn project(&self) -> Option<&Project> {
        match self {
            Self::Design(project) => Some(project),
            Self::Bridge(_, project) => project.as_ref(),
        }
    }

    pub fn remote(&self) -> Option<&BridgeModel<'a>> {
        match self {
            Self::Design(_) => None,
            Self::Bridge(remote, _) => Some(remote),
        }
    }

    fn identity(&self, dir: &Path) -> sketchrig_bundles::Source {
        let (project, remote) = (self.project(), self.remote());
        let design_fingerprint = project.map(design_fingerprint);
        let model = remote.map(|remote| (remote.backend, &remote.model_id, remote.revision));
        let folder_name = || dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
        sketchrig_bundles::Source {
            project_path: dir.to_string_lossy().into_owned(),
            project_name: project.map_or_else(folder_name, |it| it.model.project_name.clone()),
            project_fingerprint: fingerprint(&(&design_fingerprint, model)),
            design_fingerprint,
            bridge: remote.map(|remote| remote.client.address()),
            model_id: remote.map(|remote| remote.model_id.clone()),
            model_revision: remote.map(|remote| remote.revision),
        }
    }
}

impl<'a> BridgeModel<'a> {
    pub async fn open(client: &'a Client) -> Result<Self> {
        let operation = Operation::new("preview", Action::SceneInfo(SceneQuery {}));
        let answer = client.execute_operation(&operation).await?;
        let bounds = answer.outcome.scene_info.and_then(|info| info.bounding_box);
        let (backend, model_id, revision) =
            (answer.backend, answer.model_id, answer.model_revision);
        Ok(Self { client, backend, bounds, model_id, revision })
    }

    /// Whether a bundle of that source shows this very state.
    pub fn is_at(&self, source: &sketchrig_bundles::Source) -> bool {
        (source.model_id.as_ref(), source.model_revision)
            == (Some(&self.model_id), Some(self.revision))
    }

    pub async fn confirm(&self) -> Result<(), ClientError> {
        self.ask(Action::SceneInfo(SceneQuery {})).await.map(drop)
    }

    /// Fails if the model has changed, as a bundle must show the one revision that it names.
    pub async fn ask(&self, action: Action) -> Result<Outcome, ClientError> {
        let answer = self.client.execute_operation(&Operation::new("preview", action)).await?;
        if (&answer.model_id, answer.model_revision) != (&self.model_id, self.revision) {
            let message = "the model kept changing while it was being captured";
            return Err(Blocker::new(BlockerKind::ModelChanged, message).into());
        }
        Ok(answer.outcome)
    }
}

/// Covers all that can change a picture, a finding or a caption; a run's feedback does not count.
fn design_fingerprint(project: &Project) -> String {
    let mut seen = BTreeSet::new();
    let items = project.items().flatten();
    let distinct = items.filter(|item| seen.insert((&item.entry.id, &item.instance.skp_path)));
    let stamp = |asset: std::path::PathBuf| {
        let file = asset.metadata().ok()?;
        Some(format!("{} {:?}", file.len(), file.modified().ok()))
    };
    let library: Vec<_> = distinct.map(|item| (item.entry, item.asset().map(stamp))).collect();
    let name = &project.model.project_name;
    fingerprint(&(project.design_fingerprint(), name, &project.rules, library))
}

pub(crate) fn fingerprint(value: &impl Serialize) -> String {
    let bytes = serde_json::to_vec(value).expect("these types have string keys");
    format!("sha256:{}", hex::encode(Sha256::digest(bytes)))
}
