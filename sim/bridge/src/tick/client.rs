//! One connection's buffers, budgets and deadlines.

use std::io::{self, ErrorKind};
use std::time::Duration;

use bytes::{Bytes, BytesMut};
use sketchrig_protocol::frame::{BadLength, Decoder};
use sketchrig_protocol::limits::{
    FRAME_BYTES_MAX, HANDSHAKE_FRAME_BYTES_MAX, HANDSHAKE_TIME_MAX, QUEUED_FRAMES_MAX,
    READ_BYTES_MAX, READS_PER_TICK_MAX, WRITE_BACKLOG_BYTES_MAX, WRITE_STALL_MAX,
};

use super::Network;
use crate::service::ClientState;

/// Closing a socket with unread bytes resets it, which can cost the peer our last reply. So after
/// that reply we stop writing, and discard what arrives for at most this long.
const LINGER: Duration = Duration::from_secs(2);

pub type Incoming = Result<Bytes, BadLength>;

#[derive(Debug, Clone, Copy)]
pub struct ReadBudget {
    pub reads: usize,
    pub bytes_per_read: usize,
}

impl ReadBudget {
    pub const FULL: Self = Self { reads: READS_PER_TICK_MAX, bytes_per_read: READ_BYTES_MAX };
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum State {
    Reading,
    /// Nothing more will be read; what is queued is still answered.
    InputEnded,
    /// Nothing more will be run; what is unsent is still sent.
    Closing,
    Lingering {
        until: Duration,
    },
    Gone,
}

pub struct Client<Socket> {
    socket: Socket,
    pub session: ClientState,
    state: State,
    decoder: Decoder,
    queued_frames: usize,
    queued_bytes: usize,
    pub output: Vec<u8>,
    written: usize,
    accepted_at: Duration,
    /// When a write first found the socket full, since it last took anything.
    stalled_since: Option<Duration>,
    /// An injected delay.
    pub silent_until: Duration,
}

impl<Socket> Client<Socket> {
    pub fn new(socket: Socket, session: ClientState, now: Duration) -> Self {
        Self {
            socket,
            session,
            state: State::Reading,
            decoder: Decoder::default(),
            queued_frames: 0,
            queued_bytes: 0,
            output: Vec::new(),
            written: 0,
            accepted_at: now,
            stalled_since: None,
            silent_until: Duration::ZERO,
        }
    }

    /// Reads within the budget, and hands over each complete frame. Returns the bytes read.
    pub fn read(
        &mut self,
        network: &mut impl Network<Socket = Socket>,
        budget: ReadBudget,
        now: Duration,
        mut enqueue: impl FnMut(Incoming),
    ) -> usize {
        if let State::Lingering { .. } = self.state {
            return self.discard(network);
        }
        let mut total = 0;
        self.take_frames(&mut enqueue);
        for _ in 0..budget.reads {
            if !self.wants_input() {
                break;
            }
            match network.read(&mut self.socket, self.decoder.read_buffer(), budget.bytes_per_read)
            {
                Ok(0) => self.state = State::InputEnded,
                Ok(count) => total += count,
                Err(error) if is_transient(&error) => break,
                Err(_) => self.state = State::Gone,
            }
            self.take_frames(&mut enqueue);
        }
        let is_late =
            !self.session.is_established() && now >= self.accepted_at + HANDSHAKE_TIME_MAX;
        if is_late && self.state == State::Reading && self.queued_frames == 0 {
            self.state = State::Gone;
        }
        total
    }

    /// Until the handshake has run, the next frame's limit is not known, so frames go one by one.
    fn wants_input(&self) -> bool {
        let frames_max = if self.session.is_established() { QUEUED_FRAMES_MAX } else { 1 };
        self.state == State::Reading
            && self.queued_frames < frames_max
            && self.queued_bytes < FRAME_BYTES_MAX
    }

