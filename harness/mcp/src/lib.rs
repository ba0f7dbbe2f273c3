//! The Sketchrig MCP server. It translates and delegates: project tools to the project, compiler
//! and replay crates, and scene tools to a bridge.
//!
//! Each group of tools is a [`Router`]. Every call passes through one dispatcher, which tells
//! [`Server::on_edit`] observers of each successful edit.

mod bridge;
mod call;
mod failure;
mod http;
mod page;
mod project;
mod prompt;
mod resources;
mod router;
mod schema;
mod server;

pub use call::{Call, Reply};
pub use failure::Failure;
pub use http::{HTTP_PATH, REQUEST_BYTES_MAX};
pub use router::{Effect, Router, Spec};
pub use server::{EditEvent, Server, Serving};
