use std::io;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;

use rmcp::model::*;
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use sketchrig_protocol::Client;
use tokio::io::{AsyncRead, AsyncWrite};

use crate::call::expand_home;
use crate::state::ServerState;
use crate::{Call, Effect, Failure, MESSAGE_BYTES_MAX, Router};
use crate::{bridge, preview, project, prompt, resources, rest_tool, result};

type Context = RequestContext<RoleServer>;

/// Boxed, so that the MCP library is compiled once here instead of again in every caller.
pub type Serving = Pin<Box<dyn Future<Output = io::Result<()>> + Send>>;

/// The server. Clones share one bridge connection and one queue of file work.
#[derive(Clone)]
pub struct Server {
    state: ServerState,
    router: Arc<Router>,
}

impl Server {
    /// A server with every tool. It connects on first use.
    pub fn new(client: Client, default_project: Option<PathBuf>) -> Self {
        let default_project = default_project.map(|dir| {
            let dir = expand_home(&dir);
            std::path::absolute(&dir).unwrap_or(dir)
        });
        let groups = [project::router(), preview::router(), bridge::router(), rest_tool::router()];
        let router = Arc::new(groups.into_iter().fold(Router::default(), Router::merge));
        let shared = Arc::default();
        let state =
            ServerState { client, default_project, profile: None, shared, owns_simulator: false };
        Self { state, router }
    }

    /// Names the designer's own rules file, which applies under every project's.
    #[must_use]
    pub fn with_profile(self, profile: Option<PathBuf>) -> Self {
        Self { state: ServerState { profile, ..self.state }, ..self }
    }

    /// Says that the bridge is a simulator which lives and ends with this server. Until something is
    /// built in it, a preview shows the rehearsed design instead of its empty model.
    #[must_use]
    pub fn owning_simulator(self, owns_simulator: bool) -> Self {
        Self { state: ServerState { owns_simulator, ..self.state }, ..self }
    }

    /// Serves one client, in newline-delimited JSON, until it closes its end.
    pub fn serve_io(
        self,
        reader: Box<dyn AsyncRead + Send + Unpin>,
        writer: Box<dyn AsyncWrite + Send + Unpin>,
    ) -> Serving {
        Box::pin(async move {
            let line_max = MESSAGE_BYTES_MAX + "\n".len();
            let transport = AsyncRwTransport::new(reader, writer).with_max_line_length(line_max);
            match self.serve(transport).await {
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

    async fn dispatch(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResult, ErrorData> {
        let route = self.router.route(&request.name).ok_or_else(|| {
            let message = format!("there is no tool `{:.200}`; call tools/list", request.name);
            ErrorData::invalid_params(message, None)
        })?;
        let cancelled = context.ct.clone();
        let arguments = request.arguments.unwrap_or_default();
        let call = Call::new(
            self.state.clone(),
            context,
            preview::command_text(&request.name, &arguments),
        );
        let run = async {
            let _turn = preview::take_turn(&self.state).await;
            let occasion = preview::look_before(&call, route.spec.effect).await;
            let (mut reply, effect) =
                (route.run(call.clone(), arguments).await?, route.spec.effect);
            if matches!(effect, Effect::EditsScene | Effect::EditsProject) && !reply.changed_nothing
            {
                preview::record(&call, effect, occasion, &mut reply).await;
            }
            result::of_reply(reply, &self.state.shared.rests).await
        };
        let outcome = tokio::select! {
            biased;
            () = cancelled.cancelled() => Err(Failure::cancelled()),
            outcome = run => outcome,
        };
        Ok(outcome.unwrap_or_else(|failure| result::of_failure(failure, &self.state.shared.rests)))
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
        Ok(ListResourcesResult::with_all_items(resources::list(&self.state.known_projects())))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        resources::read(&self.state.known_projects(), &request.uri).map(Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilde_in_the_default_project_is_the_home_folder() {
        let secret = Some(sketchrig_protocol::auth::Secret::random());
        let options = sketchrig_protocol::ClientOptions { secret, ..Default::default() };
        let never_connected = Client::with_options(String::new(), options);
        let server = Server::new(never_connected, Some("~/flat".into()));
        assert_eq!(server.state.default_project, Some(std::env::home_dir().unwrap().join("flat")));
    }
}
