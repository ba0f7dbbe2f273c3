//! Running a user's command in front of a bridge.

use std::ffi::{OsStr, OsString};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::process::{ExitCode, ExitStatus};
use std::time::Duration;

use anyhow::Context;
use sketchrig_protocol::{HOST_VARIABLE, PORT_VARIABLE};

use crate::signals::{Stop, StopSignals, ask_to_end};

/// Short, as whoever stops us may soon kill us, and our own work is saved only afterwards.
const ENDING_TIME_MAX: Duration = Duration::from_secs(1);

pub async fn run_against(
    bridge: SocketAddr,
    program: &OsStr,
    arguments: &[OsString],
    signals: &mut StopSignals,
) -> anyhow::Result<ExitCode> {
    // On Windows, a listener on `::` takes no IPv4 client.
    let host = match bridge.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        chosen => chosen,
    };
    let mut child = tokio::process::Command::new(locate(program))
        .args(arguments)
        .env(HOST_VARIABLE, host.to_string())
        .env(PORT_VARIABLE, bridge.port().to_string())
        .spawn()
        .with_context(|| format!("cannot run {}", program.display()))?;
    let mut was_interrupted = false;
    loop {
        tokio::select! {
            status = child.wait() => return Ok(exit_code(status?)),
            // After a first Ctrl-C the command may still need the bridge to tidy up.
            stop = signals.next() => {
                if stop != Stop::Interrupt || std::mem::replace(&mut was_interrupted, true) {
                    break;
                }
            }
        }
    }
    ask_to_end(&child);
    if tokio::time::timeout(ENDING_TIME_MAX, child.wait()).await.is_err() {
        // It fails only if the command has just ended.
        let _ = child.start_kill();
    }
    Ok(exit_code(child.wait().await?))
}

/// Windows by itself finds only an `.exe`, and so not `npm`, `npx` or `bundle`.
pub fn locate(program: &OsStr) -> OsString {
    which::which(program).map_or_else(|_| program.into(), Into::into)
}

/// As a shell reports it: 128 plus the signal, if one ended the command.
fn exit_code(status: ExitStatus) -> ExitCode {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return ExitCode::from(128 + signal as u8);
    }
    status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}
