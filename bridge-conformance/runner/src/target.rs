//! What the runner is told about a bridge: where it is, and perhaps how to start one.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;
use sketchrig_protocol::Stream;
use sketchrig_protocol::auth::Secret;
use sketchrig_scenario::Setup;

pub struct Target {
    /// The column's heading in a report.
    pub name: String,
    /// The command-line words that select this target, for rerunning a case.
    pub arguments: Vec<String>,
    /// Whether cases may empty the model, leave things in it, and flood the bridge.
    pub scratch: bool,
    pub launcher: Box<dyn Launcher>,
}

pub trait Launcher {
    /// The bridge that cases share, or with a `setup`, a fresh one for a single case. The shared
    /// one is asked for again if it stops answering.
    fn launch(&self, setup: Option<&Setup>) -> Result<Box<dyn Running>, LaunchError>;
}

/// A bridge that serves until this is dropped.
pub trait Running {
    fn address(&self) -> String;

    fn secret_file(&self) -> Option<PathBuf>;

    /// Makes a fault happen, or arms it, before returning.
    fn inject(&self, fault: &Value) -> Result<(), LaunchError>;
}

/// Starts an MCP server for one case, inside the run's tokio runtime.
pub trait McpLauncher: Send + Sync {
    /// The server speaks JSON lines on the stream, and stops when that is dropped.
    fn launch(&self, setup: McpSetup) -> Box<dyn Stream>;
}

pub struct McpSetup {
    /// The bridge's address. With `None`, the server must find no bridge.
    pub bridge: Option<String>,
    /// What the bridge accepts. The server must try no other.
    pub secret: Option<Secret>,
    /// How long the server waits for the bridge, if not as usual.
    pub bridge_timeout: Option<Duration>,
    /// The folder of the server's default project.
    pub project: PathBuf,
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum LaunchError {
    /// This kind of target cannot do that; the case is skipped.
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    Failed(String),
}

/// A bridge that somebody else started.
#[derive(Debug, Clone)]
pub struct External {
    pub address: String,
    pub secret_file: Option<PathBuf>,
}

impl External {
    /// The bridge at `HOST:PORT`, with the user's own secret.
    pub fn at(address: impl Into<String>) -> Self {
        Self { address: address.into(), secret_file: Secret::default_path() }
    }

    fn out_of_reach() -> LaunchError {
        LaunchError::Unsupported(
            "needs faults or settings, which only `--target sim` and `--target host` can arrange"
                .into(),
        )
    }
}

impl Launcher for External {
    fn launch(&self, setup: Option<&Setup>) -> Result<Box<dyn Running>, LaunchError> {
        match setup {
            None => Ok(Box::new(self.clone())),
            Some(_) => Err(Self::out_of_reach()),
        }
    }
}

impl Running for External {
    fn address(&self) -> String {
        self.address.clone()
    }

    fn secret_file(&self) -> Option<PathBuf> {
        self.secret_file.clone()
    }

    fn inject(&self, _: &Value) -> Result<(), LaunchError> {
        Err(Self::out_of_reach())
    }
}
