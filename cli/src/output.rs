//! Handing over a result: printed for people or as JSON.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;
use sketchrig_apply::ApplyError;
use sketchrig_compiler::Finding;
use sketchrig_preview::PreviewError;

pub type Out = BufWriter<StdoutLock<'static>>;

/// A line on standard error. Unlike `eprintln!`, it does not panic when nobody is left to read it.
macro_rules! note {
    ($($format:tt)*) => {{
        let _ = std::io::Write::write_fmt(
            &mut std::io::stderr(),
            format_args!("{}\n", format_args!($($format)*)),
        );
    }};
}
pub(crate) use note;

#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl Format {
    pub fn print(
        self,
        result: &impl Serialize,
        as_text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> io::Result<()> {
        print(|out| if self.json { as_json(out, result) } else { as_text(out) })
    }

    /// A script that asked for JSON gets JSON even when the command could not run.
    pub fn guard(self, outcome: anyhow::Result<ExitCode>) -> anyhow::Result<ExitCode> {
        if let Err(error) = &outcome {
            let blocker = error.downcast_ref::<ApplyError>().and_then(ApplyError::blocker);
            let blocker = blocker.or_else(|| error.downcast_ref::<PreviewError>()?.blocker());
            let error = json!({"message": format!("{error:#}"), "blocker": blocker});
            // A failure to print must not hide the error itself.
            let _ =
                self.print(&json!({"ok": false, "status": "error", "error": error}), |_| Ok(()));
        }
        outcome
    }
}

/// A reader that stops early, such as `head`, is not a failure.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// A server goes on though its address cannot be printed.
pub fn announce(address: impl Display) {
    let _ = print(|out| writeln!(out, "listening on {address}"));
}

fn as_json(out: &mut Out, result: &impl Serialize) -> io::Result<()> {
    if io::stdout().is_terminal() {
        serde_json::to_writer_pretty(&mut *out, result)?;
    } else {
        serde_json::to_writer(&mut *out, result)?;
    }
    writeln!(out)
}

/// In the form that editors and CI logs turn into links.
pub fn findings(out: &mut Out, dir: &Path, findings: &[Finding]) -> io::Result<()> {
    findings.iter().try_for_each(|finding| {
        let Finding { file, line, severity, code, field, message, fix, .. } = finding;
        writeln!(out, "{}:{line}: {severity}[{code}]: {field}", dir.join(file).display())?;
        writeln!(out, "    {message}\n    {fix}")
    })
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn status(ok: bool) -> ExitCode {
    if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
