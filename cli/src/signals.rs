//! Noticing that the user or a supervisor wants this process to end.

use std::io;

use sketchrig_conformance::Interrupt;
#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlBreak, CtrlC, CtrlClose, ctrl_break, ctrl_c, ctrl_close};

/// As a shell reports a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// Ctrl-C, which the terminal also sends to our children.
    Interrupt,
    Terminate,
}

/// While it exists, these signals no longer end the process. Make it inside a tokio runtime.
pub struct StopSignals {
    #[cfg(unix)]
    streams: (Signal, Signal),
    /// Ctrl-Break is what a supervisor can send to one process group.
    #[cfg(windows)]
    streams: (CtrlC, CtrlBreak, CtrlClose),
}

impl StopSignals {
    pub fn catch() -> io::Result<Self> {
        #[cfg(unix)]
        let streams = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        #[cfg(windows)]
        let streams = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
        Ok(Self { streams })
    }

    pub async fn next(&mut self) -> Stop {
        #[cfg(unix)]
        let closed = std::future::pending::<()>();
        #[cfg(windows)]
        let closed = self.streams.2.recv();
        tokio::select! {
            _ = self.streams.0.recv() => Stop::Interrupt,
            _ = self.streams.1.recv() => Stop::Terminate,
            _ = closed => Stop::Terminate,
        }
    }
}

/// The first signal ends a run once it has cleaned up, and the second ends the process.
pub fn interrupt_on_signal(interrupt: Interrupt) -> io::Result<()> {
    let mut signals = StopSignals::catch()?;
    tokio::spawn(async move {
        signals.next().await;
        interrupt.raise();
        eprintln!("stopping once the current case is cleaned up; interrupt again to quit at once");
        signals.next().await;
        std::process::exit(INTERRUPTED);
    });
    Ok(())
}
