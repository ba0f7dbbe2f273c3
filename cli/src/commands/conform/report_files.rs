//! The files that a run was asked to write.

use std::collections::HashSet;

use anyhow::ensure;
use sketchrig_conformance::Report;
use sketchrig_files::{FileKind, Output};

use super::Conform;

/// Gives `None` to leave the file as it is.
type Content = fn(&Report) -> Option<String>;

pub struct ReportFiles(Vec<(Output, Content)>);

impl ReportFiles {
    pub fn check(conform: &Conform, list_kind: FileKind) -> anyhow::Result<Self> {
        let offered: [(_, _, Content); 3] = [
            (&conform.junit, sketchrig_junit::file_kind(), |report| Some(report.to_junit())),
            (&conform.html, Report::html_kind(), |report| Some(report.to_html())),
            (&conform.write_expected_failures, list_kind, expected_failures),
        ];
        let (mut files, mut taken) = (Vec::new(), HashSet::new());
        for (path, kind, content) in offered {
            let Some(path) = path else { continue };
            files.push((Output::check(path, kind)?, content));
            let is_free = taken.insert(std::path::absolute(path)?);
            ensure!(is_free, "{} is named for two reports; give each its own", path.display());
        }
        Ok(Self(files))
    }

    /// Writes each file, whatever becomes of the others.
    pub fn save(&self, report: &Report) -> anyhow::Result<()> {
        let save = |(output, content): &(Output, Content)| {
            output.write_or_rescue(content(report)?).err().map(|error| error.to_string())
        };
        let errors: Vec<_> = self.0.iter().filter_map(save).collect();
        ensure!(errors.is_empty(), "{}", errors.join("\n"));
        Ok(())
    }
}

/// An interrupted run would shorten the list.
fn expected_failures(report: &Report) -> Option<String> {
    let is_whole = !report.targets.iter().any(|target| target.interrupted);
    is_whole.then(|| report.to_expected_failures())
}
