//! An MCP client that speaks raw JSON lines, so that it sees what any client would.

use std::io;
use std::process::Stdio;

use serde_json::{Value, json};
use sketchrig_protocol::Stream;
use sketchrig_scenario::Reply;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};

use super::Stop;
use super::connection::{Log, result_of, rpc_request, split_reply};
use crate::transcript::{Direction, printable};

const PROTOCOL_VERSION: &str = "2025-06-18";
const LINE_BYTES_MAX: u64 = 128 << 20;

pub struct McpClient {
    pipe: BufReader<Box<dyn Stream>>,
    /// Killed when dropped.
    _process: Option<Child>,
    next_id: u64,
    pub(crate) log: Option<Log>,
}

impl McpClient {
    pub fn over(pipe: Box<dyn Stream>) -> Self {
        Self { pipe: BufReader::new(pipe), _process: None, next_id: 0, log: None }
    }

    /// Starts a server, and talks to it on its standard input and output.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut child = command.spawn()?;
        let (output, input) = child.stdout.take().zip(child.stdin.take()).expect("both are piped");
        Ok(Self { _process: Some(child), ..Self::over(Box::new(tokio::io::join(output, input))) })
    }

    /// Comes before any call, and returns what the server says of itself.
    pub async fn initialize(&mut self, client_name: &str) -> Result<Value, Stop> {
        let params = json!({
            "protocolVersion": PROTOCOL_VERSION,
            "capabilities": {},
            "clientInfo": {"name": client_name, "version": env!("CARGO_PKG_VERSION")},
        });
        let server = result_of("initialize", self.call("initialize", params).await?)?;
        self.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).await?;
        Ok(server)
    }

    pub async fn call(&mut self, method: &str, params: Value) -> Result<Reply, Stop> {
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

    fn record(&self, direction: Direction, line: &[u8]) {
        self.log.iter().for_each(|log| log.record(direction, line));
    }

    async fn send(&mut self, message: &Value) -> Result<(), Stop> {
        let line = message.to_string();
        self.record(Direction::Sent, line.as_bytes());
        let gone =
            |error: io::Error| Stop::fail("the MCP server to read a request", error.to_string());
        self.pipe.write_all((line + "\n").as_bytes()).await.map_err(gone)?;
        self.pipe.flush().await.map_err(gone)
    }

    async fn receive(&mut self) -> Result<Value, Stop> {
        let line = read_line(&mut self.pipe, LINE_BYTES_MAX).await?;
        self.record(Direction::Received, line.trim_ascii_end());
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