    fn take_frames(&mut self, enqueue: &mut impl FnMut(Incoming)) {
        let is_established = self.session.is_established();
        let bytes_max = if is_established { FRAME_BYTES_MAX } else { HANDSHAKE_FRAME_BYTES_MAX };
        while self.wants_input() {
            let Some(incoming) = self.decoder.next_frame(bytes_max).transpose() else { break };
            match &incoming {
                Ok(body) => self.queued_bytes += body.len(),
                Err(_) => self.state = State::InputEnded,
            }
            self.queued_frames += 1;
            enqueue(incoming);
        }
    }

    fn discard(&mut self, network: &mut impl Network<Socket = Socket>) -> usize {
        let mut total = 0;
        for _ in 0..READS_PER_TICK_MAX {
            match network.read(
                &mut self.socket,
                &mut BytesMut::with_capacity(READ_BYTES_MAX),
                READ_BYTES_MAX,
            ) {
                Ok(count @ 1..) => total += count,
                Err(error) if is_transient(&error) => break,
                _ => {
                    self.state = State::Gone;
                    break;
                }
            }
        }
        total
    }

    /// Whether its queued requests are still to run.
    pub fn is_served(&self) -> bool {
        matches!(self.state, State::Reading | State::InputEnded)
    }

    /// Whether its next request must wait until it has read some replies.
    pub fn is_backed_up(&self) -> bool {
        self.output.len() - self.written >= WRITE_BACKLOG_BYTES_MAX
    }

    pub fn dequeue(&mut self, incoming: &Incoming) {
        self.queued_frames -= 1;
        self.queued_bytes -= incoming.as_ref().map_or(0, Bytes::len);
    }

    /// Runs nothing more, and closes once the output is sent.
    pub fn close(&mut self) {
        self.state = State::Closing;
    }

    /// Writes what the socket takes. Returns how much that was. A stall is judged as of
    /// `tick_start`: after a long request, what the network says of a socket may be that old.
    pub fn flush(
        &mut self,
        network: &mut impl Network<Socket = Socket>,
        tick_start: Duration,
    ) -> usize {
        if self.output.is_empty() || network.now() < self.silent_until {
            return 0;
        }
        let start = self.written;
        while self.written < self.output.len() && self.state != State::Gone {
            match network.write(&mut self.socket, &self.output[self.written..]) {
                Ok(count @ 1..) => {
                    (self.written, self.stalled_since) = (self.written + count, None)
                }
                Err(error) if is_transient(&error) => {
                    let stalled_since = *self.stalled_since.get_or_insert(network.now());
                    if tick_start >= stalled_since + WRITE_STALL_MAX {
                        self.state = State::Gone;
                    }
                    break;
                }
                _ => self.state = State::Gone,
            }
        }
        let count = self.written - start;
        // Moving the rest only once half is sent keeps a slow reader's cost linear.
        if self.written * 2 >= self.output.len() {
            self.output.drain(..std::mem::take(&mut self.written));
            self.output.shrink_to(READ_BYTES_MAX.max(self.output.len() * 2));
        }
        count
    }

    /// Moves a closing connection on. Returns whether that left something for the next tick.
    pub fn advance_closing(
        &mut self,
        network: &mut impl Network<Socket = Socket>,
        now: Duration,
    ) -> bool {
        match self.state {
            State::InputEnded if self.queued_frames == 0 && self.output.is_empty() => {
                self.state = State::Gone;
            }
            State::Closing if self.output.is_empty() => {
                network.finish(&mut self.socket);
                self.decoder = Decoder::default();
                self.state = State::Lingering { until: now + LINGER };
                return true;
            }
            _ => {}
        }
        false
    }

    pub fn is_finished(&self, now: Duration) -> bool {
        match self.state {
            State::Lingering { until } => now >= until,
            state => state == State::Gone,
        }
    }

    pub fn next_deadline(&self, now: Duration) -> Option<Duration> {
        let closing = match self.state {
            State::Lingering { until } => Some(until),
            State::Reading if !self.session.is_established() => {
                Some(self.accepted_at + HANDSHAKE_TIME_MAX)
            }
            _ => None,
        };
        let writing = match self.silent_until {
            Duration::MAX => None,
            until if until > now => Some(until),
            _ => self.stalled_since.map(|since| since + WRITE_STALL_MAX),
        };
        closing.into_iter().chain(writing).min()
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
