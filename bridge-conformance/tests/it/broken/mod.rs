//! Deliberately broken bridges. Each is caught by the case named beside it, which passes through
//! the same proxy once the flaw is taken out. Patches to the Ruby extension are in the CLI's tests.

use serde_json::{Value, json};
use sketchrig_conformance::{Options, Status};

use crate::proxy::Flaw;
use crate::support::{Flawed, judge, patient, suite, target, whole};

mod model;
mod wire;

fn assert_caught(id: &str, flaw: Flaw, options: &Options) {
    let cases = suite(&[id]);
    assert_eq!((cases.len(), cases[0].id.as_str()), (1, id));

    let sound = judge(&cases, &target(Flawed(Flaw::None)), &patient());
    assert_eq!(sound.cases[0].status, Status::Passed, "{}", whole(sound.clone()));

    let broken = judge(&cases, &target(Flawed(flaw)), options);
    let caught = &broken.cases[0];
    assert!(
        matches!(caught.status, Status::Failed | Status::ShouldFailed),
        "{}",
        whole(broken.clone())
    );
    let step = &caught.failure.as_ref().unwrap().step;
    assert!(
        step.starts_with(|first: char| first.is_ascii_digit()),
        "not caught by a step, but {step}"
    );
}

/// The arguments of a call to this tool, or the payload of this operation.
pub fn arguments<'a>(request: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    let is_call = calls(request, name);
    let params = request.get_mut("params").filter(|_| is_call)?;
    let key = if params.get("payload").is_some() { "payload" } else { "arguments" };
    params.get_mut(key)
}

pub fn calls(request: &Value, name: &str) -> bool {
    request["params"]["name"] == name || request["params"]["operation_type"] == name
}

/// Alters one argument of one tool or operation, if it is given.
pub fn alter(request: &mut Value, name: &str, key: &str, change: impl FnOnce(&Value) -> Value) {
    if let Some(value) = arguments(request, name).and_then(|arguments| arguments.get_mut(key)) {
        *value = change(value);
    }
}

fn set(request: &mut Value, name: &str, key: &str, value: Value) {
    if let Some(arguments) = arguments(request, name) {
        arguments[key] = value;
    }
}

pub fn forget(holder: Option<&mut Value>, key: &str) {
    if let Some(fields) = holder.and_then(Value::as_object_mut) {
        fields.remove(key);
    }
}

/// Alters a part of a message, if it is there.
pub fn at(message: &mut Value, pointer: &str, change: impl FnOnce(&Value) -> Value) {
    if let Some(value) = message.pointer_mut(pointer) {
        *value = change(value);
    }
}

/// Alters a part of the JSON inside a tool's reply.
pub fn in_tool_result(reply: &mut Value, pointer: &str, change: impl FnOnce(&Value) -> Value) {
    at(reply, "/result/content/0/text", |text| {
        let mut result: Value = serde_json::from_str(text.as_str().unwrap()).unwrap();
        at(&mut result, pointer, change);
        json!(result.to_string())
    });
}

/// Every number in `value`, times `factor`.
pub fn scaled(value: &Value, factor: f64) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64().unwrap() * factor),
        Value::Array(items) => items.iter().map(|item| scaled(item, factor)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, item)| (key.clone(), scaled(item, factor))).collect()
        }
        other => other.clone(),
    }
}

fn tool_result(result: Value) -> Value {
    json!({"result": {"content": [{"type": "text", "text": result.to_string()}], "isError": false}})
}
