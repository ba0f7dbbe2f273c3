//! The cases that a bridge is known to fail, so that it can adopt the suite before it passes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sketchrig_files::FileKind;
use sketchrig_scenario::{Case, LoadError};

use crate::{CaseReport, Status};

#[derive(Debug, Clone, Default)]
pub struct ExpectedFailures {
    path: PathBuf,
    ids: BTreeSet<String>,
}

impl ExpectedFailures {
    /// Reads one case id a line; `#` starts a comment. Each id must be one of `cases`.
    pub fn read(path: &Path, cases: &[Case]) -> Result<Self, LoadError> {
        let mut ids = BTreeSet::new();
        let text = sketchrig_files::read_text(path)?;
        for (line, number) in lines(&text).zip(1..) {
            let id = id_in(line);
            if id.is_empty() {
                continue;
            }
            if !cases.iter().any(|case| case.id == id) {
                let problem = format!(
                    "line {number}: no case has the id {id}; see `sketchrig conform --list`"
                );
                return Err(LoadError::Invalid { path: path.into(), problem });
            }
            ids.insert(id.to_owned());
        }
        Ok(Self { path: path.into(), ids })
    }

    /// What a new list may replace: one that we wrote, or one that names any of `cases`.
    pub fn file_kind(cases: &[Case]) -> FileKind {
        let known: BTreeSet<String> = cases.iter().map(|case| case.id.clone()).collect();
        FileKind::text("a list of expected failures", move |text| {
            let entries = || lines(text).filter(|line| !id_in(line).is_empty());
            let is_as_written = |line: &str| line.starts_with(&format!("{}  #", id_in(line)));
            entries().all(|line| !id_in(line).contains(char::is_whitespace))
                && (entries().all(is_as_written) || entries().any(|it| known.contains(id_in(it))))
        })
    }

    pub(crate) fn reconsider(&self, case: &mut CaseReport) {
        match case.status {
            _ if !self.ids.contains(&case.id) => {}
            Status::Failed | Status::ShouldFailed => case.status = Status::ExpectedFailure,
            Status::Passed => {
                case.status = Status::UnexpectedPass;
                case.reason =
                    Some(format!("it passes now; remove it from {}", self.path.display()));
            }
            _ => {}
        }
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn id_in(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}
