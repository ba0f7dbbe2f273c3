//! A network in memory, with a clock that moves only when told to. For tests and benchmarks.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::Duration;

use bytes::{Buf, Bytes, BytesMut};

use crate::Network;

#[derive(Debug, Default)]
pub struct MemoryNetwork {
    pub now: Duration,
    arrivals: VecDeque<io::Result<(Peer, bool)>>,
}

/// One end of a connection: the test holds one, and the bridge the other.
#[derive(Debug, Default)]
pub struct Peer(Rc<RefCell<Pipe>>);

#[derive(Debug, Default)]
struct Pipe {
    /// Each piece takes at least one read of its own.
    to_bridge: VecDeque<Bytes>,
    from_bridge: Vec<u8>,
    window: Option<usize>,
    client_finished: bool,
    bridge_finished: bool,
}

impl MemoryNetwork {
    pub fn connect(&mut self, is_loopback: bool) -> Peer {
        let peer = Peer::default();
        self.arrivals.push_back(Ok((Peer(Rc::clone(&peer.0)), is_loopback)));
        peer
    }

    /// A connection that is reset before it can be accepted.
    pub fn connect_and_abort(&mut self) {
        self.arrivals.push_back(Err(ErrorKind::ConnectionAborted.into()));
    }
}

impl Peer {
    pub fn send(&self, bytes: impl Into<Bytes>) {
        self.0.borrow_mut().to_bridge.extend(Some(bytes.into()).filter(|bytes| !bytes.is_empty()));
    }

    /// Takes everything that the bridge has written.
    pub fn receive(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.borrow_mut().from_bridge)
    }

    /// Lets the bridge write only this much between calls of [`Peer::receive`].
    pub fn limit_window(&self, bytes: usize) {
        self.0.borrow_mut().window = Some(bytes);
    }

    pub fn half_close(&self) {
        self.0.borrow_mut().client_finished = true;
    }

    /// Whether the bridge has closed its side.
    pub fn is_closed(&self) -> bool {
        self.is_alone() || self.0.borrow().bridge_finished
    }

    pub fn unread_bytes(&self) -> usize {
        self.0.borrow().to_bridge.iter().map(Bytes::len).sum()
    }

    fn is_alone(&self) -> bool {
        Rc::strong_count(&self.0) == 1
    }
}

impl Network for MemoryNetwork {
    type Socket = Peer;

    fn now(&self) -> Duration {
        self.now
    }

    fn accept(&mut self) -> io::Result<(Peer, bool)> {
        self.arrivals.pop_front().unwrap_or(Err(ErrorKind::WouldBlock.into()))
    }

    fn read(&mut self, socket: &mut Peer, buffer: &mut BytesMut, max: usize) -> io::Result<usize> {
        let mut pipe = socket.0.borrow_mut();
        let Some(piece) = pipe.to_bridge.front_mut() else {
            let has_ended = pipe.client_finished || socket.is_alone();
            return if has_ended { Ok(0) } else { Err(ErrorKind::WouldBlock.into()) };
        };
        let count = piece.len().min(max);
        buffer.extend_from_slice(&piece[..count]);
        piece.advance(count);
        pipe.to_bridge.pop_front_if(|piece| piece.is_empty());
        Ok(count)
    }

    fn write(&mut self, socket: &mut Peer, bytes: &[u8]) -> io::Result<usize> {
        let mut pipe = socket.0.borrow_mut();
        let room = pipe.window.unwrap_or(usize::MAX).saturating_sub(pipe.from_bridge.len());
        match bytes.len().min(room) {
            _ if socket.is_alone() => Err(ErrorKind::BrokenPipe.into()),
            0 => Err(ErrorKind::WouldBlock.into()),
            count => {
                pipe.from_bridge.extend_from_slice(&bytes[..count]);
                Ok(count)
            }
        }
    }

    fn finish(&mut self, socket: &mut Peer) {
        socket.0.borrow_mut().bridge_finished = true;
    }
}
