use serde_json::{Value, json};
use sketchrig_protocol::limits::{IDEMPOTENCY_KEYS_MAX, TRACE_OPERATIONS_MAX};

use crate::rig::{Rig, cube, request};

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
