//! `--target sim`: the simulator, in this process.

use std::path::PathBuf;

use serde_json::Value;
use sketchrig_conformance::{LaunchError, Launcher, Running};
use sketchrig_protocol::auth::Secret;
use sketchrig_scenario::Setup;
use sketchrig_sim::{Config, Server};

use crate::{OwnFolder, failed, read_fault};

pub struct Simulator;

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
