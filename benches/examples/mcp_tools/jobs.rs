//! The calls that are timed, in an order in which each has work to do.

use serde_json::{Value, json};

use crate::agent::Agent;

pub fn project(agent: &mut Agent, rooms: usize) {
    agent.time("init_project", json!({}));
    agent.time("edit_project, all rooms", json!({"edits": hotel(rooms)}));
    agent.time("get_edit_fields", json!({}));
    agent.time("search_components", json!({"query": "double bed"}));
    let piano = json!({
        "component_id": "piano", "name": "Piano", "category": "furniture",
        "width": 1500, "depth": 600, "height": 1300,
    });
    agent.time("register_project_component", piano);
    let rule = json!({"rule_set": "bedroom", "clearances": {"bed_front_clearance": 700}});
    agent.time("set_design_rules", rule);
    agent.time("get_design_rules", json!({}));
    agent.time("capture_preview, rehearsed", json!({"source": "sim"}));
    agent.time("execute_project_model, all rooms", json!({}));
    agent.time("execute_project_model, no change", json!({}));
    revisions(agent);
    previews(agent);
    live_session(agent);
}

fn revisions(agent: &mut Agent) {
    agent.time("save_project_version", json!({"version_tag": "first"}));
    agent.time("edit_project, one move", nudge());
    agent.time("get_project_state", json!({}));
    agent.time("validate_design_project", json!({}));
    agent.time("plan_project_execution", json!({}));
    agent.time("diff_preview, forecast", json!({"apply": true}));
    agent.time("execute_project_model, one move", json!({}));
    agent.time("list_project_versions", json!({}));
    agent.time("compare_project_versions", json!({"base_version": "first"}));
    agent.time("restore_project_version", json!({"version_tag": "first"}));
    agent.prepare("execute_project_model", json!({}));
}

fn previews(agent: &mut Agent) {
    agent.time("list_preview_recipes", json!({}));
    agent.time("capture_preview, floor-plan", json!({"recipe": "floor-plan"}));
    agent.time("capture_preview, four-view", json!({"recipe": "four-view"}));
    agent.time("capture_preview, quick", json!({}));
    agent.time("capture_preview, unchanged", json!({}));
    agent.time("get_latest_preview", json!({}));
}

fn live_session(agent: &mut Agent) {
    agent.time("start_live_preview", json!({"recipe": "cutaway", "source": "sim"}));
    agent.time("edit_project, one move, live", nudge());
    agent.time("diff_preview, two steps", json!({"before": 1, "after": 2}));
    agent.time("execute_project_model, one move, live", json!({}));
    agent.time("push_live_preview", json!({}));
    agent.time("get_live_preview_status", json!({}));
    agent.time("stop_live_preview", json!({}));
}

/// Bedrooms in rows, each with a door to the south, a bed, a nightstand and a light.
fn hotel(rooms: usize) -> Vec<Value> {
    let columns = rooms.isqrt() + 1;
    let space = |index: usize| {
        let origin = [index % columns * 4000, index / columns * 4000];
        json!({
            "op": "add", "kind": "space", "id": format!("room{index}"), "type": "bedroom",
            "origin": origin, "width": 4000, "depth": 4000,
        })
    };
    let contents = |index: usize| {
        let (room, bed) = (format!("room{index}"), format!("bed{index}"));
        let at_wall = json!({"relation": "against_wall", "space_id": room, "wall_side": "north"});
        let by_bed = json!({"relation": "beside", "reference_instance_id": bed, "side": "east"});
        let centred = json!({"relation": "centered_in_space", "space_id": room});
        [
            json!({
                "op": "add", "kind": "opening", "type": "door",
                "host_wall": format!("{room}_south"), "offset": 100,
            }),
            json!({
                "op": "add", "kind": "component", "id": bed, "component_id": "bed_double",
                "place": at_wall,
            }),
            json!({"op": "add", "kind": "component", "component_id": "nightstand", "place": by_bed}),
            json!({"op": "add", "kind": "light", "place": centred}),
        ]
    };
    (0..rooms).map(space).chain((0..rooms).flat_map(contents)).collect()
}

fn nudge() -> Value {
    json!({"edits": [{"op": "move", "id": "bed0", "by": [-10, 0]}]})
}

pub fn scene(agent: &mut Agent, boxes: usize) {
    for index in 0..boxes {
        let position = [index % 100 * 200, 500 + index / 100 * 200, 0];
        agent.prepare(
            "create_component",
            json!({"position": position, "name": format!("Box {index}")}),
        );
    }
    let id = agent.time("create_component", json!({}))["id"].take();
    agent.time("get_component_info", json!({"id": id}));
    agent.time("set_material", json!({"id": id, "material": "wood"}));
    agent.time("transform_component", json!({"id": id, "rotation": [0, 0, 15]}));
    agent.time("delete_component", json!({"id": id}));
    agent.time("create_layer", json!({"name": "Frame"}));
    agent.time("find_components", json!({"name": "box 7"}));
    for tool in
        ["undo", "get_model_info", "list_components", "list_layers", "get_selection", "get_version"]
    {
        agent.time(tool, json!({}));
    }
    agent.time("eval_ruby, starting Ruby", json!({"code": "1"}));
    agent.time("eval_ruby", json!({"code": "Sketchup.active_model.entities.length"}));
    let long = agent.time("eval_ruby, 2 MB", json!({"code": "'x' * 2_000_000"}));
    agent.time("get_rest", json!({"cursor": long["cut"]["parts"][0]["cursor"]}));
    cuts(agent);
    output(agent);
}

fn cuts(agent: &mut Agent) {
    let cuts: [(_, &[_], _); 6] = [
        ("boolean_operation", &["target_id", "tool_id"], 50),
        ("chamfer_edge", &["id"], 0),
        ("fillet_edge", &["id"], 0),
        ("create_mortise_tenon", &["mortise_id", "tenon_id"], 100),
        ("create_dovetail", &["tail_id", "pin_id"], 100),
        ("create_finger_joint", &["board1_id", "board2_id"], 100),
    ];
    for (tool, keys, pitch) in cuts {
        let mut cube =
            |x| agent.prepare("create_component", json!({"position": [x, 0, 0]}))["id"].take();
        let ids = keys.iter().zip([0, pitch]).map(|(key, x)| (*key, cube(x))).collect();
        agent.time(tool, ids);
    }
}

fn output(agent: &mut Agent) {
    agent.time("get_viewport_screenshot", json!({"view_preset": "iso", "zoom_extents": true}));
    for label in
        ["export_scene, obj", "export_scene, dae", "export_scene, stl", "export_scene, png"]
    {
        agent.time(label, json!({"format": label.rsplit(' ').next()}));
    }
    agent.time("capture_preview", json!({}));
    agent.prepare("create_component", json!({"position": [0, 0, 200]}));
    agent.time("diff_preview", json!({}));
}
