//! A proxy that passes real traffic through untouched, and writes it down as a scenario.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Serialize;
use sketchrig_conformance::Target;
use sketchrig_conformance::run::bridge::{Bridge, ModelState};
use sketchrig_conformance::run::{Stop, within};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

mod journal;
mod labels;
mod relay;
mod secrets;
mod urls;

use journal::Journal;
pub use secrets::Secrets;

const FIRST_LOOK_TIME_MAX: Duration = Duration::from_secs(60);
/// How long requests that are under way at the end get to finish.
const DRAIN_TIME_MAX: Duration = Duration::from_secs(1);
const ACCEPT_RETRY_TIME: Duration = Duration::from_millis(50);

pub struct Recorder {
    listener: TcpListener,
    bridge: String,
    journal: SharedJournal,
}

/// What has been recorded so far.
#[derive(Debug, Clone, Serialize)]
pub struct Recording {
    /// The scenario file's content.
    #[serde(skip)]
    pub text: String,
    /// What the recorded bridge calls itself.
    pub backend: String,
    pub steps: usize,
    /// What was left out or changed, and why a replay may differ.
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("cannot record {target}: {problem}")]
    Bridge { target: String, problem: String },
    #[error("cannot listen on port {port}: {error}; choose another, or port 0 for a free one")]
    Listen { port: u16, error: io::Error },
}

impl Recorder {
    /// Looks at the model, then listens. It binds loopback only, because the bridge trusts whoever
    /// comes through the proxy as it trusts the proxy.
    pub async fn start(target: &Target, port: u16, secrets: Secrets) -> Result<Self, RecordError> {
        let looked = within(FIRST_LOOK_TIME_MAX, "to read the model", first_look(target, secrets));
        let (bridge, journal) = looked.await.map_err(|stop| RecordError::Bridge {
            target: target.name.clone(),
            problem: stop.to_string(),
        })?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        let listener = listener.map_err(|error| RecordError::Listen { port, error })?;
        Ok(Self { listener, bridge, journal: SharedJournal(Arc::new(Mutex::new(journal))) })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Relays and records until `end` is done.
    pub async fn serve_until<T>(&self, end: impl Future<Output = T>) -> T {
        let mut relays = JoinSet::new();
        let mut end = std::pin::pin!(end);
        let outcome = loop {
            tokio::select! {
                biased;
                client = self.next_client() => {
                    relays.spawn(relay::run(client, self.bridge.clone(), self.journal.clone()));
                }
                Some(_) = relays.join_next() => {}
                outcome = &mut end => break outcome,
            }
        };
        let drained = async { while relays.join_next().await.is_some() {} };
        tokio::time::timeout(DRAIN_TIME_MAX, drained).await.ok();
        relays.shutdown().await;
        outcome
    }

    /// Accepting can fail for a while: out of descriptors, or on macOS when a client has hung up.
    async fn next_client(&self) -> TcpStream {
        loop {
            match self.listener.accept().await {
                Ok((client, _)) => return client,
                Err(_) => tokio::time::sleep(ACCEPT_RETRY_TIME).await,
            }
        }
    }

    pub fn step_count(&self) -> usize {
        self.journal.lock().step_count()
    }

    /// The traffic so far, as one case named after `name`.
    pub fn recording(&self, name: &str) -> Recording {
        self.journal.lock().recording(name)
    }
}

async fn first_look(target: &Target, mut secrets: Secrets) -> Result<(String, Journal), Stop> {
    let mut bridge = Bridge::start(target, None, FIRST_LOOK_TIME_MAX).await?;
    let state = ModelState::read(&mut bridge).await?;
    let secret = bridge.running.secret_file().and_then(|file| std::fs::read_to_string(file).ok());
    secret.iter().for_each(|secret| secrets.add(secret.trim()));
    Ok((bridge.running.address(), Journal::new(bridge.hello.backend, &state, secrets)))
}

#[derive(Clone)]
struct SharedJournal(Arc<Mutex<Journal>>);

impl SharedJournal {
    /// A panic in one relay must not cost what the others have recorded.
    fn lock(&self) -> MutexGuard<'_, Journal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
