//! What `--target` can name, and how the embedded ones are started.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Context;
use serde::Deserialize;
use serde_json::Value;
use sketchrig_conformance::{External, LaunchError, Launcher, Running, Setup, Target};
use sketchrig_protocol::auth::Secret;
use sketchrig_sim::{Config, Fault, Server};
use tempfile::TempDir;

use super::host::Extension;
use crate::address::parse_address;

#[derive(Clone)]
pub struct TargetChoice {
    name: String,
    place: String,
}

impl FromStr for TargetChoice {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (name, place) = text.split_once('=').unwrap_or((text, text));
        let place = match place.trim().to_lowercase() {
            embedded if embedded == "sim" || embedded == "host" => embedded,
            _ => parse_address(place).context("a target is sim, host or HOST:PORT")?,
        };
        Ok(Self { name: name.trim().to_owned(), place })
    }
}

impl TargetChoice {
    /// An embedded target's model is always scratch.
    pub fn target(&self, scratch: bool) -> Target {
        let mut arguments = vec!["--target".to_owned(), self.place.clone()];
        let (launcher, scratch): (Box<dyn Launcher>, bool) = match self.place.as_str() {
            "sim" => (Box::new(Simulator), true),
            "host" => (Box::new(Extension), true),
            address => {
                arguments.extend(scratch.then(|| "--scratch".to_owned()));
                (Box::new(External::at(address)), scratch)
            }
        };
        Target { name: self.name.clone(), arguments, scratch, launcher }
    }
}

struct Simulator;

struct RunningSimulator {
    server: Server,
    folder: OwnFolder,
}

impl Launcher for Simulator {
    fn launch(&self, setup: Option<&Setup>) -> Result<Box<dyn Running>, LaunchError> {
        let Setup { eval, trust_local, remote } = setup.cloned().unwrap_or_default();
        let folder = OwnFolder::new()?;
        let config = Config {
            secret: Secret::read_or_create(&folder.secret_file()).map_err(failed)?,
            eval: eval.map_or(Some(true), |stored| stored.as_bool()).ok_or_else(|| {
                LaunchError::Unsupported(
                    "the simulator stores no preferences that could be corrupt".into(),
                )
            })?,
            trust_local,
            treat_clients_as_remote: remote,
            ..Config::default()
        };
        Ok(Box::new(RunningSimulator {
            server: Server::start(config.into()).map_err(failed)?,
            folder,
        }))
    }
}

impl Running for RunningSimulator {
    fn address(&self) -> String {
        self.server.address().to_string()
    }

    fn secret_file(&self) -> Option<PathBuf> {
        Some(self.folder.secret_file())
    }

    fn inject(&self, fault: &Value) -> Result<(), LaunchError> {
        self.server.inject(read_fault(fault)?);
        Ok(())
    }
}

/// A fault is an entry of a `--faults` file, or just its name.
pub fn read_fault(fault: &Value) -> Result<Fault, LaunchError> {
    let read = if fault.is_string() {
        Deserialize::deserialize(fault).map(Fault::new)
    } else {
        Fault::deserialize(fault)
    };
    read.map_err(failed)
}

/// Holds an embedded target's secret, so that a run never touches the user's.
pub struct OwnFolder(TempDir);

impl OwnFolder {
    pub fn new() -> Result<Self, LaunchError> {
        tempfile::tempdir().map(Self).map_err(failed)
    }

    pub fn secret_file(&self) -> PathBuf {
        self.file("secret")
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

pub fn failed(error: impl std::fmt::Display) -> LaunchError {
    LaunchError::Failed(error.to_string())
}
