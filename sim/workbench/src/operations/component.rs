//! `place_component`.

use nalgebra::Matrix4;
use sketchrig_geometry::Vector;
use sketchrig_model::{Attribute, Id, Model};
use sketchrig_protocol::{
    ComponentShape, Creation, Dimensions, MARK_DICTIONARY, PlacementInfo, RpcError, TOLERANCE_MM,
};

use super::{Results, create, subject, transform, validate};

/// On a definition, in the mark's dictionary: it stands in for an asset, and why.
pub const FALLBACK_REASON: &str = "fallback_reason";

pub fn place(
    model: &mut Model,
    component: &Creation<ComponentShape>,
    results: &Results,
) -> Result<(Id, PlacementInfo), RpcError> {
    let shape = &component.shape;
    validate::name("component_id", Some(&shape.component_id))?;
    validate::name("skp_path", shape.skp_path.as_deref())?;
    let Dimensions { width, depth, height } = shape.dimensions;
    let size = Vector::new(
        validate::size("dimensions.width", width)?,
        validate::size("dimensions.depth", depth)?,
        validate::size("dimensions.height", height)?,
    );
    let position = Vector::from(validate::point("position", shape.position)?);
    let turn = transform::rotation(Vector::z(), validate::coordinate("rotation", shape.rotation)?);

    let definition = definition(model, shape, results)?;
    let to_world = Matrix4::new_translation(&position) * turn * fit(model, definition, size);
    validate::invertible("dimensions", &to_world)?;
    validate::reach("dimensions", model.tight_bounds(definition, &to_world))?;
    validate::capacity(model, "payload", 1)?;
    let instance = model.add_instance(Id::ROOT, definition, to_world);
    create::describe(model, instance, &component.properties)?;

    let reason = model[definition].attributes.text(MARK_DICTIONARY, FALLBACK_REASON);
    let placement = PlacementInfo {
        definition_name: model.definition_name(definition),
        fallback_used: reason.is_some(),
        fallback_reason: reason.map(str::to_owned),
    };
    Ok((instance, placement))
}

fn definition(
    model: &mut Model,
    shape: &ComponentShape,
    results: &Results,
) -> Result<Id, RpcError> {
    if let Some(reference) = &shape.definition_of {
        let earlier = subject::single(model, "definition_of", reference, results)?;
        if model.is_group(earlier.id) {
            return Err(RpcError::invalid("definition_of", "is a group, not a component instance"));
        }
        return Ok(earlier.placement.definition);
    }
    let (field, reason) = match shape.skp_path {
        Some(_) => ("skp_path", "the simulator cannot load .skp files"),
        None => ("procedural_fallback", "no skp_path was given"),
    };
    if shape.procedural_fallback.is_empty() {
        return Err(RpcError::invalid(field, format_args!("{reason}; give a procedural_fallback")));
    }
    let definition = model.add_definition(&shape.component_id);
    model.edit(definition, |entity| {
        entity.attributes.set(MARK_DICTIONARY, FALLBACK_REASON, Attribute::Text(reason.to_owned()));
    });
    for (index, part) in shape.procedural_fallback.iter().enumerate() {
        let prefix = format!("procedural_fallback[{index}].");
        validate::solid(&prefix, part)?;
        let group = model.add_group(definition);
        create::fill(model, model.definition_of(group), &prefix, part)?;
    }
    Ok(definition)
}

/// Scales a definition's box to `size`, with the centre of its underside at the origin.
fn fit(model: &Model, definition: Id, size: Vector) -> Matrix4<f64> {
    let Some(bounds) = model.tight_bounds(definition, &Matrix4::identity()) else {
        return Matrix4::identity();
    };
    let [x, y, _] = bounds.center();
    // A flat asset, such as a rug, stays flat.
    let factor = |wanted: f64, own: f64| if own > TOLERANCE_MM { wanted / own } else { 1.0 };
    Matrix4::new_nonuniform_scaling(&size.zip_map(&Vector::from(bounds.size()), factor))
        * Matrix4::new_translation(&-Vector::new(x, y, bounds.min[2]))
}
