use serde_json::Value;
use sketchrig_bundles::Object;

/// The object that a `json!` literal holds.
pub(crate) fn object(value: Value) -> Object {
    match value {
        Value::Object(object) => object,
        _ => Object::new(),
    }
}
