//! What the tools' arguments have in common.

use sketchrig_protocol::limits::COORDINATE_MM_MAX;
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{EntityId, RpcError, TOLERANCE_MM};

/// An entity, and the argument that names it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Input {
    pub key: &'static str,
    pub id: EntityId,
}

/// A length that SketchUp can tell from zero.
pub(crate) fn length(
    arguments: Arguments<'_>,
    key: &str,
    default: Option<f64>,
) -> Result<f64, RpcError> {
    let length = arguments.positive(key, default)?;
    if length > TOLERANCE_MM && length <= COORDINATE_MM_MAX {
        return Ok(length);
    }
    let allowed = format_args!("above {TOLERANCE_MM} and at most {COORDINATE_MM_MAX} mm");
    Err(RpcError::invalid(key, format_args!("is {length} mm, but must be {allowed}")))
}
