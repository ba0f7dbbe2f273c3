//! Refusing the values that no edit may have.

use sketchrig_protocol::TOLERANCE_MM;

use crate::error::{Outcome, invalid};
use crate::{Cause, Length, ProjectError};

pub(super) fn unknown(field: &str, what: &str, id: &str) -> ProjectError {
    Cause::UnknownId.at(field, format!("there is no {what} `{id}`"))
}

pub(crate) fn positive(Length(length): Length, field: &str) -> Outcome<f64> {
    if length > TOLERANCE_MM {
        return Ok(length);
    }
    Err(invalid(field, format!("must be above 0, not {length} mm")))
}

pub(crate) fn not_negative(Length(length): Length, field: &str) -> Outcome<f64> {
    if length >= 0.0 {
        return Ok(length);
    }
    Err(invalid(field, format!("must be 0 or more, not {length} mm")))
}

/// Catches metres typed as a bare number, which would be taken as millimetres.
pub(super) fn room_sized(length: Length, field: &str) -> Outcome<f64> {
    const LEAST_MM: f64 = 50.0;
    match positive(length, field)? {
        small if small < LEAST_MM => Err(invalid(
            field,
            format!("{small} mm is under {LEAST_MM} mm; for metres write \"{small}m\""),
        )),
        length => Ok(length),
    }
}
