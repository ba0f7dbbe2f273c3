//! An MCP client that speaks raw JSON lines to the server, in process.

use std::fmt::Display;
use std::path::Path;

use serde_json::{Value, json};
use sketchrig_mcp::Server;
use sketchrig_protocol::Client;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};

pub struct Agent {
    stream: BufReader<DuplexStream>,
    last_id: u64,
    pub notifications: Vec<Value>,
}

/// A server on a simulator, with an empty folder as its project.
pub struct Rig {
    pub agent: Agent,
    pub sim: sketchrig_sim::Server,
    pub folder: tempfile::TempDir,
}

impl Rig {
    pub async fn new() -> Self {
        Self::with(Default::default(), |server| server).await
    }

    pub async fn with(
        config: sketchrig_sim::ServerConfig,
        adapt: impl FnOnce(Server) -> Server,
    ) -> Self {
        let (sim, folder) =
            (sketchrig_sim::Server::start(config).unwrap(), tempfile::tempdir().unwrap());
        let server = Server::new(sim.client(), Some(folder.path().into()));
        Self { agent: Agent::of(adapt(server)).await, sim, folder }
    }
}

impl Agent {
    pub async fn of(server: Server) -> Self {
        let (ours, theirs) = tokio::io::duplex(1 << 20);
        let (reader, writer) = tokio::io::split(theirs);
        tokio::spawn(server.serve_io(Box::new(reader), Box::new(writer)));
        let mut agent = Self { stream: BufReader::new(ours), last_id: 0, notifications: vec![] };
        agent.request("initialize", greeting()).await;
        agent.notify("notifications/initialized", json!({})).await;
        agent
    }

    /// Its bridge is a port that is ours, and not listening.
    pub async fn without_bridge(project: &Path) -> (Self, tokio::net::TcpSocket) {
        let held = tokio::net::TcpSocket::new_v4().unwrap();
        held.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let client = Client::with_options(held.local_addr().unwrap().to_string(), options());
        (Self::of(Server::new(client, Some(project.into()))).await, held)
    }

    pub async fn notify(&mut self, method: &str, params: Value) {
        self.write(json!({"jsonrpc": "2.0", "method": method, "params": params})).await;
    }

    pub async fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.write(
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}),
        )
        .await;
        self.last_id
    }

    pub async fn read(&mut self) -> Value {
        let mut line = String::new();
        self.stream.read_line(&mut line).await.unwrap();
        serde_json::from_str(&line).unwrap()
    }

    pub async fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params).await;
        loop {
            match self.read().await {
                reply if reply["id"] == id => return reply,
                other => self.notifications.push(other),
            }
        }
    }

    pub async fn result(&mut self, name: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({"name": name, "arguments": arguments})).await["result"]
            .take()
    }

    /// The JSON of a call that succeeds.
    pub async fn call(&mut self, name: &str, arguments: Value) -> Value {
        let mut result = self.result(name, arguments).await;
        assert_eq!(result["isError"], false, "{name}: {result}");
        match result["content"][1]["text"].as_str() {
            Some(beside_picture) => serde_json::from_str(beside_picture).unwrap(),
            None => result["structuredContent"].take(),
        }
    }

    /// The text of a call that fails.
    pub async fn failure(&mut self, name: &str, arguments: Value) -> String {
        let result = self.result(name, arguments).await;
        assert_eq!(result["isError"], true, "{name}: {result}");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    pub async fn write(&mut self, message: impl Display) {
        self.stream.write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }
}

/// The parameters of `initialize`.
pub fn greeting() -> Value {
    let client = json!({"name": "test", "version": "1"});
    json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
}

/// With a secret, so that the home folder is not read.
pub fn options() -> sketchrig_protocol::ClientOptions {
    let secret = Some(sketchrig_protocol::auth::Secret::random());
    sketchrig_protocol::ClientOptions { secret, ..Default::default() }
}
