//! The cases that a bridge is known to fail, so that it can adopt the suite before it passes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::{Case, CaseReport, LoadError, Status};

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
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let id = line.split('#').next().unwrap_or_default().trim();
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
