//! `boolean_operation`.

use sketchrig_drawing::{PlainSolid, Tool, add_boolean_result};
use sketchrig_model::{Finishes, Id, Model, Placement};
use sketchrig_protocol::{Boolean, BooleanKind, Mesh, Properties, RpcError, Warning};
use sketchrig_solids::boolean;

use super::subject::{self, Subject};
use super::{Results, create, edit, soundness, validate};
use crate::WireIds;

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
    let (result, mesh) = match rework(model, request, &operands) {
        Some(result) => (result, model.mesh(model.definition_of(result))),
        None => make_anew(model, request.operation, &operands)?,
    };
    let warning = soundness::check_result(mesh)?;
    let name = request.name.clone().unwrap_or_else(|| default_name(request.operation).to_owned());
    let properties = Properties { name: Some(name), ..Properties::default() };
    create::describe(model, result, &properties)?;
    if request.delete_originals {
        operands.iter().for_each(|operand| edit::erase(model, operand.id));
    }
    Ok((result, warning))
}

/// Makes the result of the target's own contents, if it is to be deleted and they can be kept.
fn rework(model: &mut Model, request: &Boolean, [target, tool]: &[Subject; 2]) -> Option<Id> {
    let Placement { definition, material, .. } = target.placement;
    let is_as_stored = model[target.id].parent == Some(Id::ROOT) && material.is_none();
    if !request.delete_originals
        || !is_as_stored
        || !PlainSolid::may_stand_in(model, target.id, request.operation)
    {
        return None;
    }
    let finishes = &mut Finishes::default();
    let mesh = &solid(model, "tool", tool, finishes).ok()?;
    model.check_capacity(create::entity_count(mesh)).ok()?;
    let tool = Tool { instance: tool.id, mesh, finishes };
    PlainSolid::of(model, definition)?.combine(model, request.operation, tool).ok()?;
    Some(model.add_instance(Id::ROOT, definition, target.placement.to_world))
}

fn make_anew(
    model: &mut Model,
    kind: BooleanKind,
    [target, tool]: &[Subject; 2],
) -> Result<(Id, Mesh), RpcError> {
    let mut finishes = Finishes::default();
    let target_mesh = solid(model, "target", target, &mut finishes)?;
    let tool_mesh = solid(model, "tool", tool, &mut finishes)?;
    let mesh = boolean(kind, &target_mesh, &tool_mesh).map_err(RpcError::failed)?;
    validate::capacity(model, "payload", create::entity_count(&mesh))?;
    Ok((add_boolean_result(model, Id::ROOT, &mesh, &finishes, [target.id, tool.id]), mesh))
}

fn solid(
    model: &Model,
    role: &str,
    operand: &Subject,
    finishes: &mut Finishes,
) -> Result<Mesh, RpcError> {
    if model.is_solid(operand.placement.definition) {
        let Placement { definition, to_world, material, .. } = operand.placement;
        return Ok(model.mesh_with_finishes(definition, &to_world, material, finishes));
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
