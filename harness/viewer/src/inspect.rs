//! A preview as JSON, and as text for a terminal.

use serde_json::{Value, json};
use sketchrig_bundles::{Bundle, LiveSession, Step};
use sketchrig_files::FileError;

use crate::{Preview, head_of};

const RECENT_STEPS: usize = 10;
const COMMAND_CHARS_SHOWN: usize = 160;

impl Preview {
    /// With the top-level keys of `cli-hub previews inspect --json`.
    pub fn inspect(&self) -> Result<Value, FileError> {
        let session = match self {
            Self::Bundle(bundle) => return Ok(bundle_json(bundle)),
            Self::Session(session) => session,
        };
        let steps = session.steps()?;
        Ok(json!({
            "session_dir": session.dir().to_string_lossy(),
            "session": head_of(session)?,
            "current_bundle": current(session, &steps).as_ref().map(bundle_json),
            "trajectory": {"step_count": steps.len(), "steps": steps},
        }))
    }

    /// Lines that hold no control character, whatever the names and commands do.
    pub fn describe(&self) -> Result<Vec<String>, FileError> {
        let lines = match self {
            Self::Bundle(bundle) => bundle_lines(bundle),
            Self::Session(session) => session_lines(session)?,
        };
        Ok(lines.iter().map(|line| line.replace(char::is_control, " ")).collect())
    }
}

fn bundle_json(bundle: &Bundle) -> Value {
    json!({
        "bundle_dir": bundle.dir.to_string_lossy(),
        "manifest": bundle.manifest,
        "summary": bundle.summary,
        "artifact_count": bundle.manifest.artifacts.len(),
    })
}

fn current(session: &LiveSession, steps: &[Step]) -> Option<Bundle> {
    steps.iter().rev().find_map(|step| session.bundle_of(step))?.ok()
}

fn bundle_lines(Bundle { dir, manifest, summary }: &Bundle) -> Vec<String> {
    let mut lines = vec![
        summary.headline.clone(),
        field("bundle", dir.display()),
        field("recipe", format_args!("{} ({})", manifest.recipe, manifest.status)),
        field("created", &manifest.created_at),
        field("command", &manifest.generator.command),
        field("fingerprint", &manifest.source.project_fingerprint),
    ];
    lines.extend(summary.facts.iter().map(|(name, value)| match value {
        Value::String(text) => field(name, text),
        other => field(name, other),
    }));
    lines.extend(manifest.artifacts.iter().map(|artifact| {
        let (path, label) = (&artifact.path, &artifact.label);
        field(&artifact.role, format_args!("{path}: {label}, {} kB", artifact.bytes.div_ceil(1000)))
    }));
    lines.extend(summary.warnings.iter().map(|warning| field("warning", warning)));
    lines.extend(summary.next_actions.iter().map(|action| field("next", action)));
    lines
}

fn session_lines(session: &LiveSession) -> Result<Vec<String>, FileError> {
    let (head, steps) = (head_of(session)?, session.steps()?);
    let recent = &steps[steps.len().saturating_sub(RECENT_STEPS)..];
    let hidden = if recent.len() < steps.len() {
        format!("; the last {RECENT_STEPS} follow")
    } else {
        String::new()
    };
    let mut lines = vec![
        format!("{}: live session {} ({})", head.project_name, session.name(), head.status),
        field("session", session.dir().display()),
        field("steps", format_args!("{}{hidden}", steps.len())),
        String::new(),
    ];
    for step in recent {
        let Step { step_index, command_finished_at: time, command, .. } = step;
        let time = time.replacen('T', " ", 1);
        let more = if command.chars().count() > COMMAND_CHARS_SHOWN { "…" } else { "" };
        lines.push(format!(
            "{step_index:>6}  {time:.19} UTC  {command:.COMMAND_CHARS_SHOWN$}{more}"
        ));
        let remarks = [&step.backend, &step.changes, &step.note].into_iter().flatten();
        lines.push(format!("{:33}{}", "", remarks.cloned().collect::<Vec<_>>().join("; ")));
    }
    lines.push(String::new());
    lines.extend(current(session, &steps).iter().flat_map(bundle_lines));
    Ok(lines)
}

fn field(name: &str, value: impl std::fmt::Display) -> String {
    format!("  {:<16} {value}", name.replace('_', " "))
}
