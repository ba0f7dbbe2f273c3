//! A client of a server of its own. It writes plain lines, so that it adds little to a time.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Agent {
    server: Child,
    replies: BufReader<ChildStdout>,
    last_id: u64,
    times: Vec<(&'static str, Duration)>,
    /// The project, and where exports go.
    _folder: TempDir,
}

/// A label is a tool's name, and then perhaps a comma and how it is called.
pub fn tool_of(label: &str) -> &str {
    label.split_once(',').map_or(label, |(tool, _)| tool)
}

impl Agent {
    pub fn start(binary: &Path) -> Self {
        let folder = tempfile::tempdir().expect("a folder is made");
        let mut server = Command::new(binary)
            .args(["mcp", "--sim"])
            .current_dir(folder.path())
            .envs(["TEMP", "TMP", "TMPDIR"].map(|name| (name, folder.path())))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("sketchrig starts");
        let replies = BufReader::new(server.stdout.take().expect("it is piped"));
        let mut agent = Self { server, replies, last_id: 0, times: Vec::new(), _folder: folder };
        let client = json!({"name": "mcp_tools", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        agent.request("initialize", hello);
        agent.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        agent
    }

    pub fn tool_names(&mut self) -> impl Iterator<Item = String> + use<> {
        let tools = self.request("tools/list", json!({})).0["tools"].take();
        let tools: Vec<Value> = serde_json::from_value(tools).expect("the tools are listed");
        tools.into_iter().map(|tool| tool["name"].as_str().expect("a tool has a name").to_owned())
    }

    /// Calls a tool to set the stage, and returns its result.
    pub fn prepare(&mut self, tool: &str, arguments: Value) -> Value {
        self.call(tool, arguments).0
    }

    pub fn time(&mut self, label: &'static str, arguments: Value) -> Value {
        let (result, time) = self.call(tool_of(label), arguments);
        self.times.push((label, time));
        result
    }

    pub fn times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.times.iter().copied()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> (Value, Duration) {
        let (mut result, time) =
            self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        assert!(result["isError"] == false, "{tool} failed: {result}");
        // Beside a picture, the JSON comes only as text.
        let beside_picture = result["content"][1]["text"].as_str().map(serde_json::from_str);
        (beside_picture.map_or_else(|| result["structuredContent"].take(), Result::unwrap), time)
    }

    /// Nothing here asks for notifications, so the next line is the reply.
    fn request(&mut self, method: &str, params: Value) -> (Value, Duration) {
        self.last_id += 1;
        let (id, mut line) = (self.last_id, String::new());
        let sent =
            self.send(&json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
        self.replies.read_line(&mut line).expect("the server answers");
        let time = sent.elapsed();
        let mut reply: Value = serde_json::from_str(&line).expect("the reply is JSON");
        assert!(reply["id"] == id && reply["error"].is_null(), "{method} failed: {reply}");
        (reply["result"].take(), time)
    }

    /// Returns when it began to write.
    fn send(&mut self, message: &Value) -> Instant {
        let (line, now) = (format!("{message}\n"), Instant::now());
        let requests = self.server.stdin.as_mut().expect("it is piped");
        requests.write_all(line.as_bytes()).expect("the server reads");
        now
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        // Waiting closes the server's input, which ends it.
        let _ = self.server.wait();
    }
}
