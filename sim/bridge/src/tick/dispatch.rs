//! Running queued requests, first in, first out.

use std::time::Duration;

use serde_json::value::RawValue;
use sketchrig_protocol::limits::DISPATCH_TIME_PER_TICK;
use sketchrig_protocol::rpc::{self, Request};
use sketchrig_protocol::{RpcError, code};

use super::client::{Client, Incoming};
use super::{Bridge, Network, TickReport};
use crate::service::Response;
use crate::{Fault, FaultKind};

pub struct Queued {
    client_id: u64,
    incoming: Incoming,
    /// It has already set off a fault, and now waits its turn again.
    is_spared: bool,
}

impl Queued {
    pub fn new(client_id: u64, incoming: Incoming) -> Self {
        Self { client_id, incoming, is_spared: false }
    }
}

impl<Socket> Bridge<Socket> {
    pub(super) fn dispatch(
        &mut self,
        network: &mut impl Network<Socket = Socket>,
        report: &mut TickReport,
    ) {
        if self.queue.is_empty() {
            return;
        }
        let deadline = network.now() + DISPATCH_TIME_PER_TICK;
        let mut held = Vec::new();
        while let Some(queued) = self.queue.pop_front() {
            let client = self.clients.get(&queued.client_id).filter(|client| client.is_served());
            let Some(client) = client else { continue };
            if client.is_backed_up() {
                held.push(queued);
                continue;
            }
            if !self.run(&queued, &|| network.now()) {
                held.push(Queued { is_spared: true, ..queued });
                report.has_backlog = true;
                break;
            }
            report.dispatched += 1;
            if !self.queue.is_empty() && network.now() >= deadline {
                report.has_backlog = true;
                break;
            }
        }
        held.into_iter().rev().for_each(|queued| self.queue.push_front(queued));
    }

    /// Returns false if the request set off a fault that has to start before it runs.
    fn run(&mut self, queued: &Queued, clock: &dyn Fn() -> Duration) -> bool {
        let Some(client) = self.clients.get_mut(&queued.client_id) else { return true };
        let mut fault = None;
        let response = match &queued.incoming {
            Err(length) => Response {
                id: Some(RawValue::NULL),
                reply: Err(RpcError::new(code::INVALID_REQUEST, length)),
                closes: true,
            },
            Ok(body) => {
                let request = Request::parse(body);
                if client.session.is_established() && !queued.is_spared {
                    fault = request.as_ref().ok().and_then(|request| self.triggers.draw(request));
                }
                if let Some(between_ticks) = fault.take_if(|it| !it.fault.hits_a_request()) {
                    self.app_faults.due.push(between_ticks);
                    return false;
                }
                if fault.as_ref().is_some_and(|it| it.fault == FaultKind::CutRequest) {
                    client.close();
                    return true;
                }
                self.service.respond(&mut client.session, request, clock)
            }
        };
        client.dequeue(&queued.incoming);
        send(client, &response, fault.as_ref(), clock);
        true
    }
}

fn send<Socket>(
    client: &mut Client<Socket>,
    response: &Response<'_>,
    fault: Option<&Fault>,
    clock: &dyn Fn() -> Duration,
) {
    let start = client.output.len();
    if let Some(id) = response.id {
        rpc::encode_reply(&mut client.output, id, &response.reply);
    }
    if response.closes {
        client.close();
    }
    match fault.map(|fault| (fault.fault, fault)) {
        Some((FaultKind::LoseReply, _)) => client.output.truncate(start),
        Some((FaultKind::DelayReply, delay)) => client.silent_until = delay.ends_at(clock()),
        Some((FaultKind::CutReply, _)) => {
            client.output.truncate(start.midpoint(client.output.len()));
            client.close();
        }
        _ => {}
    }
}
