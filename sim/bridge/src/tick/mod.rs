//! The bridge's core: what the extension's timer callback does, with no socket, clock or thread.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::time::Duration;

use bytes::BytesMut;
use sketchrig_model::Model;
use sketchrig_protocol::limits::{ABORTED_ACCEPTS_PER_TICK_MAX, CLIENTS_MAX};

use crate::service::Service;
use crate::triggers::Triggers;
use crate::{Config, Fault, FaultKind, FaultTally};

mod app_faults;
mod client;
mod dispatch;

use app_faults::AppFaults;
use client::Client;
use dispatch::Queued;

/// The world outside a [`Bridge`]. No call blocks: one that would returns `WouldBlock`.
pub trait Network {
    /// Dropping it closes the connection.
    type Socket;

    /// Time since some fixed start.
    fn now(&self) -> Duration;
    /// A new connection, and whether it comes from this machine.
    fn accept(&mut self) -> io::Result<(Self::Socket, bool)>;
    /// Appends at most `bytes_max` bytes. Zero means that the peer has finished sending.
    fn read(
        &mut self,
        socket: &mut Self::Socket,
        buffer: &mut BytesMut,
        bytes_max: usize,
    ) -> io::Result<usize>;
    fn write(&mut self, socket: &mut Self::Socket, bytes: &[u8]) -> io::Result<usize>;
    /// Tells the peer that nothing more will be written.
    fn finish(&mut self, socket: &mut Self::Socket);
}

/// Call [`Bridge::tick`] until it reports that it was idle, then wait for the network or for
/// [`Bridge::wake_at`], whichever comes first.
pub struct Bridge<Socket> {
    service: Service,
    /// By id, which is accept order.
    clients: BTreeMap<u64, Client<Socket>>,
    next_client_id: u64,
    queue: VecDeque<Queued>,
    triggers: Triggers,
    app_faults: AppFaults,
    treat_clients_as_remote: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TickReport {
    pub accepted: usize,
    pub bytes_read: usize,
    pub bytes_written: usize,
    pub dispatched: usize,
    pub closed: usize,
    /// Work is waiting that no socket will announce.
    pub has_backlog: bool,
}

impl TickReport {
    pub fn is_idle(&self) -> bool {
        *self == Self::default()
    }
}

impl<Socket> Bridge<Socket> {
    pub fn new(mut config: Config) -> Self {
        let faults = std::mem::take(&mut config.faults);
        let mut bridge = Self {
            clients: BTreeMap::new(),
            next_client_id: 0,
            queue: VecDeque::new(),
            triggers: Triggers::new(config.random_faults),
            app_faults: AppFaults::default(),
            treat_clients_as_remote: config.treat_clients_as_remote,
            service: Service::new(config),
        };
        faults.into_iter().for_each(|fault| bridge.inject(fault));
        bridge
    }

    pub fn tick(&mut self, network: &mut impl Network<Socket = Socket>) -> TickReport {
        let mut report = TickReport::default();
        let now = network.now();
        self.start_faults(now);
        if self.app_faults.is_stalled(now) {
            return report;
        }
        let waiting = self.accept(network, &mut report);
        self.flush(network, now, &mut report);
        let budget = self.app_faults.read_budget(now);
        for (id, client) in &mut self.clients {
            report.bytes_read += client.read(network, budget, now, |incoming| {
                self.queue.push_back(Queued::new(*id, incoming));
            });
        }
        self.dispatch(network, &mut report);
        // Replies leave in this tick, not the next.
        self.flush(network, now, &mut report);
        self.drop_finished(network, &mut report);
        // A client that left in this very tick has made room by now.
        for (socket, is_loopback) in waiting {
            self.admit(socket, is_loopback, now);
        }
        report
    }

    /// When a tick is next needed even if the network stays quiet.
    pub fn wake_at(&self, now: Duration) -> Option<Duration> {
        if self.app_faults.is_stalled(now) {
            return self.app_faults.next_change(now);
        }
        let deadlines = self.clients.values().filter_map(|client| client.next_deadline(now));
        deadlines.chain(self.app_faults.next_change(now)).min()
    }

    /// Arms a fault. One that needs no request starts before the next tick does anything.
    pub fn inject(&mut self, fault: Fault) {
        if fault.fault == FaultKind::Recover && fault.starts_at_once() {
            self.triggers.disarm();
        }
        if fault.starts_at_once() {
            self.app_faults.due.push(fault);
        } else {
            self.triggers.arm(fault);
        }
    }

    pub fn fault_tally(&self) -> FaultTally {
        self.triggers.tally()
    }

    pub fn model(&self) -> &Model {
        &self.service.workbench.model
    }

    /// For edits between ticks, such as a user's.
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.service.workbench.model
    }

    pub fn model_id(&self) -> Option<&str> {
        self.service.model_id()
    }

    pub fn client_count(&self) -> usize {
        self.clients.len()
    }

    /// Returns the connections for which there is no room yet.
    fn accept(
        &mut self,
        network: &mut impl Network<Socket = Socket>,
        report: &mut TickReport,
    ) -> Vec<(Socket, bool)> {
        let (mut waiting, mut aborted) = (Vec::new(), 0);
        while aborted < ABORTED_ACCEPTS_PER_TICK_MAX && waiting.len() < CLIENTS_MAX {
            match network.accept() {
                Ok(connection) if self.clients.len() >= CLIENTS_MAX => waiting.push(connection),
                Ok((socket, is_loopback)) => self.admit(socket, is_loopback, network.now()),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                Err(_) => aborted += 1,
            }
            report.accepted += 1;
        }
        waiting
    }

    fn admit(&mut self, socket: Socket, is_loopback: bool, now: Duration) {
        if self.clients.len() < CLIENTS_MAX {
            let id = self.next_client_id;
            let session = self.service.admit(id, is_loopback && !self.treat_clients_as_remote);
            self.clients.insert(id, Client::new(socket, session, now));
            self.next_client_id += 1;
        }
    }

    fn flush(
        &mut self,
        network: &mut impl Network<Socket = Socket>,
        tick_start: Duration,
        report: &mut TickReport,
    ) {
        for client in self.clients.values_mut() {
            report.bytes_written += client.flush(network, tick_start);
        }
    }

    fn drop_finished(
        &mut self,
        network: &mut impl Network<Socket = Socket>,
        report: &mut TickReport,
    ) {
        let (before, now) = (self.clients.len(), network.now());
        self.clients.retain(|_, client| {
            report.has_backlog |= client.advance_closing(network, now);
            !client.is_finished(now)
        });
        report.closed = before - self.clients.len();
    }
}
