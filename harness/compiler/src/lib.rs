//! Checks a project and compiles it to a trace. It talks to no bridge and writes no file.
//!
//! [`compile`] gives a [`CompiledDesign`]: the objects to build, and the errors that left anything out.
//! [`CompiledDesign::findings`] adds the layout warnings, and [`CompiledDesign::operations`] makes the trace.

mod checks;
mod design;
mod finding;
mod floors;
mod items;
mod object;
mod openings;
mod rooms;
mod shape;
mod sizes;
mod trace;
mod walls;

pub use checks::rule_findings;
pub use design::{CompiledDesign, compile};
pub use finding::{AppliedRule, Code, Finding, Severity, Skipped, SubjectKind};
pub use items::Assets;
pub use object::{Body, Definition, Object, ObjectKind, SideOf};
pub use openings::DoorSwing;
pub use sizes::{LENGTH_MAX_MM, LENGTH_MIN_MM};
pub use trace::{MARK_FINGERPRINT, MARK_SUBJECT, Plan, plan};
