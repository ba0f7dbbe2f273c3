//! Flaws of tools, operations and traces.

use rstest::rstest;

use super::*;
use crate::proxy::Backdoor;
use crate::proxy::Flaw::{Answer, Reply, Request};

#[rstest]
#[case::takes_millimetres_for_inches("create/cube", Request(|r| alter(r, "create_component", "dimensions", |d| scaled(d, 25.4))))]
#[case::reports_inches("list/row", Reply(|_, r| in_tool_result(r, "/bbox_mm", |b| scaled(b, 1.0 / 25.4))))]
#[case::subtracts_in_reverse("boolean/difference", Request(swap_operands))]
#[case::consumes_operands("boolean/operands-survive", Request(|r| set(r, "boolean_operation", "delete_originals", json!(true))))]
#[case::takes_degrees_for_radians("transform/oblique-turn", Request(|r| alter(r, "transform_component", "rotation", |a| scaled(a, 57.29578))))]
#[case::turns_left_handed("transform/right-handed", Request(|r| alter(r, "transform_component", "rotation", |a| scaled(a, -1.0))))]
#[case::ignores_segments("create/prism-starts-on-x", Request(|r| forget(arguments(r, "create_component"), "segments")))]
#[case::takes_null_for_absent("arguments/null-for-optional", Request(|r| alter(r, "create_component", "position", |_| json!([0, 0, 0]))))]
#[case::reads_ids_loosely("ids/digits-then-letters", Request(|r| alter(r, "delete_component", "id", |id| json!(id.as_str().unwrap().trim_end_matches('x')))))]
#[case::gives_ids_as_text("ids/integers-out", Reply(|_, r| in_tool_result(r, "/id", |id| json!(id.to_string()))))]
#[case::ignores_the_offset("list/pages-join-up", Request(|r| forget(arguments(r, "find_components"), "offset")))]
#[case::leaks_the_empty_box("info/empty-model-has-no-box", Reply(|_, r| in_tool_result(r, "/bounding_box_mm", |_| json!({"min": [1e30, 1e30, 1e30]}))))]
#[case::only_queues_the_undo("undo/before-the-next-request", Answer(|r, _| calls(r, "undo").then(|| tool_result(json!({"ok": true})))))]
#[case::undoes_two_steps("undo/create", Answer(undo_twice))]
#[case::only_says_it_deleted("delete/removes-it", Answer(|r, _| calls(r, "delete_component").then(|| tool_result(json!({"ok": true})))))]
#[case::keeps_the_screenshots_camera("screenshot/restores-the-view", Request(|r| set(r, "get_viewport_screenshot", "restore_view", json!(false))))]
#[case::names_a_file_it_never_wrote("export/stl", Answer(|r, _| calls(r, "export").then(|| tool_result(json!({"path": "no/such.stl"})))))]
#[case::chamfers_undersize("chamfer/one-edge", Request(|r| alter(r, "chamfer_edges", "distance", |d| json!(d.as_f64().unwrap() - 0.0898))))]
#[case::cuts_shallow_joints("tenon/sizes", Request(|r| alter(r, "create_mortise_tenon", "depth", |d| scaled(d, 0.5))))]
fn a_broken_tool_is_caught(#[case] id: &str, #[case] flaw: Flaw) {
    assert_caught(id, flaw, &patient());
}

