//! Moving, turning, scaling and copying, in world coordinates.

use nalgebra::{Matrix4, Rotation3, Unit};
use sketchrig_geometry::Vector;
use sketchrig_model::{Id, Model};
use sketchrig_protocol::{
    EntityRef, Point, Rotate, RpcError, Scale, ScaleFactor, Shift, Transform,
};

use super::subject::{self, Subject};
use super::{Results, create, validate};

type Moved = Result<Vec<Id>, RpcError>;

pub fn shift(model: &mut Model, shift: &Shift, results: &Results) -> Moved {
    let matrix = translation(validate::point("delta", shift.delta)?);
    apply_to_all(model, &shift.entity_ids, results, "delta", &matrix)
}

pub fn rotate(model: &mut Model, rotate: &Rotate, results: &Results) -> Moved {
    let center = validate::point("center", rotate.center)?;
    let axis = Vector::from(validate::point("axis", rotate.axis)?);
    if axis.norm() <= validate::SCALE_MIN {
        let problem = format_args!("has length {}, so it has no direction", axis.norm());
        return Err(RpcError::invalid("axis", problem));
    }
    let turn = rotation(axis, validate::coordinate("angle", rotate.angle)?);
    apply_to_all(model, &rotate.entity_ids, results, "center", &about(center, &turn))
}

pub fn scale(model: &mut Model, scale: &Scale, results: &Results) -> Moved {
    let center = validate::point("center", scale.center)?;
    let factors = match scale.scale {
        ScaleFactor::Uniform(factor) => [factor; 3],
        ScaleFactor::PerAxis(factors) => factors,
    };
    let matrix = about(center, &scaling("scale", factors)?);
    apply_to_all(model, &scale.entity_ids, results, "scale", &matrix)
}

pub fn by_matrix(model: &mut Model, transform: &Transform, results: &Results) -> Moved {
    for entry in transform.matrix {
        validate::coordinate("matrix", entry)?;
    }
    let last_row = [3, 7, 11, 15].map(|index| transform.matrix[index]);
    if last_row != [0.0, 0.0, 0.0, 1.0] {
        let problem = format_args!(
            "entries 3, 7, 11 and 15 are {last_row:?}, not [0, 0, 0, 1]; list it column by column"
        );
        return Err(RpcError::invalid("matrix", problem));
    }
    let matrix = Matrix4::from_column_slice(&transform.matrix);
    validate::invertible("matrix", &matrix)?;
    apply_to_all(model, &transform.entity_ids, results, "matrix", &matrix)
}

pub fn copy(model: &mut Model, shift: &Shift, results: &Results) -> Moved {
    let matrix = translation(validate::point("delta", shift.delta)?);
    let originals = subject::editable(model, &shift.entity_ids, results)?;
    validate::capacity(model, "entity_ids", originals.len())?;
    let copy_one = |original: Subject| {
        let id = model.copy_into(original.parent.definition, &[original.id])[0];
        // Faces can stay shared, since whatever edits them makes the group unique first.
        if model.is_group(id) && !model.children(original.placement.definition).is_empty() {
            create::make_unique(model, id)?;
        }
        apply(model, &Subject { id, ..original }, "delta", &matrix).map(|()| id)
    };
    originals.into_iter().map(copy_one).collect()
}

fn apply_to_all(
    model: &mut Model,
    references: &[EntityRef],
    results: &Results,
    field: &str,
    matrix: &Matrix4<f64>,
) -> Moved {
    let subjects = subject::editable(model, references, results)?;
    subjects.iter().map(|it| apply(model, it, field, matrix).map(|()| it.id)).collect()
}

/// Applies a transform of the world. `field` is blamed if the result is flat or out of range.
pub fn apply(
    model: &mut Model,
    subject: &Subject,
    field: &str,
    matrix: &Matrix4<f64>,
) -> Result<(), RpcError> {
    let parent = &subject.parent.to_world;
    let to_world = matrix * parent * model.instance(subject.id).transform;
    validate::invertible(field, &to_world)?;
    validate::reach(field, model.tight_bounds(subject.placement.definition, &to_world))?;
    let local = inverse(parent)? * to_world;
    model.edit_instance(subject.id, |instance| instance.transform = local);
    Ok(())
}

/// Only Ruby or a file can give an instance a singular transform.
pub fn inverse(to_world: &Matrix4<f64>) -> Result<Matrix4<f64>, RpcError> {
    let flattened = || RpcError::failed("the entity, or a group around it, is scaled flat");
    let linear =
        to_world.fixed_view::<3, 3>(0, 0).into_owned().try_inverse().ok_or_else(flattened)?;
    Ok(linear.to_homogeneous().append_translation(&-(linear * to_world.fixed_view::<3, 1>(0, 3))))
}

/// Whether it keeps every length.
pub fn is_rigid(transform: &Matrix4<f64>) -> bool {
    transform.fixed_view::<3, 3>(0, 0).is_orthogonal(1e-9)
}

pub fn translation(delta: Point) -> Matrix4<f64> {
    Matrix4::new_translation(&delta.into())
}

/// Quarter turns come out exact, so that flush faces stay flush.
pub fn rotation(axis: Vector, degrees: f64) -> Matrix4<f64> {
    let turn =
        Rotation3::from_axis_angle(&Unit::new_normalize(axis), (degrees % 360.0).to_radians());
    let snap =
        |entry: f64| if (entry - entry.round()).abs() < 1e-15 { entry.round() } else { entry };
    turn.to_homogeneous().map(snap)
}

pub fn scaling(field: &str, factors: Point) -> Result<Matrix4<f64>, RpcError> {
    let matrix = Matrix4::new_nonuniform_scaling(&validate::point(field, factors)?.into());
    validate::invertible(field, &matrix).map(|()| matrix)
}

pub fn about(center: Point, matrix: &Matrix4<f64>) -> Matrix4<f64> {
    translation(center) * matrix * translation(center.map(|value| -value))
}
