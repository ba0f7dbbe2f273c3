use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use sketchrig_conformance::*;
use sketchrig_protocol::auth::Secret;
use sketchrig_scenario::*;
use sketchrig_sim::{Config, Fault, Server};
use tempfile::TempDir;

use crate::proxy::{Flaw, Proxy};

/// Starts the simulator behind a proxy with this flaw.
pub struct Flawed(pub Flaw);

pub struct Rig {
    pub proxy: Proxy,
    pub server: Server,
    folder: TempDir,
}

impl Rig {
    pub fn start(flaw: Flaw, setup: &Setup) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let secret = Secret::read_or_create(&folder.path().join("secret")).unwrap();
        let config = Config { secret, treat_clients_as_remote: setup.remote, ..Config::default() };
        let server = Server::start(config.into()).unwrap();
        Self { proxy: Proxy::start(server.address(), flaw), server, folder }
    }

    /// As `--target HOST:PORT` sees it.
    pub fn as_live_target(&self) -> Target {
        Target {
            scratch: false,
            ..target(External { address: self.address(), secret_file: self.secret_file() })
        }
    }
}

impl Launcher for Flawed {
    fn launch(&self, setup: Option<&Setup>) -> Result<Box<dyn Running>, LaunchError> {
        Ok(Box::new(Rig::start(self.0, &setup.cloned().unwrap_or_default())))
    }
}

impl Running for Rig {
    fn address(&self) -> String {
        self.proxy.address.to_string()
    }

    fn secret_file(&self) -> Option<PathBuf> {
        Some(self.folder.path().join("secret"))
    }

    fn inject(&self, fault: &Value) -> Result<(), LaunchError> {
        self.server.inject(Fault::new(serde_json::from_value(fault.clone()).unwrap()));
        Ok(())
    }
}

pub fn target(launcher: impl Launcher + 'static) -> Target {
    Target {
        name: "rig".into(),
        arguments: Vec::new(),
        scratch: true,
        launcher: Box::new(launcher),
    }
}

/// Built-in cases, picked as `--filter` does.
pub fn suite(filters: &[&str]) -> Vec<Case> {
    static CASES: std::sync::LazyLock<Arc<[Case]>> =
        std::sync::LazyLock::new(|| built_in_cases().unwrap().into());
    filter_cases(CASES.to_vec(), &filters.iter().map(|text| text.to_string()).collect::<Vec<_>>())
        .unwrap()
}

/// The cases of a scenario whose `cases:` are `yaml`.
pub fn cases(yaml: &str) -> Vec<Case> {
    Scenario::parse(Path::new("test.yaml"), &format!("version: 1\ncases:\n{yaml}"))
        .unwrap()
        .into_cases(None)
}

pub fn seconds(seconds: u64) -> Options {
    Options {
        timeout: std::time::Duration::from_secs(seconds),
        mcp_server: Some(Arc::new(sketchrig_launchers::EmbeddedMcp)),
        ..Options::default()
    }
}

/// For runs in which nothing is meant to hang, however busy the machine.
pub fn patient() -> Options {
    seconds(300)
}

#[tokio::main(worker_threads = 1)]
pub async fn judge(cases: &[Case], target: &Target, options: &Options) -> TargetReport {
    run(cases, target, options, |_| {}).await.unwrap()
}

pub fn statuses(report: &TargetReport) -> Vec<Status> {
    report.cases.iter().map(|case| case.status).collect()
}

pub fn whole(report: TargetReport) -> Report {
    Report { targets: vec![report], strict: false }
}
