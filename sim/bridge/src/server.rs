//! A mock bridge on a TCP port, served from a thread of its own.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::{self, JoinHandle};

use sketchrig_model::Model;
use sketchrig_protocol::auth::Secret;
use sketchrig_protocol::{Client, ClientOptions, spin};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

use crate::{Bridge, Config, Driver, Fault, FaultTally, Pace};

#[derive(Debug, Clone)]
pub struct ServerConfig {
    /// By default, a free port on loopback.
    pub address: SocketAddr,
    pub pace: Pace,
    pub bridge: Config,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Config::default().into()
    }
}

impl From<Config> for ServerConfig {
    fn from(bridge: Config) -> Self {
        Self { address: (Ipv4Addr::LOCALHOST, 0).into(), pace: Pace::Instant, bridge }
    }
}

type Task = Box<dyn FnOnce(&mut Bridge<TcpStream>) + Send>;

/// Dropping it stops the bridge and closes its connections.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    secret: Secret,
    running: Option<(mpsc::UnboundedSender<Task>, JoinHandle<()>)>,
}

impl Server {
    /// Returns once the port is open. It needs no async runtime.
    pub fn start(config: ServerConfig) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind(config.address)?;
        listener.set_nonblocking(true)?;
        let (address, secret) = (listener.local_addr()?, config.bridge.secret.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let driver = {
            let _inside = runtime.enter();
            Driver::new(config.bridge, TcpListener::from_std(listener)?, config.pace)
        };
        let (tasks, inbox) = mpsc::unbounded_channel();
        let thread = thread::Builder::new()
            .name("mock bridge".to_owned())
            .spawn(move || runtime.block_on(serve(driver, inbox)))?;
        Ok(Self { address, secret, running: Some((tasks, thread)) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn secret(&self) -> &Secret {
        &self.secret
    }

    /// A client that authenticates to this bridge.
    pub fn client(&self) -> Client {
        let options = ClientOptions { secret: Some(self.secret.clone()), ..Default::default() };
        Client::with_options(self.address.to_string(), options)
    }

    /// Returns once the fault is armed.
    pub fn inject(&self, fault: Fault) {
        self.between_ticks(|bridge| bridge.inject(fault));
    }

    pub fn fault_tally(&self) -> FaultTally {
        self.between_ticks(|bridge| bridge.fault_tally())
    }

    /// Reads or edits the model between two ticks. Edits become one undo step, like a user's.
    pub fn with_model<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Model) -> T + Send + 'static,
    ) -> T {
        self.between_ticks(|bridge| {
            let result = work(bridge.model_mut());
            bridge.model_mut().commit("Edit");
            result
        })
    }

    fn between_ticks<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Bridge<TcpStream>) -> T + Send + 'static,
    ) -> T {
        let (done, result) = std::sync::mpsc::channel();
        if let Some((tasks, _)) = &self.running {
            let _ = tasks.send(Box::new(move |bridge| drop(done.send(work(bridge)))));
        }
        result.recv().expect("the bridge's thread panicked")
    }
}

async fn serve(mut driver: Driver<TcpListener>, mut inbox: mpsc::UnboundedReceiver<Task>) {
    let mut has_just_replied = false;
    loop {
        tokio::select! {
            biased;
            task = inbox.recv() => match task {
                Some(task) => task(&mut driver.bridge),
                None => return,
            },
            report = spin::eagerly(has_just_replied, driver.tick()) => {
                has_just_replied = report.bytes_written > 0;
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((tasks, thread)) = self.running.take() {
            drop(tasks);
            // A panic there has already been printed.
            let _ = thread.join();
        }
    }
}
