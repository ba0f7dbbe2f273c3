//! `boolean_operation`.

use sketchrig_model::{Id, Model};
use sketchrig_protocol::{Boolean, BooleanKind, Properties, RpcError, Warning};

use super::subject::{self, Subject};
use super::{Results, create, edit, query, soundness, validate};

/// SketchUp keeps no empty group, so one is erased.
pub fn unless_empty(model: &mut Model, result: Id) -> Option<Id> {
    if model.members(model.definition_of(result)).next().is_some() {
        return Some(result);
    }
    edit::erase(model, result);
    None
}

/// Returns the new group, which may be empty, and a warning if it is no sound solid.
pub fn combine(
    model: &mut Model,
    request: &Boolean,
    results: &Results,
) -> Result<(Id, Option<Warning>), RpcError> {
    validate::name("name", request.name.as_deref())?;
    let operand = |field, reference| {
        let operand = subject::single(model, field, reference, results)?;
        if request.delete_originals { operand.unlocked(model, field) } else { Ok(operand) }
    };
    let operands =
        [operand("target_id", &request.target_id)?, operand("tool_id", &request.tool_id)?];
    subject::check_apart(model, "tool_id", &operands)?;
    let [target, tool] = &operands;
    let (target, tool) = (solid(model, "target", target)?, solid(model, "tool", tool)?);
    let mesh =
        sketchrig_solids::boolean(request.operation, &target, &tool).map_err(RpcError::failed)?;
    let warning = soundness::check_result(mesh.clone())?;

    let name = request.name.clone().unwrap_or_else(|| default_name(request.operation).to_owned());
    let properties = Properties { name: Some(name), ..Properties::default() };
    let result = create::group_of(model, &mesh.into(), &properties)?;
    if request.delete_originals {
        operands.iter().for_each(|operand| edit::erase(model, operand.id));
    }
    Ok((result, warning))
}

fn solid(
    model: &Model,
    role: &str,
    operand: &Subject,
) -> Result<sketchrig_protocol::Mesh, RpcError> {
    if model.is_solid(operand.placement.definition) {
        return Ok(query::world_mesh(model, &operand.placement));
    }
    Err(RpcError::failed(format_args!(
        "the {role} {} is not a solid: it needs two faces on every edge, and no groups inside",
        model.entity_id(operand.id)
    )))
}

/// SketchUp's own names, as others have seen them.
fn default_name(kind: BooleanKind) -> &'static str {
    match kind {
        BooleanKind::Union => "Union",
        BooleanKind::Difference => "Difference",
        BooleanKind::Intersection => "Intersection",
    }
}
