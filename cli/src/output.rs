//! Handing over a result: printed for people or as JSON, or saved in a file.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::json;
use sketchrig_compiler::Finding;
use sketchrig_preview::PreviewError;
use sketchrig_replay::ReplayError;

pub type Out = BufWriter<StdoutLock<'static>>;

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
            let blocker = error.downcast_ref::<ReplayError>().and_then(ReplayError::blocker);
            let blocker = blocker.or_else(|| error.downcast_ref::<PreviewError>()?.blocker());
            let error = json!({"message": format!("{error:#}"), "blocker": blocker});
            self.print(&json!({"ok": false, "status": "error", "error": error}), |_| Ok(()))?;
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

/// Makes the file's folder too.
pub fn save(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    make_folder_of(path)?;
    Ok(sketchrig_files::write_atomic(path, content)?)
}

/// Found out before a run, a bad path costs nothing; afterwards it would cost the run.
pub fn check_savable(path: &Path) -> anyhow::Result<()> {
    ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
    make_folder_of(path)?;
    Ok(sketchrig_files::Staged::new(path, b"").map(drop)?)
}

fn make_folder_of(path: &Path) -> anyhow::Result<()> {
    let Some(folder) = path.parent() else { return Ok(()) };
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn status(ok: bool) -> ExitCode {
    if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
