//! `sketchrig conform`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use sketchrig_conformance::{
    Case, ExpectedFailures, Interrupt, Options, Report, Scenario, Status, Target, TargetReport,
    built_in_cases, filter_cases, load_cases,
};

use crate::signals::StopSignals;

mod targets;

pub use targets::TargetChoice;

const EXAMPLES: &str = "\
Examples:
  sketchrig conform                                        The whole suite, on the simulator
  sketchrig conform --target host --html report.html       Our extension, on the Ruby host
  sketchrig conform --target 127.0.0.1:9876                Live SketchUp; your model stays as it is
  sketchrig conform --target 127.0.0.1:9876 --scratch      Every case; the open model is erased
  sketchrig conform --filter FRAME-3                       The cases of one rule
  sketchrig conform scenarios/ --junit results.xml         Your own scenario files";

/// As a shell reports a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the conformance suite, or your own scenarios, against a bridge
    #[command(after_help = EXAMPLES)]
    Conform(Conform),
}

#[derive(clap::Args)]
pub struct Conform {
    /// Scenario files or folders to run instead of the built-in suite
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// sim, host or HOST:PORT; NAME=… names its column. Repeat it to compare bridges
    #[arg(long = "target", value_name = "TARGET", default_value = "sim")]
    targets: Vec<TargetChoice>,
    /// The model open at HOST:PORT is scratch: cases may erase it, and flood the bridge
    #[arg(long)]
    scratch: bool,
    /// Only the case, rule or profile of this name, else the cases whose id contains it
    #[arg(long = "filter", value_name = "TEXT")]
    filters: Vec<String>,
    /// Also run the cases that wait for the bridge's deadlines (about 80 s more)
    #[arg(long)]
    slow: bool,
    /// Fail on SHOULD rules too
    #[arg(long)]
    strict: bool,
    /// A file of the case ids that are known to fail, one a line
    #[arg(long, value_name = "FILE")]
    expected_failures: Option<PathBuf>,
    /// How long one case may take
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a report as one HTML page, with a picture of the model at each failure
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// List the cases, and run nothing
    #[arg(long)]
    list: bool,
    /// Print the JSON Schema of scenario files, and run nothing
    #[arg(long, exclusive = true)]
    schema: bool,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Conform(conform) = self;
        if conform.schema {
            print(&sketchrig_files::to_pretty_json(&Scenario::schema()));
            return Ok(ExitCode::SUCCESS);
        }
        let cases =
            if conform.paths.is_empty() { built_in_cases() } else { load_cases(&conform.paths) }?;
        let options = conform.options(&cases)?;
        let cases = filter_cases(cases, &conform.filters).map_err(|problem| anyhow!(problem))?;
        if conform.list {
            print(&listing(&cases, conform.json));
            return Ok(ExitCode::SUCCESS);
        }
        let report = conform.run_everywhere(&cases, &options)?;
        conform.publish(&report)?;
        Ok(if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Conform {
    fn options(&self, cases: &[Case]) -> anyhow::Result<Options> {
        let expected =
            self.expected_failures.as_ref().map(|file| ExpectedFailures::read(file, cases));
        Ok(Options {
            timeout: Duration::from_secs(self.timeout),
            slow: self.slow,
            pictures: self.html.is_some(),
            expected_failures: expected.transpose()?.unwrap_or_default(),
            ..Options::default()
        })
    }

    #[tokio::main(worker_threads = 1)]
    async fn run_everywhere(&self, cases: &[Case], options: &Options) -> anyhow::Result<Report> {
        tokio::spawn(watch_signals(StopSignals::catch()?, options.interrupt.clone()));
        let mut report = Report { targets: Vec::new(), strict: self.strict };
        for choice in &self.targets {
            report
                .targets
                .push(run_with_progress(cases, &choice.target(self.scratch), options).await?);
        }
        Ok(report)
    }

    fn publish(&self, report: &Report) -> anyhow::Result<()> {
        print(&if self.json {
            sketchrig_files::to_pretty_json(&report.to_json())
        } else {
            report.to_string()
        });
        self.junit.iter().try_for_each(|path| save(path, &report.to_junit()))?;
        self.html.iter().try_for_each(|path| save(path, &report.to_html()))
    }
}

async fn run_with_progress(
    cases: &[Case],
    target: &Target,
    options: &Options,
) -> anyhow::Result<TargetReport> {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} {wide_msg}")?;
    let bar =
        ProgressBar::new(cases.len() as u64).with_style(style).with_prefix(target.name.clone());
    let mut upcoming = cases.iter().skip(1);
    let report = sketchrig_conformance::run(cases, target, options, |case| {
        if matches!(case.status, Status::Failed | Status::ShouldFailed | Status::UnexpectedPass) {
            bar.println(format!("{} {}", case.status.label(), case.id));
        }
        bar.set_message(upcoming.next().map(|case| case.id.clone()).unwrap_or_default());
        bar.inc(1);
    })
    .await;
    bar.finish_and_clear();
    Ok(report?)
}

pub async fn watch_signals(mut signals: StopSignals, interrupt: Interrupt) {
    signals.next().await;
    interrupt.raise();
    eprintln!("stopping once the current case is cleaned up; interrupt again to quit at once");
    signals.next().await;
    std::process::exit(INTERRUPTED);
}

fn listing(cases: &[Case], as_json: bool) -> String {
    if as_json {
        let row = |case: &Case| {
            let profile = case.profile.unwrap_or_default();
            json!({"id": case.id, "title": case.title, "rule": case.rule, "profile": profile, "needs": case.all_needs()})
        };
        return sketchrig_files::to_pretty_json(
            &json!({"cases": cases.iter().map(row).collect::<Vec<_>>()}),
        );
    }
    let width = cases.iter().map(|case| case.id.len()).max().unwrap_or(0);
    let line = |case: &Case| {
        format!("{:width$}  {:9}  {}\n", case.id, case.rule.as_deref().unwrap_or(""), case.title)
    };
    cases.iter().map(line).collect()
}

pub fn save(path: &Path, content: &str) -> anyhow::Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
    }
    Ok(sketchrig_files::write_atomic(path, content)?)
}

/// A reader that has gone, such as `head`, is no reason to panic or to lose the report files.
fn print(text: &str) {
    std::io::stdout().write_all(text.as_bytes()).ok();
}
