//! Any body is a request or a refusal. What the parser says of it agrees with a full JSON parse, its
//! reply is JSON, and an operation that was read is read the same once written out.

#![no_main]

use serde_json::Value;
use serde_json::value::RawValue;
use sketchrig_protocol::frame::HEADER_BYTES;
use sketchrig_protocol::limits::JSON_DEPTH_MAX;
use sketchrig_protocol::rpc::{self, Malformed, Request};
use sketchrig_protocol::{Operation, Params, RpcError, Trace, code};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let parsed = Request::parse(body);
    if let Ok(tree) = serde_json::from_slice::<Value>(body) {
        let is_not_json = matches!(parsed, Err(Malformed::NotJson(_)));
        // A repeated key can hide nesting from the tree.
        assert!(is_not_json || depth(&tree) <= JSON_DEPTH_MAX);
        assert!(
            !is_not_json || body.iter().filter(|it| b"[{".contains(it)).count() > JSON_DEPTH_MAX
        );
        let method =
            tree["method"].as_str().filter(|it| !it.is_empty() && tree["jsonrpc"] == "2.0");
        assert!(is_not_json || method == parsed.as_ref().ok().map(|request| &*request.method));
    }
    let Ok(request) = parsed else { return };
    let outcome = match &*request.method {
        rpc::EXECUTE_TRACE => read_trace(request.params),
        _ => read_operation(request.params),
    };
    if let Err(error) = &outcome {
        assert!([code::INVALID_PARAMS, code::NOT_FOUND].contains(&error.code));
        assert!(error.field().is_some_and(|field| error.message.starts_with(field)), "{error:?}");
    }
    let (id, mut frame) = (request.id.unwrap_or(RawValue::NULL), Vec::new());
    rpc::encode_reply(&mut frame, id, &outcome.map(|()| rpc::to_json(&true)));
    let reply: Params = serde_json::from_slice(&frame[HEADER_BYTES..]).unwrap();
    assert_eq!(reply.get("id").map(RawValue::get), Some(id.get()));
});

fn read_trace(params: Option<&RawValue>) -> Result<(), RpcError> {
    let trace: Trace<&RawValue> = Params::of("params", params)?.read()?;
    trace.operations.into_iter().try_for_each(|operation| read_operation(Some(operation)))
}

fn read_operation(params: Option<&RawValue>) -> Result<(), RpcError> {
    let operation = Operation::parse("params", params)?;
    let written = rpc::to_json(&operation);
    assert_eq!(Operation::parse("params", Some(&written)), Ok(operation));
    Ok(())
}

fn depth(tree: &Value) -> usize {
    match tree {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
