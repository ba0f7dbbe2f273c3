//! One connection: a task that writes requests and routes replies to their callers by id.

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::{mpsc, oneshot};

use super::Stream;
use crate::frame::Decoder;
use crate::limits::FRAME_BYTES_MAX;
use crate::rpc::{self, Reply};
use crate::spin::eagerly;

/// Why a request got no reply.
#[derive(Debug, Clone)]
pub(super) enum Interruption {
    /// The connection had already ended, so nothing was sent.
    NotSent,
    Lost(String),
    /// The peer does not speak the protocol.
    Garbled(String),
    TimedOut(Duration),
}

type Waiter = oneshot::Sender<Result<Reply, Interruption>>;

struct Outgoing {
    id: u64,
    frame: Vec<u8>,
    waiter: Waiter,
}

/// The socket closes when this is dropped.
#[derive(Debug)]
pub(super) struct Connection {
    requests: mpsc::UnboundedSender<Outgoing>,
}

impl Connection {
    pub fn open(stream: Box<dyn Stream>, spins: bool) -> Self {
        let (requests, receiver) = mpsc::unbounded_channel();
        tokio::spawn(drive(stream, spins, receiver));
        Self { requests }
    }

    pub fn is_open(&self) -> bool {
        !self.requests.is_closed()
    }

    pub async fn exchange(
        &self,
        id: u64,
        frame: Vec<u8>,
        timeout: Duration,
    ) -> Result<Reply, Interruption> {
        let (waiter, reply) = oneshot::channel();
        self.requests.send(Outgoing { id, frame, waiter }).map_err(|_| Interruption::NotSent)?;
        match tokio::time::timeout(timeout, reply).await {
            Ok(Ok(reply)) => reply,
            Ok(Err(_)) => Err(Interruption::Lost("the client shut down".to_owned())),
            Err(_) => Err(Interruption::TimedOut(timeout)),
        }
    }
}

async fn drive(
    stream: Box<dyn Stream>,
    spins: bool,
    mut requests: mpsc::UnboundedReceiver<Outgoing>,
) {
    let mut waiters = BTreeMap::new();
    let Err(end) = pump(stream, spins, &mut requests, &mut waiters).await else { return };
    requests.close();
    for (_, waiter) in waiters {
        let _ = waiter.send(Err(end.clone()));
    }
    while let Ok(unsent) = requests.try_recv() {
        let _ = unsent.waiter.send(Err(Interruption::NotSent));
    }
}

/// Reads while it writes: a bridge stops reading from a client that leaves its replies unread.
async fn pump(
    stream: Box<dyn Stream>,
    spins: bool,
    requests: &mut mpsc::UnboundedReceiver<Outgoing>,
    waiters: &mut BTreeMap<u64, Waiter>,
) -> Result<(), Interruption> {
    let lost = |error: std::io::Error| Interruption::Lost(error.to_string());
    let (mut reader, mut writer) = tokio::io::split(stream);
    let mut decoder = Decoder::default();
    let (mut unsent, mut written) = (Vec::new(), 0);
    loop {
        tokio::select! {
            // Reading first notices a close before another request is put at risk.
            biased;
            read = eagerly(spins && !waiters.is_empty(), reader.read_buf(decoder.read_buffer())) => {
                if read.map_err(lost)? == 0 {
                    return Err(Interruption::Lost("the bridge closed the connection".to_owned()));
                }
                route_replies(&mut decoder, waiters)?;
            }
            wrote = writer.write(&unsent[written..]), if written < unsent.len() => {
                written += wrote.map_err(lost)?;
            }
            request = requests.recv(), if written == unsent.len() => {
                let Some(first) = request else { return Ok(()) };
                if !waiters.is_empty() {
                    // Callers are pipelining, so let those that are ready add to this write.
                    tokio::task::yield_now().await;
                }
                waiters.insert(first.id, first.waiter);
                (unsent, written) = (first.frame, 0);
                // Everything that is waiting goes out in one write.
                while let Ok(next) = requests.try_recv() {
                    waiters.insert(next.id, next.waiter);
                    unsent.extend_from_slice(&next.frame);
                }
            }
        }
    }
}

fn route_replies(
    decoder: &mut Decoder,
    waiters: &mut BTreeMap<u64, Waiter>,
) -> Result<(), Interruption> {
    let garbled = |error: &dyn std::error::Error| Interruption::Garbled(error.to_string());
    while let Some(body) = decoder.next_frame(FRAME_BYTES_MAX).map_err(|error| garbled(&error))? {
        let (id, reply) = rpc::parse_reply(&body).map_err(|error| garbled(&error))?;
        match (id.and_then(|id| waiters.remove(&id)), reply) {
            // A caller that gave up is no longer listening, which is fine.
            (Some(waiter), reply) => drop(waiter.send(Ok(reply))),
            (None, Err(error)) => return Err(garbled(&error)),
            (None, Ok(_)) => return Err(Interruption::Garbled("a reply to no request".to_owned())),
        }
    }
    Ok(())
}
