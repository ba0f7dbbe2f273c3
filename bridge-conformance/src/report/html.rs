//! The report as one HTML page that needs no other file.

use std::collections::HashMap;

use minijinja::Environment;
use serde_json::{Value, json};

use super::{CaseReport, Report, Status, TargetReport};
use crate::Profile;

impl Report {
    /// What the page may replace: an earlier one, but no other HTML.
    pub fn html_kind() -> sketchrig_files::FileKind {
        sketchrig_files::FileKind::text("a conformance report", |text| {
            text.starts_with("<!doctype html>") && text.contains("<title>Sketchrig conformance")
        })
    }

    pub fn to_html(&self) -> String {
        let mut templates = Environment::new();
        let page = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "ok": self.succeeded(),
            "targets": self.targets.iter().map(target_card).collect::<Vec<_>>(),
            "profiles": Profile::ALL.map(|profile| self.profile_table(profile)),
        });
        // The name's ending turns on escaping.
        templates
            .add_template("page.html", include_str!("page.html"))
            .and_then(|()| {
                templates.get_template("page.html")?.render(minijinja::value::Serde(page))
            })
            .expect("the embedded template renders")
    }

    /// A row for each case, and in it a cell for each target.
    fn profile_table(&self, profile: Profile) -> Value {
        let mut rows: Vec<Vec<&CaseReport>> = Vec::new();
        let mut row_of: HashMap<&str, usize> = HashMap::new();
        for case in self.cases().filter(|case| case.profile == profile) {
            let index = *row_of.entry(&case.id).or_insert(rows.len());
            rows.resize(rows.len().max(index + 1), Vec::new());
            rows[index].push(case);
        }
        let counts = |target: &TargetReport| {
            target.profiles().find(|(other, _)| *other == profile).map(|(_, counts)| counts)
        };
        json!({
            "name": profile.name(),
            "counts": self.targets.iter().map(counts).collect::<Vec<_>>(),
            "rows": rows.iter().map(|cells| row(cells)).collect::<Vec<_>>(),
        })
    }
}

fn target_card(target: &TargetReport) -> Value {
    let mut card = json!(target);
    card["summary"] = json!(format!("{} in {:.1} s", target.counts(), target.seconds));
    card
}

fn row(cases: &[&CaseReport]) -> Value {
    json!({
        "id": cases[0].id,
        "title": cases[0].title,
        "rule": cases[0].rule,
        "finding": cases.iter().any(|case| is_finding(case)),
        "cells": cases.iter().map(|case| cell(case)).collect::<Vec<_>>(),
    })
}

fn cell(case: &CaseReport) -> Value {
    let failure = case.failure.as_ref();
    json!({
        "target": case.target,
        "status": case.status,
        "label": case.status.label().to_lowercase(),
        "reason": case.reason,
        "finding": is_finding(case),
        "explanation": case.explanation(),
        "transcript": failure.map(|failure| &failure.transcript),
        "picture": failure.and_then(|failure| failure.picture.as_ref()),
    })
}

fn is_finding(case: &CaseReport) -> bool {
    !matches!(case.status, Status::Passed | Status::Skipped)
}
