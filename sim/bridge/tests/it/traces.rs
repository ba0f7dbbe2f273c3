use proptest::prelude::*;
use serde_json::{Value, json};
use sketchrig_protocol::limits::{IDEMPOTENCY_KEYS_MAX, TRACE_OPERATIONS_MAX};
use sketchrig_sim::{Model, Workbench};

use crate::operations::{seeded, trace};
use crate::rig::{Rig, cube, operation, request};

/// An edit of one of the entities `existing`, or of what an earlier step made.
fn edit(step: usize, (choice, pick): (u8, usize), existing: &[Value]) -> Value {
    let earlier = (0..step).map(|step| json!(format!("@{step}")));
    let candidates: Vec<Value> = existing.iter().cloned().chain(earlier).collect();
    let (one, other) =
        (&candidates[pick % candidates.len()], &candidates[pick / 7 % candidates.len()]);
    let (kind, payload) = match choice {
        0 => ("delete_entity", json!({ "entity_ids": [one] })),
        1 => ("move_entity", json!({ "entity_ids": [one], "delta": [3, 2, 1] })),
        2 => ("copy_entity", json!({ "entity_ids": [one], "delta": [4, 0, 0] })),
        3 => (
            "set_material",
            json!({ "entity_ids": [one], "material_id": format!("#0000{pick:02}") }),
        ),
        4 => ("create_group", json!({ "entity_ids": [one], "layer": format!("tag {pick}") })),
        5 => ("cleanup_model", json!({ "all_entities": true })),
        6 => (
            "boolean_operation",
            json!({
                "operation": "union", "target_id": one, "tool_id": other, "delete_originals": true,
            }),
        ),
        _ => return cube(&step.to_string()),
    };
    operation(&step.to_string(), kind, payload)
}

fn state(model: &Model) -> String {
    let entities: Vec<_> = model.entities().collect();
    format!("{:?}", (entities, model.summary(sketchrig_sim::Id::ROOT)))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_failed_trace_leaves_the_model_identical_and_a_good_one_is_one_undo_step(
        edits in prop::collection::vec((0..9_u8, 0..100_usize), 1..8),
        is_doomed: bool,
    ) {
        let mut bench = Workbench::default();
        let made = trace(&mut bench, &[cube("a"), cube("b"), cube("c")]).unwrap();
        let existing: Vec<Value> = made.iter().map(|it| json!(it.entity_ids[0])).collect();
        let before = state(&bench.model);

        let steps = edits.into_iter().enumerate();
        let mut operations: Vec<Value> = steps.map(|(step, it)| edit(step, it, &existing)).collect();
        if is_doomed {
            operations.push(operation("doom", "delete_entity", json!({ "entity_ids": [0] })));
        }
        let succeeded = trace(&mut bench, &operations).is_ok();
        prop_assert_eq!(bench.model.check_integrity(), Ok(()));
        prop_assert!(!(succeeded && is_doomed));
        prop_assert_eq!(bench.model.revision(), 1 + u64::from(succeeded));
        prop_assert_eq!(bench.model.undo_labels().len(), 1 + usize::from(succeeded));
        if succeeded {
            bench.model.undo();
        }
        prop_assert_eq!(state(&bench.model), before);
    }
}

#[test]
fn the_last_1024_keys_are_remembered() {
    let mut rig = Rig::new();
    let peer = rig.client();
    let send = |rig: &mut Rig, key: usize, operations: Value| {
        let trace = json!({ "operations": operations, "idempotency_key": key.to_string() });
        rig.ask(&peer, request(1, "execute_trace", trace))
    };
    let first = send(&mut rig, 0, json!([cube("a")]));
    (1..IDEMPOTENCY_KEYS_MAX).for_each(|key| drop(send(&mut rig, key, json!([]))));
    assert_eq!(send(&mut rig, 0, json!([cube("a")])), first);
    assert_eq!(send(&mut rig, 0, json!([cube("b")]))["error"]["data"]["field"], "idempotency_key");
    send(&mut rig, IDEMPOTENCY_KEYS_MAX, json!([]));
    send(&mut rig, 0, json!([cube("a")]));
    assert_eq!(rig.names(), ["a", "a"]);
}

#[test]
fn a_trace_past_the_limit_is_refused_before_its_first_operation() {
    let mut rig = Rig::new();
    let peer = rig.client();
    for (count, index) in
        [(TRACE_OPERATIONS_MAX, json!(0)), (TRACE_OPERATIONS_MAX + 1, Value::Null)]
    {
        let reply =
            rig.ask(&peer, request(1, "execute_trace", json!({ "operations": vec![0; count] })));
        assert_eq!(reply["error"]["data"]["operation_index"], index);
        assert_eq!(reply["error"]["data"]["field"], "operations");
    }
}

/// A trace that makes a cube, with `id_bytes` of operation id for its result to echo.
fn echoing(id_bytes: usize, key: &str) -> Vec<u8> {
    let mut echoed = cube("a");
    echoed["operation_id"] = json!("x".repeat(id_bytes));
    request(1, "execute_trace", json!({ "operations": [echoed], "idempotency_key": key }))
}

#[test]
fn replies_are_remembered_within_64_mib() {
    for (excess, is_remembered) in [(0, true), (1, false)] {
        let mut rig = Rig::new();
        let peer = rig.client();
        let small = rig.ask(&peer, echoing(1000, "old"))["result"].to_string().len();
        rig.ask(&peer, echoing((64 << 20) - 2 * small + 1000 + excess, "large"));
        rig.ask(&peer, echoing(1000, "old"));
        assert_eq!(rig.names().len(), if is_remembered { 2 } else { 3 });
    }
}

#[test]
fn a_trace_whose_result_would_not_fit_a_frame_is_taken_back() {
    let mut rig = Rig::new();
    let peer = rig.client();
    let around_the_id = rig.ask(&peer, echoing(1, "a"))["result"].to_string().len() - 1;
    let room = (64 << 20) - 1024 - around_the_id;
    assert!(rig.ask(&peer, echoing(room, "b"))["result"].is_object());
    assert_eq!(rig.ask(&peer, echoing(room + 1, "c"))["error"]["code"], -32603);
    assert_eq!(rig.names().len(), 2);
}
