//! The Sketchrig MCP server. It translates and delegates: project tools to the project, compiler
//! and apply crates, and scene tools to a bridge.
//!
//! Each group of tools is a `Router`. Every call passes through one dispatcher, which adds
//! a step to any live preview after each successful edit, and holds each result to the limits.

mod bridge;
mod call;
mod failure;
mod http;
mod limit;
mod paging;
mod preview;
mod project;
mod prompt;
mod reply;
mod resources;
mod rest_tool;
mod result;
mod router;
mod schema;
mod server;
mod state;

use call::Call;
use failure::Failure;
pub use http::HTTP_PATH;
use reply::Reply;
use router::{Effect, Router, Spec};
pub use server::{Server, Serving};

/// One message from a client, over either transport.
const MESSAGE_BYTES_MAX: usize = 16 << 20;
