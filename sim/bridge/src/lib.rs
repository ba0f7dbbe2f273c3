//! A mock SketchUp bridge: a core without I/O, and a server around it.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let server = sketchrig_sim::Server::start(Default::default())?;
//! // Give `server.address()` to the client under test, or use ours.
//! let cube = serde_json::json!({ "type": "cube", "dimensions": [100, 200, 300] });
//! server.client().call_tool("create_component", &cube).await?;
//!
//! let volume = server.with_model(|model| model.summary(sketchrig_sim::Id::ROOT).volume);
//! assert_eq!(volume, 100.0 * 200.0 * 300.0);
//! # Ok(())
//! # }
//! ```
//!
//! From the inside out: a [`Workbench`] runs operations and tools on a model; the service adds the
//! handshake, trust and JSON-RPC; a [`Bridge`] adds the tick, over any [`Network`]; a [`Driver`]
//! ticks it on tokio; and a [`Server`] gives that a port and a thread.

mod config;
mod driver;
mod faults;
mod memory;
mod server;
mod service;
mod tick;
mod triggers;

pub use config::Config;
pub use driver::{Driver, Listener, Pace};
pub use faults::{Fault, FaultFile, FaultKind, RandomFaults};
pub use memory::{MemoryNetwork, Peer};
pub use server::{Server, ServerConfig};
pub use sketchrig_model::{Id, Model};
pub use sketchrig_workbench::{WireIds, Workbench};
pub use tick::{Bridge, Network, TickReport};
pub use triggers::FaultTally;
