//! One tool call: what its handler can reach, and what it gives back.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use serde_json::Value;
use sketchrig_project::Project;
use sketchrig_protocol::Client;

use crate::Failure;
use crate::state::ServerState;

#[derive(Clone)]
pub struct Call(Arc<Inner>);

struct Inner {
    server: ServerState,
    context: RequestContext<RoleServer>,
    project: OnceLock<PathBuf>,
    command: String,
}

impl Call {
    pub(crate) fn new(
        server: ServerState,
        context: RequestContext<RoleServer>,
        command: String,
    ) -> Self {
        Self(Arc::new(Inner { server, context, project: OnceLock::new(), command }))
    }

    pub fn client(&self) -> &Client {
        &self.0.server.client
    }

    /// The tool's name and the start of its arguments, as a preview records them.
    pub fn command(&self) -> &str {
        &self.0.command
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.context.ct.is_cancelled()
    }

    /// Tells the client how far the call is, if it asked to be told.
    pub async fn report_progress(&self, done: usize, total: usize, message: String) {
        let Some(token) = self.0.context.meta.get_progress_token() else { return };
        let progress = ProgressNotificationParam::new(token, done as f64).with_total(total as f64);
        // A client that has gone away will not miss it.
        let _ = self.0.context.peer.notify_progress(progress.with_message(message)).await;
    }

    /// The folder that the call names, else the server's.
    pub fn project(&self) -> Option<&Path> {
        self.0.project.get().map(PathBuf::as_path)
    }

    pub fn profile(&self) -> Option<&Path> {
        self.0.server.profile.as_deref()
    }

    /// Runs `work` on the project's folder, in its turn and on a thread that may block.
    pub async fn in_folder<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Path) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let missing = || {
            Failure::invalid("project_path", "name the project's folder; the server has no default")
        };
        let dir = self.project().ok_or_else(missing)?.to_owned();
        let turn = self.server().shared.file_turn.clone().lock_owned().await;
        let server = self.server().clone();
        blocking(move || {
            let _turn = turn;
            work(&dir).inspect(|_| server.remember(&dir))
        })
        .await
    }

    /// As [`Self::in_folder`], on the project as it is now.
    pub async fn in_project<T: Send + 'static>(
        &self,
        work: impl FnOnce(Project) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let call = self.clone();
        self.in_folder(move |dir| work(Project::open_with_profile(dir, call.profile())?)).await
    }

    pub(crate) fn server(&self) -> &ServerState {
        &self.0.server
    }

    pub(crate) fn choose_project(&self, asked: Option<Value>) -> Result<(), Failure> {
        let default = self.server().default_project.as_ref();
        let chosen = match asked {
            None => default.cloned(),
            Some(Value::String(path)) => {
                let path = default
                    .map_or_else(PathBuf::new, PathBuf::clone)
                    .join(expand_home(path.trim().as_ref()));
                let absolute = std::path::absolute(path)
                    .map_err(|error| Failure::invalid("project_path", error))?;
                Some(absolute.components().collect())
            }
            Some(_) => return Err(Failure::invalid("project_path", "expected a folder's path")),
        };
        chosen.map(|dir| self.0.project.get_or_init(|| dir));
        Ok(())
    }
}

/// No shell stands between us and an agent, or a client's configuration, to do it.
pub(crate) fn expand_home(path: &Path) -> PathBuf {
    let below_home = path.strip_prefix("~").ok();
    below_home
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or_else(|| path.into())
}

pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let (sender, mut receiver) = tokio::sync::oneshot::channel();
    run_blocking(Box::new(move || drop(sender.send(work())))).await?;
    receiver.try_recv().map_err(Failure::internal)?
}

/// Takes a box, since tokio compiles a whole task for each type of closure.
async fn run_blocking(work: Box<dyn FnOnce() + Send>) -> Result<(), Failure> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::internal)
}
