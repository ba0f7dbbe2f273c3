//! Ticks a bridge on tokio's sockets and clock.

use std::future::poll_fn;
use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;

use bytes::{BufMut, BytesMut};
use sketchrig_protocol::limits::{TICK_WHEN_IDLE, TICK_WITH_CLIENTS};
use sketchrig_protocol::{Stream, tune_socket};
use tokio::io::{AsyncReadExt, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::unconstrained;
use tokio::time::{Instant, Sleep};

use crate::{Bridge, Config, Network, TickReport};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    /// Ticks whenever there is work.
    #[default]
    Instant,
    /// Ticks on the extension's timer.
    Live,
}

/// Where connections come from.
pub trait Listener {
    type Stream: Stream;

    /// A new connection, and whether it comes from this machine.
    fn poll_connection(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<io::Result<(Self::Stream, bool)>>;
}

impl Listener for TcpListener {
    type Stream = TcpStream;

    fn poll_connection(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<io::Result<(TcpStream, bool)>> {
        self.poll_accept(context).map(|accepted| {
            let (stream, address) = accepted?;
            tune_socket(&stream)?;
            Ok((stream, address.ip().to_canonical().is_loopback()))
        })
    }
}

pub struct Driver<L: Listener> {
    pub bridge: Bridge<L::Stream>,
    listener: L,
    pace: Pace,
    started: Instant,
    timer: Pin<Box<Sleep>>,
}

impl<L: Listener> Driver<L> {
    /// Call it inside a tokio runtime.
    pub fn new(config: Config, listener: L, pace: Pace) -> Self {
        let started = Instant::now();
        let timer = Box::pin(tokio::time::sleep_until(started));
        Self { bridge: Bridge::new(config), listener, pace, started, timer }
    }

    /// Waits for the next tick and runs it. It is safe to cancel.
    pub async fn tick(&mut self) -> TickReport {
        // Lets tokio poll its sockets, or one busy client would hide all others.
        tokio::task::yield_now().await;
        // Tokio's own budget would make a full socket look empty; the tick has budgets of its own.
        unconstrained(poll_fn(|context| match self.pace {
            Pace::Instant => self.poll_work(context),
            Pace::Live => self.poll_timer(context),
        }))
        .await
    }

    fn poll_work(&mut self, context: &mut Context<'_>) -> Poll<TickReport> {
        // Read before the tick, so that a deadline which passes during it is not missed.
        let now = self.started.elapsed();
        let report = self.run_tick(context);
        if !report.is_idle() {
            return Poll::Ready(report);
        }
        let Some(deadline) = self.bridge.wake_at(now) else { return Poll::Pending };
        self.timer.as_mut().reset(self.started + deadline);
        self.timer.as_mut().poll(context).map(|()| report)
    }

    fn poll_timer(&mut self, context: &mut Context<'_>) -> Poll<TickReport> {
        self.timer.as_mut().poll(context).map(|()| {
            let report = self.run_tick(context);
            let is_idle = self.bridge.client_count() == 0;
            let next =
                self.timer.deadline() + if is_idle { TICK_WHEN_IDLE } else { TICK_WITH_CLIENTS };
            self.timer.as_mut().reset(next.max(Instant::now()));
            report
        })
    }

    fn run_tick(&mut self, context: &mut Context<'_>) -> TickReport {
        self.bridge.tick(&mut Sockets {
            listener: &mut self.listener,
            context,
            started: self.started,
        })
    }
}

/// Whatever would block has registered the task to be woken when it no longer would.
struct Sockets<'a, 'waker, L> {
    listener: &'a mut L,
    context: &'a mut Context<'waker>,
    started: Instant,
}

impl<L: Listener> Network for Sockets<'_, '_, L> {
    type Socket = L::Stream;

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn accept(&mut self) -> io::Result<(L::Stream, bool)> {
        ready(self.listener.poll_connection(self.context))
    }

    fn read(
        &mut self,
        socket: &mut L::Stream,
        buffer: &mut BytesMut,
        max: usize,
    ) -> io::Result<usize> {
        ready(pin!(socket.read_buf(&mut buffer.limit(max))).poll(self.context))
    }

    fn write(&mut self, socket: &mut L::Stream, bytes: &[u8]) -> io::Result<usize> {
        ready(Pin::new(socket).poll_write(self.context, bytes))
    }

    fn finish(&mut self, socket: &mut L::Stream) {
        // If this fails the peer is gone, which the next read finds out.
        let _ = Pin::new(socket).poll_shutdown(self.context);
    }
}

fn ready<T>(poll: Poll<io::Result<T>>) -> io::Result<T> {
    match poll {
        Poll::Ready(result) => result,
        Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
    }
}
