//! Warnings: what can be built, but would be wrong to live in or is not what was meant.

mod access;
mod clearances;
mod doors;
mod items;
mod keys;
mod layout;
mod library;
mod rooms;
mod rules;
mod stale;
mod values;

use sketchrig_project::Project;

use crate::design::CompiledDesign;
use crate::finding::{Finding, locate};
use layout::Layout;

impl CompiledDesign<'_> {
    /// The errors, then the layout warnings, each in the order of the file.
    pub fn findings(&self) -> Vec<Finding> {
        let mut warnings = warnings(self);
        locate(&mut warnings, self.project);
        self.errors.iter().cloned().chain(warnings).collect()
    }
}

/// The warnings about the rules alone, which need nothing to be built.
pub fn rule_findings(project: &Project) -> Vec<Finding> {
    let mut findings = Vec::new();
    rules::check(project, &mut findings);
    locate(&mut findings, project);
    findings
}

fn warnings(design: &CompiledDesign) -> Vec<Finding> {
    let layout = Layout::new(design);
    let mut findings = Vec::new();
    items::check(&layout, &mut findings);
    clearances::check(&layout, &mut findings);
    doors::check(&layout, &mut findings);
    rooms::check(&layout, &mut findings);
    access::check(design, &mut findings);
    stale::check(design, &mut findings);
    values::check(design, &mut findings);
    for check in [keys::check, rules::check, library::check] {
        check(design.project, &mut findings);
    }
    findings
}
