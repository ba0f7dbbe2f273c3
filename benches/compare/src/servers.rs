//! Two MCP servers, over stdio, in front of the same bridge.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::pin::Pin;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use rmcp::model::CallToolRequestParams;
use rmcp::service::RunningService;
use rmcp::{RoleClient, ServiceExt};
use serde_json::Value;
use sketchrig_protocol::{HOST_VARIABLE, PORT_VARIABLE};
use tokio::process::{Child, Command};

use crate::{Row, Tools, race};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct ServerCommand {
    pub program: OsString,
    pub arguments: Vec<OsString>,
}

/// `commands` are ours and theirs. Boxed, so that the MCP client is compiled here, not in the caller.
pub fn compare_servers(
    commands: [ServerCommand; 2],
    bridge: SocketAddr,
    time: Duration,
) -> Pin<Box<dyn Future<Output = anyhow::Result<Vec<Row>>>>> {
    Box::pin(compare(commands, bridge, time))
}

async fn compare(
    commands: [ServerCommand; 2],
    bridge: SocketAddr,
    time: Duration,
) -> anyhow::Result<Vec<Row>> {
    let time_a_start = async |command: &ServerCommand| {
        let started = Instant::now();
        command.start(bridge).await.map(|_| started.elapsed())
    };
    let starting = race("MCP: start to tools/list", &commands, time, time_a_start).await?;
    let servers = [commands[0].start(bridge).await?, commands[1].start(bridge).await?];
    Ok(vec![
        starting,
        race("MCP: calls back to back", &servers, time, Server::time_a_read).await?,
        race("MCP: create and delete a box", &servers, time, Server::time_an_edit).await?,
    ])
}

struct Server {
    session: RunningService<RoleClient, ()>,
    _killed_on_drop: Child,
}

impl ServerCommand {
    async fn start(&self, bridge: SocketAddr) -> anyhow::Result<Server> {
        let name = self.program.display();
        let mut process = Command::new(&self.program)
            .args(&self.arguments)
            .env(HOST_VARIABLE, bridge.ip().to_string())
            .env(PORT_VARIABLE, bridge.port().to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot run {name}"))?;
        let pipes = process.stdout.take().zip(process.stdin.take()).expect("both are piped");
        let session = patiently(async {
            let session = ().serve(pipes).await?;
            session.list_all_tools().await?;
            Ok(session)
        });
        let session = (session.await)
            .with_context(|| format!("{name} does not serve MCP on stdio; run it to see why"))?;
        Ok(Server { session, _killed_on_drop: process })
    }
}

impl Tools for Server {
    async fn call(&self, name: &'static str, arguments: Value) -> anyhow::Result<Value> {
        let request =
            CallToolRequestParams::new(name).with_arguments(serde_json::from_value(arguments)?);
        let result = patiently(async { Ok(self.session.call_tool(request).await?) }).await?;
        let text = result.content.iter().find_map(|block| Some(block.as_text()?.text.as_str()));
        // sketchup-mcp2 reports a failure as ordinary text, which must not be timed as a success.
        let json = serde_json::from_str(text.unwrap_or_default()).ok();
        json.filter(|_| result.is_error != Some(true))
            .ok_or_else(|| anyhow!("{name} failed: {}", text.unwrap_or("it returned no text")))
    }
}

async fn patiently<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    tokio::time::timeout(PATIENCE, work).await.context("the MCP server did not answer")?
}
