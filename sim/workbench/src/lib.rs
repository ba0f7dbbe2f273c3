//! The bridge's operations and tools, run on a model with no wire and no Ruby host.

mod operations;
mod tools;
mod wire_ids;

pub use operations::{Workbench, run_trace, validate};
pub use sketchrig_model::{Id, Model};
pub use wire_ids::WireIds;
