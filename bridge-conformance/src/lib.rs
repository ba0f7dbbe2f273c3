//! Runs conformance cases against any SketchUp bridge, and reports on them.
//!
//! A [`Scenario`] file holds [`Case`]s. [`run`] takes them to a [`Target`], which it knows only
//! by its address and by what its `hello` advertises, and returns that target's part of a
//! [`Report`].

mod expected_failures;
mod report;
mod rules;
mod run;
mod scenario;
mod target;
mod transcript;
mod values;

pub use expected_failures::ExpectedFailures;
pub use report::{CaseReport, Counts, Failure, Report, Status, TargetReport};
pub use rules::{Level, Rule};
pub use run::{Interrupt, Options, RunError, run};
pub use scenario::*;
pub use target::{External, LaunchError, Launcher, Running, Target};
pub use transcript::{Direction, Line, Transcript};
