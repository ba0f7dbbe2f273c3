//! The Sketchrig wire protocol: framing, JSON-RPC, typed operations and an async client.

mod geometry;

pub use geometry::*;
