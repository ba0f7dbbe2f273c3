//! The report as JUnit XML: a suite for each target and profile.

use sketchrig_junit::{Suite, Test, Verdict};

use super::{CaseReport, Report, Status};

impl Report {
    pub fn to_junit(&self) -> String {
        let mut suites = Vec::new();
        for target in &self.targets {
            let backend = target.backend.as_deref().unwrap_or("not stated");
            for (profile, _) in target.profiles() {
                let cases = target.cases.iter().filter(|case| case.profile == profile);
                suites.push(Suite {
                    name: format!("{}.{}", target.name, profile.name()),
                    properties: vec![("backend", backend.to_owned())],
                    tests: cases.map(|case| self.junit_test(case)).collect(),
                });
            }
        }
        sketchrig_junit::report("sketchrig conform", &suites)
    }

    /// JUnit has no warnings, so a failure that does not fail the run is a skip that says why.
    fn junit_test(&self, case: &CaseReport) -> Test {
        let verdict = match case.status {
            Status::Passed => Verdict::Passed,
            Status::Error => Verdict::Errored,
            _ if self.fails_the_run(case) => Verdict::Failed,
            _ => Verdict::Skipped,
        };
        let message = match &case.failure {
            Some(failure) => {
                format!("expected {}; observed {}", failure.expected, failure.observed)
            }
            None => case.reason.clone().unwrap_or_default(),
        };
        let lines =
            case.explanation().into_iter().map(|(label, text)| format!("{label}: {text}\n"));
        Test {
            name: case.id.clone(),
            seconds: case.seconds,
            verdict,
            message: format!("{}: {message}", case.status.label()),
            details: lines.collect(),
        }
    }
}
