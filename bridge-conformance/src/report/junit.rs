//! The report as JUnit XML: a suite for each target and profile.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use sketchrig_files::FileKind;

use super::{CaseReport, Report, Status};

impl Report {
    /// What a JUnit report may replace: one by any program.
    pub fn junit_kind() -> FileKind {
        FileKind::text("a JUnit report", |text| {
            let root = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
            text.trim_start().starts_with('<') && root.is_some_and(|it| it.starts_with("testsuite"))
        })
    }

    pub fn to_junit(&self) -> String {
        let mut report = quick_junit::Report::new("sketchrig conform");
        for target in &self.targets {
            for (profile, _) in target.profiles() {
                let name = format!("{}.{}", target.name, profile.name());
                let cases = target.cases.iter().filter(|case| case.profile == profile);
                let mut suite = TestSuite::new(name.as_str());
                suite.add_property(("backend", target.backend.as_deref().unwrap_or("not stated")));
                suite.add_test_cases(cases.map(|case| self.test_case(case, &name)));
                report.add_test_suite(suite);
            }
        }
        report.to_string().expect("writing XML to memory cannot fail")
    }

    fn test_case(&self, case: &CaseReport, suite: &str) -> TestCase {
        let mut test = TestCase::new(case.id.as_str(), self.test_status(case));
        test.set_classname(suite).set_time(Duration::from_secs_f64(case.seconds));
        test
    }

    /// JUnit has no warnings, so a failure that does not fail the run is a skip that says why.
    fn test_status(&self, case: &CaseReport) -> TestCaseStatus {
        let mut status = match case.status {
            Status::Passed => return TestCaseStatus::success(),
            Status::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
            _ if self.fails_the_run(case) => TestCaseStatus::non_success(NonSuccessKind::Failure),
            _ => TestCaseStatus::skipped(),
        };
        let message = match &case.failure {
            Some(failure) => {
                format!("expected {}; observed {}", failure.expected, failure.observed)
            }
            None => case.reason.clone().unwrap_or_default(),
        };
        let lines =
            case.explanation().into_iter().map(|(label, text)| format!("{label}: {text}\n"));
        status.set_message(format!("{}: {message}", case.status.label()));
        status.set_description(lines.collect::<String>());
        status
    }
}
