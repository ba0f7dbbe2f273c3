//! Checks on values. Each refusal names the field and the amount.

use std::fmt::Display;

use nalgebra::Matrix4;
use sketchrig_geometry::{Flaw, validate_solid};
use sketchrig_model::{Id, Model};
use sketchrig_protocol::limits::COORDINATE_MM_MAX;
use sketchrig_protocol::{Bounds, Point, RpcError, SolidShape, TOLERANCE_MM};

type Checked<T = ()> = Result<T, RpcError>;

/// A transform that shrinks a direction this much has flattened it.
pub const SCALE_MIN: f64 = 1e-9;

pub fn size(field: &str, millimetres: f64) -> Checked<f64> {
    if millimetres > TOLERANCE_MM && millimetres <= COORDINATE_MM_MAX {
        return Ok(millimetres);
    }
    let allowed = format_args!("above {TOLERANCE_MM} and at most {COORDINATE_MM_MAX} mm");
    Err(RpcError::invalid(field, format_args!("is {millimetres} mm, but must be {allowed}")))
}

pub fn coordinate(field: &str, value: f64) -> Checked<f64> {
    if value.abs() <= COORDINATE_MM_MAX {
        return Ok(value);
    }
    let problem = format_args!("reaches {value}; keep within {COORDINATE_MM_MAX} of zero");
    Err(RpcError::invalid(field, problem))
}

pub fn point(field: &str, point: Point) -> Checked<Point> {
    point.iter().try_for_each(|value| coordinate(field, *value).map(drop)).map(|()| point)
}

/// That what an operation would make lies within the limit on coordinates. Rounding must not decide
/// for what lies right at the limit, so it may pass it by the tolerance.
pub fn reach(field: &str, bounds: Option<Bounds>) -> Checked {
    let mut ends = bounds.iter().flat_map(|bounds| [bounds.min, bounds.max]).flatten();
    let is_near = |end: f64| end.abs() <= COORDINATE_MM_MAX + TOLERANCE_MM;
    ends.find(|end| !is_near(*end)).map_or(Ok(()), |end| coordinate(field, end).map(drop))
}

pub fn bounds(field: &str, bounds: Bounds) -> Checked {
    point(field, bounds.min).and(point(field, bounds.max))?;
    let Some(axis) = (0..3).find(|axis| bounds.min[*axis] > bounds.max[*axis]) else {
        return Ok(());
    };
    let (name, excess) = (["X", "Y", "Z"][axis], bounds.min[axis] - bounds.max[axis]);
    let problem = format_args!("is inverted: min exceeds max by {excess} mm on {name}; swap them");
    Err(RpcError::invalid(field, problem))
}

pub fn within<T: PartialOrd + Display>(field: &str, value: T, least: T, most: T) -> Checked<T> {
    if value >= least && value <= most {
        return Ok(value);
    }
    Err(RpcError::invalid(field, format_args!("is {value}, but must be {least} to {most}")))
}

pub fn name(field: &str, name: Option<&str>) -> Checked {
    if name == Some("") { Err(RpcError::invalid(field, "must not be empty")) } else { Ok(()) }
}

/// The largest entry of the inverse says how far the most flattened direction was scaled.
pub fn invertible(field: &str, transform: &Matrix4<f64>) -> Checked {
    let inverse = transform.fixed_view::<3, 3>(0, 0).into_owned().try_inverse();
    let is_finite =
        |inverse: &nalgebra::Matrix3<f64>| inverse.iter().all(|entry| entry.is_finite());
    let least_scale = inverse.filter(is_finite).map_or(0.0, |inverse| 1.0 / inverse.amax());
    if least_scale > SCALE_MIN {
        return Ok(());
    }
    let problem = format_args!(
        "is singular: it scales a direction by {least_scale}, which flattens the geometry"
    );
    Err(RpcError::invalid(field, problem))
}

pub fn material(model: &mut Model, field: impl Display, name: &str) -> Checked<Id> {
    model.material_for(name).ok_or_else(|| {
        let problem = format_args!(
            "{name:?} is no material of this model; name one, or a colour such as wood or #b88648"
        );
        RpcError::invalid(field, problem)
    })
}

/// `prefix` is the path to the solid within the payload.
pub fn solid(prefix: &str, solid: &SolidShape) -> Checked {
    if let Some(angle) = solid.smooth_angle {
        within(&format!("{prefix}smooth_angle"), angle, 0.0, 180.0)?;
    }
    validate_solid(&solid.mesh).map_err(|it| flaw(prefix, it))
}

pub fn flaw(prefix: &str, flaw: Flaw) -> RpcError {
    RpcError::invalid(format_args!("{prefix}{}", flaw.field), flaw.message)
}

pub fn capacity(model: &Model, field: &str, extra: usize) -> Checked {
    model.check_capacity(extra).map_err(|limit| RpcError::invalid(field, limit))
}

/// Shared definitions can make a small model stand for an astronomical one.
pub fn walkable(model: &Model, definition: Id) -> Checked {
    const EXPANSION_MAX: usize = 10;
    let (count, max) =
        (model.summary(definition).expanded_count, model.entities_max * EXPANSION_MAX);
    if count <= max {
        return Ok(());
    }
    let problem =
        format_args!("its copies come to {count} faces, edges and groups, and the limit is {max}");
    Err(RpcError::invalid("entity_ids", problem))
}
