//! Two MCP servers, over stdio, in front of the same bridge.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use serde_json::{Value, json};
use sketchrig_conformance::McpClient;
use sketchrig_conformance::run::connection::result_of;
use sketchrig_protocol::{HOST_VARIABLE, PORT_VARIABLE};
use tokio::process::Command;
use tokio::sync::Mutex;

use crate::{Row, Tools, time_both};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct ServerCommand {
    pub program: OsString,
    pub arguments: Vec<OsString>,
}

/// `commands` are ours and theirs.
pub async fn compare_servers(
    commands: [ServerCommand; 2],
    bridge: SocketAddr,
    time: Duration,
) -> anyhow::Result<Vec<Row>> {
    let time_a_start = async |command: &ServerCommand| {
        let started = Instant::now();
        command.start(bridge).await.map(|_| started.elapsed())
    };
    let starting = time_both("MCP: start to tools/list", &commands, time, time_a_start).await?;
    let servers = [commands[0].start(bridge).await?, commands[1].start(bridge).await?];
    Ok(vec![
        starting,
        time_both("MCP: calls back to back", &servers, time, Server::time_a_read).await?,
        time_both("MCP: create and delete a box", &servers, time, Server::time_an_edit).await?,
    ])
}

struct Server(Mutex<McpClient>);

impl ServerCommand {
    async fn start(&self, bridge: SocketAddr) -> anyhow::Result<Server> {
        let name = self.program.display();
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .env(HOST_VARIABLE, bridge.ip().to_string())
            .env(PORT_VARIABLE, bridge.port().to_string())
            .stderr(Stdio::null());
        let mut client =
            McpClient::spawn(&mut command).with_context(|| format!("cannot run {name}"))?;
        patiently(list_tools(&mut client))
            .await
            .with_context(|| format!("{name} does not serve MCP on stdio; run it to see why"))?;
        Ok(Server(Mutex::new(client)))
    }
}

async fn list_tools(client: &mut McpClient) -> anyhow::Result<()> {
    client.initialize("sketchrig compare").await?;
    let mut params = json!({});
    loop {
        let listed = result_of("tools/list", client.call("tools/list", params).await?)?;
        let Some(cursor) = listed["nextCursor"].as_str() else { return Ok(()) };
        params = json!({"cursor": cursor});
    }
}

impl Tools for Server {
    async fn call(&self, name: &'static str, arguments: Value) -> anyhow::Result<Value> {
        let params = json!({"name": name, "arguments": arguments});
        let result = patiently(async {
            Ok(result_of(name, self.0.lock().await.call("tools/call", params).await?)?)
        })
        .await?;
        let mut blocks = result["content"].as_array().into_iter().flatten();
        let text = blocks.find_map(|block| block["text"].as_str());
        // sketchup-mcp2 reports a failure as ordinary text, which must not be timed as a success.
        let json = serde_json::from_str(text.unwrap_or_default()).ok();
        json.filter(|_| result["isError"] != true)
            .ok_or_else(|| anyhow!("{name} failed: {}", text.unwrap_or("it returned no text")))
    }
}

async fn patiently<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    tokio::time::timeout(PATIENCE, work).await.context("the MCP server did not answer")?
}
