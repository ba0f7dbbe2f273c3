//! Keeps a request to the fuzzer's own entities, when a model belongs to a user.
//!
//! The runner's guard refuses what would harm the model. This does the rest: it names what is made,
//! so that it is found even if a reply is lost, and keeps the user's entities out of listings.

use serde_json::{Value, json};

pub fn confine(params: &mut Value) {
    if let Some(operations) = params.get_mut("operations").and_then(Value::as_array_mut) {
        return operations.iter_mut().for_each(confine);
    }
    let is_tool = params.get("name").is_some();
    let (name_key, arguments_key) =
        if is_tool { ("name", "arguments") } else { ("operation_type", "payload") };
    let (key, own) = match params[name_key].as_str().unwrap_or_default() {
        "query_entities" => ("project", json!("$tag")),
        "get_geometry" => ("entity_ids", json!(["$unknown_id"])),
        "find_components" => ("name", json!("$tag")),
        "boolean_operation" if !is_tool => ("name", json!("$tag")),
        name if name.starts_with("create_") => ("name", json!("$tag")),
        _ => return,
    };
    let Some(arguments) = params.as_object_mut().map(|it| it.entry(arguments_key)) else { return };
    let arguments = arguments.or_insert(Value::Null);
    if !arguments.is_object() {
        *arguments = json!({});
    }
    if key != "entity_ids" || arguments[key].is_null() {
        arguments[key] = own;
    }
}
