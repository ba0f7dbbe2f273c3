//! One request of each kind. Where a request has a size of its own, it grows with the model.

use std::f64::consts::TAU;
use std::path::Path;

use serde_json::{Value, json};
use sketchrig_geometry::{cuboid, sphere};
use sketchrig_protocol::{Bounds, EntityId, Point};

pub struct Call {
    /// An operation's type or a tool's name, and then what sets this use of it apart.
    pub label: String,
    pub is_tool: bool,
    pub arguments: Value,
}

impl Call {
    pub fn name(&self) -> &str {
        self.label.split_once(' ').map_or(&self.label, |(name, _)| name)
    }
}

/// What the model holds.
pub struct Fixture {
    pub boxes: Vec<EntityId>,
    /// Two cubes face to face, and a ball that overlaps the first.
    pub cubes: [EntityId; 2],
    pub ball: EntityId,
}

pub fn operations(fixture: &Fixture, folder: &Path) -> Vec<Call> {
    let Fixture { boxes, cubes: [cube, _], ball } = fixture;
    let size = boxes.len();
    let mut solid = json!(sphere([0.0; 3], 1e4, size.isqrt().max(3) as u32));
    let create_solid = solid.clone();
    solid["entity_id"] = json!(cube);
    let part = cuboid(Bounds { min: [0.0; 3], max: [1.0; 3] });
    let shear = [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    let calls = json!({
        "create_face of N vertices": { "vertices": gear(size) },
        "create_face with N holes": perforated(size),
        "create_box": { "corner": [0, 0, 0], "width": 1, "depth": 2, "height": 3 },
        "create_wall": {
            "start": [0, 0, 0], "end": [30, 40, 0], "height": 9, "thickness": 2, "alignment": "center",
        },
        "create_solid of N faces": create_solid,
        "create_group of N": { "entity_ids": boxes },
        "place_component": {
            "component_id": "crate", "dimensions": { "width": 1, "depth": 2, "height": 3 },
            "position": [0, 0, 0], "procedural_fallback": [part],
        },
        "delete_entity": { "entity_ids": [cube] },
        "delete_entity of N": { "entity_ids": boxes },
        "move_entity": { "entity_ids": [cube], "delta": [1, 2, 3] },
        "move_entity of N": { "entity_ids": boxes, "delta": [1, 2, 3] },
        "rotate_entity of N": { "entity_ids": boxes, "center": [0, 0, 0], "axis": [1, 2, 3], "angle": 9 },
        "scale_entity of N": { "entity_ids": boxes, "center": [0, 0, 0], "scale": 2 },
        "transform_entity of N": { "entity_ids": boxes, "matrix": shear },
        "copy_entity of N": { "entity_ids": boxes, "delta": [1, 2, 3] },
        "set_material of N": { "entity_ids": boxes, "material_id": "red" },
        "reshape_solid to N faces": solid,
        "boolean_operation": { "operation": "difference", "target_id": cube, "tool_id": ball },
        "cleanup_model": { "all_entities": true },
        "query_entities": {},
        "query_entities measuring N": { "limit": size, "measure": true },
        "get_scene_info": {},
        "get_geometry": {},
        "set_camera_view": { "view_preset": "iso" },
        "capture_design": { "view_preset": "iso" },
        "export_model": { "format": "obj", "output_path": folder.join("model.obj") },
        "save_model": { "output_path": folder.join("model.json") },
    });
    listed(calls, false)
}

pub fn tools(fixture: &Fixture, has_recipes: bool) -> Vec<Call> {
    let Fixture { cubes: [cube, other], ball, .. } = fixture;
    let calls = json!({
        "create_component": { "type": "cylinder", "dimensions": [100, 100, 100] },
        "delete_component": { "id": cube },
        "transform_component": { "id": cube, "position": [1, 2, 3], "rotation": [0, 0, 30] },
        "set_material": { "id": cube, "material": "wood" },
        "boolean_operation": { "operation": "union", "target_id": cube, "tool_id": ball },
        "create_layer": { "name": "Furniture" },
        "export_scene": { "format": "stl" },
        "get_viewport_screenshot": { "max_size": 800, "view_preset": "iso", "style": "default" },
        "get_model_info": {},
        "list_components": {},
        "find_components": { "name": "ball" },
        "get_component_info": { "id": cube },
        "get_selection": {},
        "list_layers": {},
        "get_version": {},
    });
    let recipes = json!({
        "chamfer_edges": { "entity_id": cube, "distance": 5 },
        "fillet_edges": { "entity_id": cube, "radius": 5 },
        "create_mortise_tenon": { "mortise_id": cube, "tenon_id": other },
        "create_dovetail": { "tail_id": cube, "pin_id": other },
        "create_finger_joint": { "board1_id": cube, "board2_id": other },
    });
    [calls]
        .into_iter()
        .chain(has_recipes.then_some(recipes))
        .flat_map(|it| listed(it, true))
        .collect()
}

fn listed(calls: Value, is_tool: bool) -> Vec<Call> {
    let Value::Object(calls) = calls else { unreachable!() };
    calls.into_iter().map(|(label, arguments)| Call { label, is_tool, arguments }).collect()
}

fn gear(vertices: usize) -> Vec<Point> {
    let tooth = |index: usize| {
        let (sine, cosine) = (TAU * index as f64 / vertices as f64).sin_cos();
        let radius = (vertices + index % 2 * 10) as f64;
        [radius * cosine, radius * sine, 0.0]
    };
    (0..vertices).map(tooth).collect()
}

fn perforated(holes: usize) -> Value {
    let square = |x: usize, y: usize, side: usize| {
        [[x, y, 0], [x + side, y, 0], [x + side, y + side, 0], [x, y + side, 0]]
    };
    let across = holes.isqrt() + 1;
    let hole = |index: usize| square(index % across * 20 + 5, index / across * 20 + 5, 10);
    json!({ "vertices": square(0, 0, across * 20), "holes": Vec::from_iter((0..holes).map(hole)) })
}
