//! Runs conformance cases against any SketchUp bridge, and reports on them.
//!
//! A [`Scenario`] file holds [`Case`]s. [`run`] takes them to a [`Target`], which it knows only
//! by its address and by what its `hello` advertises, and returns that target's part of a
//! [`Report`]. A [`Recorder`] makes a scenario from real traffic, and [`fuzz`] makes one from a
//! difference between two bridges.

mod expected_failures;
mod fuzz;
mod record;
mod report;
mod rules;
mod run;
mod scenario;
mod scribe;
mod target;
mod transcript;
mod values;

pub use expected_failures::ExpectedFailures;
pub use fuzz::{Difference, FuzzOptions, FuzzReport, FuzzedTarget, Tally, fuzz};
pub use record::{RecordError, Recorder, Recording, Secrets};
pub use report::{CaseReport, Counts, Failure, Report, Status, TargetReport};
pub use rules::{Level, Rule};
pub use run::{Interrupt, Options, RunError, run};
pub use scenario::*;
pub use target::{External, LaunchError, Launcher, Running, Target};
pub use transcript::{Direction, Line, Transcript};
