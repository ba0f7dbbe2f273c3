//! Starts our own bridges and MCP server for the conformance runner, which knows none of them.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use sketchrig_conformance::LaunchError;
use sketchrig_sim::Fault;
use tempfile::TempDir;

mod extension;
mod mcp;
mod simulator;

pub use extension::{Extension, add_bridge};
pub use mcp::EmbeddedMcp;
pub use simulator::Simulator;

/// A fault is an entry of a `--faults` file, or just its name.
fn read_fault(fault: &Value) -> Result<Fault, LaunchError> {
    let read = if fault.is_string() {
        Deserialize::deserialize(fault).map(Fault::new)
    } else {
        Fault::deserialize(fault)
    };
    read.map_err(failed)
}

/// Holds an embedded target's secret, so that a run never touches the user's.
struct OwnFolder(TempDir);

impl OwnFolder {
    fn new() -> Result<Self, LaunchError> {
        tempfile::tempdir().map(Self).map_err(failed)
    }

    fn secret_file(&self) -> PathBuf {
        self.file("secret")
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

fn failed(error: impl std::fmt::Display) -> LaunchError {
    LaunchError::Failed(error.to_string())
}
