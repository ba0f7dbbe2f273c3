//! The Sketchrig wire protocol: framing, JSON-RPC, typed operations and an async client.
//!
//! This crate knows the shape of geometry on the wire, but not whether it is sound.

pub mod auth;
mod blocker;
mod client;
mod error;
pub mod frame;
mod handshake;
pub mod limits;
mod operation;
mod params;
pub mod rpc;
pub mod spin;
pub mod tools;

pub use blocker::{Blocker, BlockerKind};
pub use client::*;
pub use error::{RpcError, code};
pub use handshake::{Backend, Capability, Hello, Version};
pub use operation::*;
pub use params::Params;
// The payloads are made of these.
pub use sketchrig_types::{
    BooleanKind, Bounds, Camera, ExportFormat, Mesh, MeshFace, Point, TOLERANCE_MM, ViewPreset,
    ViewStyle,
};

/// Where a bridge listens unless told otherwise.
pub const DEFAULT_HOST: &str = "127.0.0.1";
pub const DEFAULT_PORT: u16 = 9876;
/// The variables through which clients, ours and `sketchup-mcp2`, find a bridge.
pub const HOST_VARIABLE: &str = "SKETCHUP_MCP_HOST";
pub const PORT_VARIABLE: &str = "SKETCHUP_MCP_PORT";
