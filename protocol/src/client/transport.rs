//! Where the client's bytes go: TCP, or anything that a test supplies.

use std::fmt::Display;
use std::io;
use std::pin::Pin;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin + 'static> Stream for T {}

pub type Connecting<'a> = Pin<Box<dyn Future<Output = io::Result<Box<dyn Stream>>> + Send + 'a>>;

/// Opens connections to one bridge. It displays as that bridge's address.
pub trait Connect: Display + Send + Sync + 'static {
    fn connect(&self) -> Connecting<'_>;

    /// Whether the bridge works while this thread does, so that a reply is worth a brief spin.
    fn runs_in_parallel(&self) -> bool {
        false
    }
}

/// `HOST:PORT`.
impl Connect for String {
    fn connect(&self) -> Connecting<'_> {
        Box::pin(async move {
            let stream = TcpStream::connect(self.as_str()).await?;
            tune_socket(&stream)?;
            Ok(Box::new(stream) as Box<dyn Stream>)
        })
    }

    fn runs_in_parallel(&self) -> bool {
        true
    }
}

/// Sends small frames at once, and notices a peer that vanished.
pub fn tune_socket(stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    socket2::SockRef::from(stream).set_keepalive(true)
}
