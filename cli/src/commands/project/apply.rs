use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use sketchrig_apply::{ApplyOptions, ApplyReport, ApplyStatus, Clean, Stage};
use sketchrig_project::Project;

use crate::address::BridgeArgs;
use crate::commands::preview::ApplyStep;
use crate::output::{self, Format, Out};

pub const EXAMPLES: &str = "\
Examples:
  sketchrig apply my-flat                    Build it in SketchUp, or update what has changed
  sketchrig apply my-flat --sim              The same on a simulator that is then thrown away
  sketchrig apply my-flat --dry-run          Say what would change
  sketchrig apply my-flat --clean conflicts  Discard the hand edits that are in the way
  sketchrig apply my-flat --clean managed    Rebuild all of it, hand-edited objects too";

#[derive(clap::Args)]
pub struct Apply {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Build what has no errors, and list what is left out
    #[arg(long)]
    allow_partial: bool,
    /// Refuse the run for warnings too
    #[arg(long)]
    strict: bool,
    /// Rebuild these, and discard what was done to them by hand
    #[arg(long, value_enum, ignore_case = true, value_name = "SCOPE")]
    clean: Option<Scope>,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    bridge: BridgeArgs,
    #[command(flatten)]
    pub format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scope {
    /// Only the objects whose hand edits are in the way
    Conflicts,
    /// Everything that this project has built
    Managed,
    /// Everything in the model, hand-made geometry included
    All,
}

impl Apply {
    #[tokio::main(flavor = "current_thread")]
    pub async fn run(&self) -> anyhow::Result<ExitCode> {
        let project = Project::open(&self.dir)?;
        let target = self.bridge.target()?;
        let clean = self.clean.map(|scope| match scope {
            Scope::Conflicts => Clean::Conflicts,
            Scope::Managed => Clean::Managed,
            Scope::All => Clean::All,
        });
        let Self { allow_partial, strict, dry_run, .. } = *self;
        let options =
            ApplyOptions { allow_partial, strict, clean, dry_run, temporary: self.bridge.sim };
        let bridge = Some(&target.client).filter(|_| !self.bridge.sim);
        let step = if dry_run { None } else { ApplyStep::begin(&self.dir, bridge).await };
        let report = sketchrig_apply::apply(&project, &target.client, options, show).await?;
        let printed = self.format.print(&report, |out| self.describe(out, &report));
        if let Some(step) = step {
            step.finish(&report).await;
        }
        printed?;
        Ok(output::status(report.status.is_ok()))
    }

    fn describe(&self, out: &mut Out, report: &ApplyReport) -> io::Result<()> {
        output::findings(out, &self.dir, &report.findings)?;
        if report.status == ApplyStatus::DryRun {
            report.deleted_subjects.iter().try_for_each(|it| writeln!(out, "- {it}"))?;
            report.created_subjects.iter().try_for_each(|it| writeln!(out, "+ {it}"))?;
        }
        let hand_work = [
            ("left as it is", &report.hand_edited),
            ("in the way", &report.conflicts),
            ("not in the way", &report.clean_would_also_discard),
            (
                if report.status == ApplyStatus::DryRun { "to go" } else { "gone" },
                &report.discarded,
            ),
        ];
        for (fate, edits) in hand_work {
            edits.iter().try_for_each(|edit| writeln!(out, "{fate}: {edit}"))?;
        }
        let simple = report.placements.iter().filter(|placed| placed.fallback_used).count();
        if !report.placements.is_empty() {
            let assets = report.placements.len() - simple;
            writeln!(out, "items: {assets} from .skp files, {simple} as simple shapes")?;
        }
        match report.backend {
            Some(backend) => writeln!(out, "{backend}: {}", report.message)?,
            None => writeln!(out, "{}", report.message)?,
        }
        next_step(report).map_or(Ok(()), |step| writeln!(out, "{step}"))
    }
}

fn show(stage: Stage) -> ControlFlow<()> {
    if io::stderr().is_terminal() {
        output::note!("[{}/{}] {stage}", stage.number() + 1, Stage::COUNT);
    }
    ControlFlow::Continue(())
}

fn next_step(report: &ApplyReport) -> Option<&'static str> {
    match report.status {
        ApplyStatus::NotExecuted if !report.conflicts.is_empty() => Some(
            "Undo what is in the way, or pass --clean conflicts to discard that and nothing else.",
        ),
        ApplyStatus::NotExecuted if report.skipped_count > 0 => {
            Some("Mend the errors, or pass --allow-partial to build the rest.")
        }
        _ => None,
    }
}
