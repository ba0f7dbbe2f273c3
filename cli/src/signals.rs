//! Noticing that the user or a supervisor wants this process to end.

use std::io;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// Ctrl-C, which the terminal also sends to our children.
    Interrupt,
    Terminate,
}

/// While it exists, these signals no longer end the process. Make it inside a tokio runtime.
pub struct StopSignals {
    #[cfg(unix)]
    streams: (tokio::signal::unix::Signal, tokio::signal::unix::Signal),
    #[cfg(windows)]
    streams: (tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlClose),
}

impl StopSignals {
    #[cfg(unix)]
    pub fn catch() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self { streams: (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?) })
    }

    #[cfg(windows)]
    pub fn catch() -> io::Result<Self> {
        use tokio::signal::windows::{ctrl_c, ctrl_close};
        Ok(Self { streams: (ctrl_c()?, ctrl_close()?) })
    }

    pub async fn next(&mut self) -> Stop {
        tokio::select! {
            _ = self.streams.0.recv() => Stop::Interrupt,
            _ = self.streams.1.recv() => Stop::Terminate,
        }
    }
}
