mod corners;
mod edges;
mod joints;

use nalgebra::Matrix4;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sketchrig_geometry::{Vector, bounds, cuboid, validate_solid};
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::*;
use sketchrig_recipes::Recipe;

fn block(min: Point, max: Point) -> Mesh {
    cuboid(Bounds { min, max })
}

/// The bodies as the plan reshapes them, and the tool's result. A body's id is its position.
fn run(tool: &str, arguments: Value, bodies: &[Mesh]) -> Result<(Vec<Mesh>, Value), RpcError> {
    let recipe = Recipe::parse(tool, Arguments(arguments.as_object().unwrap())).unwrap()?;
    let survey: Vec<Outcome> =
        recipe.survey().iter().map(|operation| answer(operation, bodies)).collect();
    let plan = recipe.plan(&survey)?;
    let reshaped = plan.operations.iter().filter_map(|operation| match &operation.action {
        Action::Reshape(reshape) => Some(reshape.solid.mesh.clone()),
        _ => None,
    });
    let reshaped: Vec<Mesh> = reshaped.collect();
    reshaped.iter().for_each(|mesh| assert_eq!(validate_solid(mesh), Ok(())));
    let outcomes: Vec<Outcome> =
        plan.operations.iter().map(|operation| answer(operation, bodies)).collect();
    Ok((reshaped, plan.result(&outcomes)?))
}

/// Describes the first entity that the operation names, or else body 0.
fn answer(operation: &Operation, bodies: &[Mesh]) -> Outcome {
    let id: usize = json!(operation.action)["entity_ids"][0]
        .as_str()
        .and_then(|id| id.parse().ok())
        .unwrap_or(0);
    let row = json!({
        "entityID": id, "persistent_id": id, "type": "group", "name": "", "layer": "Layer0", "depth": 0,
        "hidden": false, "locked": false, "bounding_box": bounds(&bodies[id]), "attributes": {},
    });
    let body = json!({
        "entity_id": id, "name": "", "solid": true, "hidden": false, "mesh": bodies[id], "colors": {},
    });
    Outcome {
        operation_id: operation.operation_id.clone(),
        entities: Some(vec![serde_json::from_value(row).unwrap()]),
        bodies: Some(vec![serde_json::from_value(body).unwrap()]),
        ..Outcome::default()
    }
}

fn with(mut arguments: Value, more: Value) -> Value {
    arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    arguments
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-2, "{actual} is not {expected}");
}

fn placement() -> impl Strategy<Value = Matrix4<f64>> {
    (prop::array::uniform3(-3.0..3.0), prop::array::uniform3(-1e4..1e4)).prop_map(
        |(turn, offset)| {
            Matrix4::new_rotation(turn.into()).append_translation(&Vector::from(offset))
        },
    )
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
