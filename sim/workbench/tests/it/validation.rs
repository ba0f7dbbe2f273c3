//! Each check on values, at its limit and just past it.

use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_workbench::Workbench;

use crate::support::{cube, operation, trace};

fn wide(width: f64) -> Value {
    operation(
        "a",
        "create_box",
        json!({ "corner": [0, 0, 0], "width": width, "depth": 1, "height": 1 }),
    )
}

fn shifted(x: f64) -> Value {
    operation("a", "move_entity", json!({ "entity_ids": ["@cube"], "delta": [x, 0, 0] }))
}

fn squashed(factor: f64) -> Value {
    let payload =
        json!({ "entity_ids": ["@cube"], "center": [0, 0, 0], "scale": [1.0, factor, 1.0] });
    operation("a", "scale_entity", payload)
}

fn query(payload: Value) -> Value {
    operation("a", "query_entities", payload)
}

fn region(min_y: f64) -> Value {
    query(json!({ "bounds": { "min": [0.0, min_y, 0], "max": [1, 4, 1] } }))
}

fn painted(material: &str) -> Value {
    operation("a", "set_material", json!({ "entity_ids": ["@cube"], "material_id": material }))
}

fn cone(smooth_angle: f64, face_count: usize) -> Value {
    let mut mesh = sketchrig_geometry::cone([0.0; 3], 20.0, 10.0, 4);
    mesh.faces.truncate(face_count);
    let mut payload = json!(mesh);
    payload["smooth_angle"] = json!(smooth_angle);
    operation("a", "create_solid", payload)
}

#[rstest]
#[case(wide(0.025_401), wide(0.0254), "width: is 0.0254 mm")]
#[case(wide(1e9), wide(1e9 + 1.0), "width: is 1000000001 mm")]
#[case(shifted(-1e9), shifted(-1e9 - 1.0), "delta: reaches -1000000001")]
#[case(shifted(1e9 - 9.98), shifted(1e9 - 9.97), "delta: reaches 1000000000.03")]
#[case(squashed(1.1e-9), squashed(1e-9), "scale: is singular")]
#[case(squashed(-2.0), squashed(0.0), "scale: is singular: it scales a direction by 0,")]
#[case(region(4.0), region(7.0), "bounds: is inverted: min exceeds max by 3 mm on Y")]
#[case(query(json!({ "limit": 1 })), query(json!({ "limit": 0 })), "limit: is 0")]
#[case(query(json!({ "limit": 100_000 })), query(json!({ "limit": 100_001 })), "limit: is 100001")]
#[case(query(json!({ "layer": " " })), query(json!({ "layer": "" })), "layer: must not be empty")]
#[case(painted("Wood"), painted("oak"), "material_id: \"oak\" is no material")]
#[case(cone(180.0, 5), cone(180.5, 5), "smooth_angle: is 180.5")]
#[case(cone(0.0, 5), cone(0.0, 4), "faces: the solid is open")]
fn the_limit_is_exact(#[case] allowed: Value, #[case] refused: Value, #[case] message: &str) {
    let run = |operation| trace(&mut Workbench::default(), &[cube("cube"), operation]);
    assert_eq!(run(allowed).err(), None);
    let error = run(refused).unwrap_err();
    assert!(error.code == -32602 && error.message.starts_with(message), "{error}");
}
