//! Our MCP server, in this process.

use std::pin::Pin;
use std::{fmt, io};

use sketchrig_conformance::{McpLauncher, McpSetup};
use sketchrig_protocol::auth::Secret;
use sketchrig_protocol::{Client, ClientOptions, Connect, Stream};

const PIPE_BYTES: usize = 1 << 20;

pub struct EmbeddedMcp;

impl McpLauncher for EmbeddedMcp {
    fn launch(&self, setup: McpSetup) -> Box<dyn Stream> {
        // Without a secret of its own, the client would try the user's.
        let secret = Some(setup.secret.unwrap_or_else(Secret::random));
        let mut options = ClientOptions { secret, ..ClientOptions::default() };
        options.timeout = setup.bridge_timeout.unwrap_or(options.timeout);
        let client = match setup.bridge {
            Some(address) => Client::with_options(address, options),
            None => Client::with_options(NoBridge, options),
        };
        let (ours, theirs) = tokio::io::duplex(PIPE_BYTES);
        let (reader, writer) = tokio::io::split(theirs);
        let server = sketchrig_mcp::Server::new(client, Some(setup.project));
        tokio::spawn(server.serve_io(Box::new(reader), Box::new(writer)));
        Box::new(ours)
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
