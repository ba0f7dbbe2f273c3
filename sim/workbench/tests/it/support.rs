use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use sketchrig_protocol::{Operation, Outcome, RpcError, rpc};
use sketchrig_workbench::Workbench;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

pub fn trace(bench: &mut Workbench, operations: &[Value]) -> Result<Vec<Outcome>, RpcError> {
    let parse = |operation| Operation::parse("params", Some(&rpc::to_json(operation)));
    bench.execute_trace("test", operations.iter().map(parse).collect::<Result<Vec<_>, _>>()?)
}

pub fn operation(id: &str, operation_type: &str, payload: Value) -> Value {
    json!({ "operation_id": id, "operation_type": operation_type, "payload": payload })
}

pub fn cube(id: &str) -> Value {
    let payload =
        json!({ "corner": [0, 0, 0], "width": 10, "depth": 10, "height": 10, "name": id });
    operation(id, "create_box", payload)
}
