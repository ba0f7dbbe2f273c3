//! The `mcp` and `mcp_call` steps. They speak raw JSON lines, so that a case sees what any
//! client would, and the transcript shows it.

use std::path::Path;
use std::pin::Pin;
use std::process::Stdio;
use std::time::Duration;
use std::{env, fmt, io};

use serde_json::{Value, json};
use sketchrig_protocol::auth::{SECRET_FILE_VARIABLE, Secret};
use sketchrig_protocol::{Client, ClientOptions, Connect, HOST_VARIABLE, PORT_VARIABLE, Stream};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};

use super::Stop;
use super::connection::{Log, Reply, result_of, rpc_request, split_reply};
use super::session::Session;
use crate::transcript::{Direction, printable};
use crate::{McpServer, Step};

const PROTOCOL_VERSION: &str = "2025-06-18";
const PIPE_BYTES: usize = 1 << 20;
const LINE_BYTES_MAX: u64 = 128 << 20;

pub struct McpClient {
    pipe: BufReader<Box<dyn Stream>>,
    /// Killed when dropped.
    _process: Option<Child>,
    next_id: u64,
    log: Log,
}

impl Session<'_> {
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
        let (pipe, process) = match server.command.split_first() {
            Some((program, arguments)) => self.spawn(program, arguments, server)?,
            None => (self.embed(server), None),
        };
        let mut client = McpClient {
            pipe: BufReader::new(pipe),
            _process: process,
            next_id: 0,
            log: self.log_for("mcp"),
        };
        let params = json!({
            "protocolVersion": PROTOCOL_VERSION,
            "capabilities": {},
            "clientInfo": {"name": "sketchrig conform", "version": env!("CARGO_PKG_VERSION")},
        });
        self.scope
            .set("server", result_of("initialize", client.call("initialize", params).await?)?);
        client.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).await?;
        Ok(client)
    }

    /// The production server, in this process. It stops when its pipe closes.
    fn embed(&self, server: &McpServer) -> Box<dyn Stream> {
        // Without a secret of its own, the client would try the user's.
        let secret = Some(self.bridge.secret.clone().unwrap_or_else(Secret::random));
        let mut options = ClientOptions { secret, ..ClientOptions::default() };
        if let Some(milliseconds) = server.bridge_timeout_ms {
            options.timeout = Duration::from_millis(milliseconds.into());
        }
        let client = match server.offline {
            true => Client::with_options(NoBridge, options),
            false => Client::with_options(self.bridge.running.address(), options),
        };
        let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
        let (reader, writer) = tokio::io::split(theirs);
        let server = sketchrig_mcp::Server::new(client, Some(self.folder.path().to_owned()));
        tokio::spawn(server.serve_io(Box::new(reader), Box::new(writer)));
        Box::new(ours)
    }

    fn spawn(
        &self,
        program: &str,
        arguments: &[String],
        server: &McpServer,
    ) -> Result<(Box<dyn Stream>, Option<Child>), Stop> {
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
        command.current_dir(home).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut child = command.spawn().map_err(|error| {
            Stop::Error(format!("cannot start the MCP server `{program}`: {error}"))
        })?;
        let (output, input) = child.stdout.take().zip(child.stdin.take()).expect("both are piped");
        Ok((Box::new(tokio::io::join(output, input)), Some(child)))
    }
}

impl McpClient {
    async fn call(&mut self, method: &str, params: Value) -> Result<Reply, Stop> {
        self.next_id += 1;
        let request = rpc_request(self.next_id, method, Some(params));
        self.send(&request).await?;
        loop {
            let message = self.receive().await?;
            match (message.get("method"), message.get("id")) {
                (None, _) => return split_reply(message, &request["id"]),
                (Some(_), None) => {}
                // This client offers no capability, so a server can only ping it.
                (Some(_), Some(id)) => {
                    self.send(&json!({"jsonrpc": "2.0", "id": id, "result": {}})).await?
                }
            }
        }
    }

    async fn send(&mut self, message: &Value) -> Result<(), Stop> {
        let line = message.to_string();
        self.log.record(Direction::Sent, line.as_bytes());
        let gone =
            |error: io::Error| Stop::fail("the MCP server to read a request", error.to_string());
        self.pipe.write_all((line + "\n").as_bytes()).await.map_err(gone)?;
        self.pipe.flush().await.map_err(gone)
    }

    async fn receive(&mut self) -> Result<Value, Stop> {
        let line = read_line(&mut self.pipe, LINE_BYTES_MAX).await?;
        self.log.record(Direction::Received, line.trim_ascii_end());
        serde_json::from_slice(&line)
            .map_err(|_| Stop::fail("a line of JSON from the MCP server", printable(&line)))
    }
}

/// `bytes_max` counts the line's end.
async fn read_line(pipe: impl AsyncBufRead + Unpin, bytes_max: u64) -> Result<Vec<u8>, Stop> {
    let mut line = Vec::new();
    match pipe.take(bytes_max + 1).read_until(b'\n', &mut line).await.unwrap_or(0) as u64 {
        0 => Err(Stop::fail("a reply from the MCP server", "the end of its output")),
        count if count > bytes_max => {
            Err(Stop::fail(format!("an MCP message of at most {bytes_max} bytes"), "a longer one"))
        }
        _ => Ok(line),
    }
}

/// A bridge that is never there, without knocking on any real port.
struct NoBridge;

impl Connect for NoBridge {
    fn connect(&self) -> Pin<Box<dyn Future<Output = io::Result<Box<dyn Stream>>> + Send + '_>> {
        Box::pin(async { Err(io::ErrorKind::ConnectionRefused.into()) })
    }
}

impl fmt::Display for NoBridge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("nowhere")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_line_may_reach_its_limit() {
        assert_eq!(read_line(&b"123\n5"[..], 4).await.unwrap(), b"123\n");
        let refusal = read_line(&b"1234\n"[..], 4).await.unwrap_err().to_string();
        assert!(refusal.contains("at most 4 bytes"), "{refusal}");
    }
}
