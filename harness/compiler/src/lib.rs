//! Checks a project and compiles it to a trace. It talks to no bridge and writes no file.
//!
//! [`compile`] gives a [`Scene`]: the objects to build, and the errors that left anything out.
//! [`Scene::findings`] adds the layout warnings, and [`Scene::operations`] makes the trace.

mod checks;
mod finding;
mod floors;
mod items;
mod object;
mod openings;
mod rooms;
mod scene;
mod shape;
mod sizes;
mod trace;
mod walls;

pub use finding::{AppliedRule, Code, Finding, Severity, Skipped, SubjectKind};
pub use items::Assets;
pub use object::{Body, Definition, Object, ObjectKind, SideOf};
pub use openings::DoorSwing;
pub use scene::{Scene, compile, rule_findings};
pub use sizes::{LENGTH_MAX_MM, LENGTH_MIN_MM};
pub use trace::{MARK_FINGERPRINT, MARK_SUBJECT, Plan, plan};
