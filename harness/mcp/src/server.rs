use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};

use rmcp::model::*;
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use sketchrig_protocol::Client;
use tokio::io::{AsyncRead, AsyncWrite};

use crate::{Call, Effect, Failure, Reply, Router, bridge, project, prompt, resources};

type Context = RequestContext<RoleServer>;
type Observer = Arc<dyn Fn(&EditEvent<'_>, &mut Reply) + Send + Sync>;

/// Boxed, so that the MCP library is compiled once here instead of again in every caller.
pub type Serving = Pin<Box<dyn Future<Output = io::Result<()>> + Send>>;

/// The server. Clones share one bridge connection and one queue of file work.
#[derive(Clone)]
pub struct Server {
    pub(crate) client: Client,
    /// What `project_path` defaults to, and what a relative one starts from.
    pub(crate) default_project: Option<PathBuf>,
    pub(crate) profile: Option<PathBuf>,
    pub(crate) shared: Arc<Shared>,
    router: Arc<Router>,
    observers: Vec<Observer>,
}

#[derive(Default)]
pub(crate) struct Shared {
    /// Fair, so that calls sent without waiting touch the files in the order sent.
    pub file_turn: Arc<tokio::sync::Mutex<()>>,
    /// Work of several requests to the bridge takes it whole; single requests share it. It is apart
    /// from `file_turn`, so that a stalled bridge does not hold up edits to the design.
    pub scene_turn: Arc<tokio::sync::RwLock<()>>,
    /// The projects that calls have used, whose files are offered as resources.
    projects: Mutex<BTreeSet<PathBuf>>,
}

/// A call that has changed the scene or a project.
#[derive(Debug)]
pub struct EditEvent<'a> {
    pub tool: &'a str,
    pub effect: Effect,
    /// The project that the call named, else the server's own.
    pub project: Option<&'a Path>,
}

impl Server {
    /// A server with every tool. It reads no environment variable, and connects on first use.
    pub fn new(client: Client, default_project: Option<PathBuf>) -> Self {
        let default_project = default_project.map(|dir| std::path::absolute(&dir).unwrap_or(dir));
        let router = Arc::new(project::router().merge(bridge::router()));
        let shared = Arc::default();
        Self { client, default_project, profile: None, shared, router, observers: Vec::new() }
    }

    /// Names the designer's own rules file, which applies under every project's.
    #[must_use]
    pub fn with_profile(self, profile: Option<PathBuf>) -> Self {
        Self { profile, ..self }
    }

    /// Adds a group of tools.
    #[must_use]
    pub fn with_tools(self, tools: Router) -> Self {
        Self { router: Arc::new(Arc::unwrap_or_clone(self.router).merge(tools)), ..self }
    }

    /// Calls `observer` after each successful editing call, before its reply is sent.
    #[must_use]
    pub fn on_edit(
        mut self,
        observer: impl Fn(&EditEvent<'_>, &mut Reply) + Send + Sync + 'static,
    ) -> Self {
        self.observers.push(Arc::new(observer));
        self
    }

    /// Serves one client, in newline-delimited JSON, until it closes its end.
    pub fn serve_io(
        self,
        reader: Box<dyn AsyncRead + Send + Unpin>,
        writer: Box<dyn AsyncWrite + Send + Unpin>,
    ) -> Serving {
        Box::pin(async move {
            match self.serve((reader, writer)).await {
                Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                Err(error) => Err(io::Error::other(error)),
            }
        })
    }

    pub fn serve_stdio(self) -> Serving {
        let (reader, writer) = rmcp::transport::io::stdio_pipes();
        self.serve_io(Box::new(reader), Box::new(writer))
    }

    pub(crate) fn remember(&self, project: &Path) {
        self.shared
            .projects
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(project.to_owned());
    }

    fn known_projects(&self) -> BTreeSet<PathBuf> {
        let used = self.shared.projects.lock().unwrap_or_else(PoisonError::into_inner);
        used.iter().chain(&self.default_project).cloned().collect()
    }

    async fn dispatch(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResult, ErrorData> {
        let route = self.router.route(&request.name).ok_or_else(|| {
            let message = format!("there is no tool `{}`; call tools/list", request.name);
            ErrorData::invalid_params(message, None)
        })?;
        let cancelled = context.ct.clone();
        let call = Call::new(self.clone(), context);
        let outcome = tokio::select! {
            biased;
            () = cancelled.cancelled() => Err(Failure::cancelled()),
            outcome = route.run(call.clone(), request.arguments.unwrap_or_default()) => outcome,
        };
        Ok(match outcome {
            Ok(mut reply) => {
                if route.spec.effect != Effect::Reads && !reply.changed_nothing {
                    let project = call.project().or(self.default_project.as_deref());
                    let event =
                        EditEvent { tool: route.spec.name, effect: route.spec.effect, project };
                    self.observers.iter().for_each(|observer| observer(&event, &mut reply));
                }
                reply.into()
            }
            Err(failure) => failure.into(),
        })
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let capabilities =
            ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools();
        let identity = Implementation::new("sketchrig", env!("CARGO_PKG_VERSION"));
        ServerConfig::new(capabilities.build())
            .with_server_info(identity.with_title("Sketchrig"))
            .with_instructions(prompt::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.router.tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        self.dispatch(request, context).await.map(Into::into)
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(prompt::list()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: Context,
    ) -> Result<GetPromptResponse, ErrorData> {
        prompt::get(&request).map(Into::into)
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(resources::list(&self.known_projects())))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        resources::read(&self.known_projects(), &request.uri).map(Into::into)
    }
}