#[rstest]
#[case::reports_the_boxs_volume("op/volume-is-not-the-boxes", Reply(report_box_volume))]
#[case::reports_the_scene_in_inches("scene/counts-and-box", Reply(|_, r| at(r, "/result/scene_info/bounding_box", |b| scaled(b, 1.0 / 25.4))))]
#[case::has_one_revision("revision/rises-with-each-edit", Reply(|_, r| at(r, "/result/model_revision", |_| json!(1))))]
#[case::loses_the_operation_id("op/error-data", Reply(|_, r| at(r, "/error/data/operation_id", |_| Value::Null)))]
#[case::ignores_unknown_fields("op/field-unknown", Request(|r| forget(arguments(r, "create_box"), "nmae")))]
#[case::guesses_the_alignment("valid/wall-without-alignment", Request(|r| set(r, "create_wall", "alignment", json!("center"))))]
#[case::swaps_the_walls_sides("wall/inner-is-on-the-left", Request(|r| alter(r, "create_wall", "alignment", |_| json!("outer"))))]
#[case::turns_ground_faces_down("face/on-the-ground-faces-up", Request(|r| alter(r, "create_face", "vertices", reversed)))]
#[case::fills_holes("face/holes-of-either-winding", Request(|r| forget(arguments(r, "create_face"), "holes")))]
#[case::takes_sizes_unsigned("valid/size-negative", Request(|r| alter(r, "create_box", "width", |w| json!(w.as_f64().unwrap().abs()))))]
#[case::translates_in_inches("matrix/column-major-in-millimetres", Request(|r| at(r, "/params/payload/matrix/12", |x| scaled(x, 25.4))))]
#[case::turns_components_clockwise("place/turns-anticlockwise", Request(|r| alter(r, "place_component", "rotation", |a| scaled(a, -1.0))))]
#[case::cleans_manual_geometry("cleanup/spares-what-is-unmarked", Request(clean_everything))]
#[case::leaves_the_tag_of_a_failure("rollback/no-tag-left", Answer(make_the_tag_first))]
#[case::deletes_as_far_as_it_gets("rollback/delete-is-all-or-nothing", Answer(delete_one_by_one))]
#[case::does_not_roll_back("trace/failure-takes-back-creations", Answer(run_one_by_one))]
#[case::makes_a_step_per_operation("trace/one-undo-step", Answer(split_after_the_first))]
#[case::runs_traces_backwards("trace/runs-in-order", Request(|r| at(r, "/params/operations", reversed)))]
#[case::ignores_the_revision("guard/stale-revision", Request(|r| forget(r.get_mut("params"), "expected_revision")))]
#[case::ignores_the_idempotency_key("idempotent/sent-twice", Request(|r| forget(r.get_mut("params"), "idempotency_key")))]
#[case::hides_the_blocker("no-model/tools-are-blocked", Reply(|_, r| forget(r.pointer_mut("/error/data"), "blocker")))]
#[case::hides_a_failed_rollback("rollback/fails", Reply(|_, r| at(r, "/error/data/rollback_status", |_| json!("completed"))))]
#[case::loses_ownership_marks("again/changes-nothing", Request(drop_marks))]
fn a_broken_operation_is_caught(#[case] id: &str, #[case] flaw: Flaw) {
    assert_caught(id, flaw, &patient());
}

fn reversed(list: &Value) -> Value {
    list.as_array().unwrap().iter().rev().cloned().collect()
}

fn swap_operands(request: &mut Value) {
    if let Some(operands) = arguments(request, "boolean_operation") {
        (operands["target_id"], operands["tool_id"]) =
            (operands["tool_id"].take(), operands["target_id"].take());
    }
}

fn undo_twice(request: &Value, bridge: &Backdoor) -> Option<Value> {
    if calls(request, "undo") {
        bridge.forward(request);
    }
    None
}

fn report_box_volume(_: &Value, reply: &mut Value) {
    let bounds = reply["result"]["spatial_delta"]["bounding_box"].clone();
    if let Ok(bounds) = serde_json::from_value::<sketchrig_protocol::Bounds>(bounds) {
        reply["result"]["spatial_delta"]["volume_mm3"] =
            json!(bounds.size().iter().product::<f64>());
    }
}

fn clean_everything(request: &mut Value) {
    if let Some(payload) = arguments(request, "cleanup_model") {
        *payload = json!({"all_entities": true});
    }
}

fn make_the_tag_first(request: &Value, bridge: &Backdoor) -> Option<Value> {
    let name = request["params"]["payload"].get("layer")?;
    bridge.call("tools/call", &json!({"name": "create_layer", "arguments": {"name": name}}));
    None
}

fn delete_one_by_one(request: &Value, bridge: &Backdoor) -> Option<Value> {
    let ids = request["params"]["payload"]["entity_ids"]
        .as_array()
        .filter(|_| calls(request, "delete_entity"))?;
    let mut replies =
        ids.iter().map(|id| bridge.operation("delete_entity", json!({"entity_ids": [id]})));
    replies.find(|reply| reply.get("error").is_some())
}

fn run_one_by_one(request: &Value, bridge: &Backdoor) -> Option<Value> {
    request["params"]["operations"].as_array()?.iter().enumerate().find_map(|(index, operation)| {
        let mut reply = bridge.call("execute_operation", operation);
        *reply
            .pointer_mut("/error/data")?
            .as_object_mut()?
            .entry("operation_index")
            .or_insert(Value::Null) = json!(index);
        Some(reply)
    })
}

/// Commits a slice of its own before the trace proper.
fn split_after_the_first(request: &Value, bridge: &Backdoor) -> Option<Value> {
    bridge.call("execute_operation", request["params"]["operations"].get(0)?);
    None
}

fn drop_marks(request: &mut Value) {
    let operations = request.pointer_mut("/params/operations").and_then(Value::as_array_mut);
    operations
        .into_iter()
        .flatten()
        .for_each(|operation| forget(operation.get_mut("payload"), "attributes"));
}
