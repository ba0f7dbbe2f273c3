//! `sketchrig ruby test`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sketchrig_files::FileError;
use sketchrig_host::{Host, Job, Output};

use crate::output::{self, Format};

/// Run TestUp or Minitest files on the host
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sketchrig ruby test tests/
  sketchrig ruby test --load src/my_extension.rb --junit report.xml tests/
  sketchrig ruby test --filter pushpull --sketchup-version 2022 tests/TC_Walls.rb")]
pub struct Test {
    #[command(flatten)]
    setup: super::Setup,
    /// Run only tests whose Class#name contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    /// Test files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Outcome {
    file: Option<String>,
    class: String,
    name: String,
    status: Status,
    message: Option<String>,
    backtrace: Vec<String>,
    seconds: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Passed,
    Failed,
    Errored,
    Skipped,
}

impl Test {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        self.format.guard(self.report())
    }

    fn report(&self) -> anyhow::Result<ExitCode> {
        let check = |path| {
            sketchrig_files::Output::check(path, sketchrig_conformance::Report::junit_kind())
        };
        let file = self.junit.as_ref().map(check).transpose()?;
        let mut outcomes = Vec::new();
        let ran = self.collect(&mut outcomes);
        // A run that broke off keeps its results, and must not pass for a whole one.
        if let Some(file) = file.filter(|_| !outcomes.is_empty()) {
            outcomes.extend(ran.as_ref().err().map(Outcome::broken_off));
            file.write_or_rescue(junit(&outcomes).to_string()?)?;
        }
        ran?;
        let count = |status| outcomes.iter().filter(|outcome| outcome.status == status).count();
        let (passed, skipped) = (count(Status::Passed), count(Status::Skipped));
        let failed = outcomes.len() - passed - skipped;
        let result = json!({
            "backend": "host", "passed": passed, "failed": failed, "skipped": skipped, "cases": outcomes,
        });
        self.format.print(&result, |out| {
            writeln!(out, "host: {passed} passed, {failed} failed, {skipped} skipped")
        })?;
        Ok(output::status(failed == 0))
    }

    /// Failures are printed as they come. What the tests print goes to standard error.
    fn collect(&self, outcomes: &mut Vec<Outcome>) -> anyhow::Result<()> {
        for path in &self.paths {
            path.metadata().map_err(|error| FileError::io(path, "read it", &error))?;
        }
        let mut launch = self.setup.launch()?;
        launch.jobs.push(Job::Tests { paths: self.paths.clone(), filter: self.filter.clone() });
        launch.stdout = Output::Stderr;
        let host = Host::start(&launch)?;
        let mut is_complete = false;
        for report in host.reports() {
            is_complete = report.is_null();
            if !is_complete {
                let outcome: Outcome = serde_json::from_value(report)?;
                if !self.format.json && matches!(outcome.status, Status::Failed | Status::Errored) {
                    let Outcome { class, name, .. } = &outcome;
                    // The run goes on for its report. Printing the summary tells of a bad stream.
                    let _ = output::print(|out| {
                        writeln!(out, "FAIL {class}#{name}\n{}\n", outcome.details("  "))
                    });
                }
                outcomes.push(outcome);
            }
        }
        let status = host.wait()?;
        match outcomes.last() {
            None if is_complete => bail!("no test was found; check the paths and the filter"),
            None => bail!("Ruby ended before any test had run ({status})"),
            Some(last) if !is_complete => {
                bail!("Ruby ended in the test after {}#{} ({status})", last.class, last.name)
            }
            Some(_) => Ok(()),
        }
    }
}

impl Outcome {
    fn broken_off(error: &anyhow::Error) -> Self {
        Self {
            file: None,
            class: "sketchrig".to_owned(),
            name: "the run ends".to_owned(),
            status: Status::Errored,
            message: Some(format!("{error:#}")),
            backtrace: Vec::new(),
            seconds: 0.0,
        }
    }

    fn details(&self, indent: &str) -> String {
        let lines = self.message.iter().flat_map(|message| message.lines());
        let lines = lines.chain(self.backtrace.iter().map(String::as_str));
        lines.map(|line| format!("{indent}{line}")).collect::<Vec<_>>().join("\n")
    }

    fn test_case(&self) -> TestCase {
        let mut status = match self.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Status::Errored => TestCaseStatus::non_success(NonSuccessKind::Error),
            Status::Skipped => TestCaseStatus::skipped(),
        };
        if let Some(message) = &self.message {
            status
                .set_message(message.lines().next().unwrap_or_default())
                .set_description(self.details(""));
        }
        let mut case = TestCase::new(&self.name, status);
        case.set_classname(&self.class)
            .set_time(Duration::try_from_secs_f64(self.seconds).unwrap_or_default());
        case
    }
}

fn junit(outcomes: &[Outcome]) -> Report {
    let mut report = Report::new("sketchrig ruby test (host)");
    for class in outcomes.chunk_by(|one, other| one.class == other.class) {
        let mut suite = TestSuite::new(&class[0].class);
        suite.add_test_cases(class.iter().map(Outcome::test_case));
        report.add_test_suite(suite);
    }
    report
}
