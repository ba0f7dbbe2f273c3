//! The `mcp` and `mcp_call` steps.

use std::env;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use sketchrig_protocol::auth::SECRET_FILE_VARIABLE;
use sketchrig_protocol::{HOST_VARIABLE, PORT_VARIABLE};
use sketchrig_scenario::{McpServer, Reply, Step};
use tokio::process::Command;

use super::StepRunner;
use crate::run::Stop;
use crate::{McpClient, McpSetup};

impl StepRunner<'_> {
    /// The tool's structured content, else its text. `isError` makes it an error.
    pub async fn call_mcp_tool(&mut self, step: &Step, name: &str) -> Result<Reply, Stop> {
        let params = json!({"name": self.scope.expand_text(name)?, "arguments": self.args(step)?});
        Ok(self.mcp_request("tools/call", params).await?.and_then(|mut result| {
            let text = result["content"]
                .as_array()
                .into_iter()
                .flatten()
                .find_map(|block| block["text"].as_str());
            let text = text.unwrap_or_default().to_owned();
            let structured = result.get_mut("structuredContent").map(Value::take);
            if result["isError"] == true {
                return Err(json!({"message": text, "data": structured}));
            }
            Ok(structured
                .unwrap_or_else(|| serde_json::from_str(&text).unwrap_or(Value::String(text))))
        }))
    }

    pub async fn call_mcp(&mut self, step: &Step, method: &str) -> Result<Reply, Stop> {
        self.mcp_request(&self.scope.expand_text(method)?, self.args(step)?).await
    }

    async fn mcp_request(&mut self, method: &str, params: Value) -> Result<Reply, Stop> {
        let server = self.case.server.clone().unwrap_or_default();
        if method == "tools/call" && !(server.offline && server.command.is_empty()) {
            self.guard
                .require_scratch("calls an MCP server, which may do anything to the model")?;
        }
        self.awaited = "a reply from the MCP server";
        let client = match self.mcp.take() {
            Some(client) => client,
            None => self.start_mcp(&server).await?,
        };
        self.mcp.insert(client).call(method, params).await
    }

    async fn start_mcp(&mut self, server: &McpServer) -> Result<McpClient, Stop> {
        let mut client = match server.command.split_first() {
            Some((program, arguments)) => self.spawn(program, arguments, server)?,
            None => self.launch(server)?,
        };
        client.log = Some(self.log_for("mcp"));
        self.scope.set("server", client.initialize("sketchrig conform").await?);
        Ok(client)
    }

    fn launch(&self, server: &McpServer) -> Result<McpClient, Stop> {
        let missing = || Stop::Skip("needs an MCP server, and this run has none".into());
        let launcher = self.options.mcp_server.as_ref().ok_or_else(missing)?;
        Ok(McpClient::over(launcher.launch(McpSetup {
            bridge: (!server.offline).then(|| self.bridge.running.address()),
            secret: self.bridge.secret.clone(),
            bridge_timeout: server.bridge_timeout_ms.map(|ms| Duration::from_millis(ms.into())),
            project: self.folder.path().to_owned(),
        })))
    }

    fn spawn(
        &self,
        program: &str,
        arguments: &[String],
        server: &McpServer,
    ) -> Result<McpClient, Stop> {
        let home = self.case.file.as_deref().and_then(Path::parent).filter(|home| home.is_dir());
        let home = std::path::absolute(home.unwrap_or(Path::new("."))).unwrap_or_default();
        let program = self.scope.expand_text(program)?;
        let path = server.env.get("PATH").map(|path| self.scope.expand_text(path)).transpose()?;
        let path = path.map(Into::into).or_else(|| env::var_os("PATH"));
        // Systems differ on where a relative program starts from, and Windows alone finds no `npx.cmd`.
        let found = which::which_in(&program, path, &home);
        let mut command = Command::new(found.unwrap_or_else(|_| program.as_str().into()));
        let address = self.bridge.running.address();
        let (host, port) = address.rsplit_once(':').unwrap_or((&address, ""));
        command.env(HOST_VARIABLE, host.trim_matches(['[', ']'])).env(PORT_VARIABLE, port);
        command.envs(self.bridge.running.secret_file().map(|file| (SECRET_FILE_VARIABLE, file)));
        for argument in arguments {
            command.arg(self.scope.expand_text(argument)?);
        }
        for (name, value) in &server.env {
            command.env(name, self.scope.expand_text(value)?);
        }
        McpClient::spawn(command.current_dir(home)).map_err(|error| {
            Stop::Error(format!("cannot start the MCP server `{program}`: {error}"))
        })
    }
}
