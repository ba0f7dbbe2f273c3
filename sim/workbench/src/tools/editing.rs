//! Tools that change existing entities.

use serde_json::json;
use sketchrig_geometry::Vector;
use sketchrig_model::{Kind, Model, Registry};
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{Boolean, Bounds, RpcError};

use super::{Answer, listing};
use crate::WireIds;
use crate::operations::subject::Subject;
use crate::operations::transform::{self, about};
use crate::operations::{Results, boolean, edit, paint, validate};

pub fn delete_component(model: &mut Model, arguments: Arguments<'_>) -> Answer {
    let subject = editable(model, arguments)?;
    edit::erase(model, subject.id);
    Ok(json!({ "ok": true }))
}

pub fn transform_component(model: &mut Model, arguments: Arguments<'_>) -> Answer {
    let subject = editable(model, arguments)?;
    let point = |key| arguments.point(key)?.map(|it| validate::point(key, it)).transpose();
    let (position, rotation) = (point("position")?, point("rotation")?);
    let scaling =
        point("scale")?.map(|factors| transform::scaling("scale", factors)).transpose()?;
    let bounds =
        |model: &Model| subject.bounds(model).unwrap_or(Bounds { min: [0.0; 3], max: [0.0; 3] });

    if let Some(degrees) = rotation {
        let [x, y, z] = [0, 1, 2].map(|it| transform::rotation(Vector::ith(it, 1.0), degrees[it]));
        let matrix = about(bounds(model).center(), &(z * y * x));
        transform::apply(model, &subject, "rotation", &matrix)?;
    }
    if let Some(scaling) = scaling {
        transform::apply(model, &subject, "scale", &about(bounds(model).center(), &scaling))?;
    }
    if let Some(position) = position {
        let delta = Vector::from(position) - Vector::from(bounds(model).min);
        transform::apply(model, &subject, "position", &transform::translation(delta.into()))?;
    }
    Ok(listing::describe(model, subject.id))
}

pub fn set_material(model: &mut Model, arguments: Arguments<'_>) -> Answer {
    let is_drawn = |id: &_| matches!(model[*id].kind, Kind::Face(_) | Kind::Edge(_));
    let id = match model.find(arguments.id("id")?).filter(is_drawn) {
        Some(face_or_edge) => face_or_edge,
        None => editable(model, arguments)?.id,
    };
    let name = arguments.text("material")?;
    // Operations take #rrggbbaa too, but clients of this tool rely on its being refused.
    if name.starts_with('#') && name.len() != 7 && model.named(Registry::Materials, &name).is_none()
    {
        return Err(RpcError::invalid("material", format_args!("{name:?} is not #rrggbb")));
    }
    let material = validate::material(model, "material", &name)?;
    paint::paint(model, id, material)?;
    Ok(listing::describe(model, id))
}

pub fn boolean_operation(model: &mut Model, arguments: Arguments<'_>) -> Answer {
    let request = Boolean {
        operation: arguments.get("operation", None)?,
        target_id: arguments.id("target_id")?.into(),
        tool_id: arguments.id("tool_id")?.into(),
        delete_originals: arguments.get("delete_originals", Some(false))?,
        name: None,
    };
    let (result, warning) = boolean::combine(model, &request, &Results::default())?;
    let mut description = listing::describe(model, result);
    if let Some(warning) = warning {
        description["volume_mm3"] = json!(model.summary(model.definition_of(result)).volume);
        description["warnings"] = json!([warning]);
    }
    boolean::unless_empty(model, result);
    Ok(description)
}

pub fn create_layer(model: &mut Model, arguments: Arguments<'_>) -> Answer {
    let id = model.layer_for(&arguments.text("name")?);
    let layer = model.layer(id);
    Ok(json!({ "id": model.entity_id(id).0, "name": layer.name, "visible": layer.visible }))
}

fn editable(model: &Model, arguments: Arguments<'_>) -> Result<Subject, RpcError> {
    Subject::find(model, "id", arguments.id("id")?)?.unlocked(model, "id")
}
