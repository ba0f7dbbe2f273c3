//! Input schemas in the plain dialect that every client reads, and arguments as clients send them.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Value, json};
use sketchrig_project::Object;

pub const PROJECT_PATH: &str = "project_path";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NoArguments {}

/// It writes no references.
pub fn generator() -> SchemaGenerator {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    settings.into_generator()
}

pub fn plain(mut schema: Schema) -> Object {
    RecursiveTransform(simplify).transform(&mut schema);
    let Value::Object(schema) = schema.to_value() else { unreachable!("arguments are structs") };
    schema
}

pub fn of<A: JsonSchema>() -> Object {
    let mut schema = plain(generator().into_root_schema_for::<A>());
    schema.retain(|key, _| key != "title" && key != "description");
    schema
}

/// The schema of `A`, after a `project_path`.
pub fn with_project_path<A: JsonSchema>() -> Object {
    let mut schema = of::<A>();
    let path =
        json!({"type": "string", "description": "The project's folder. Default: the server's."});
    sketchrig_project::object_at(&mut schema, &["properties"]).shift_insert(
        0,
        PROJECT_PATH.into(),
        path,
    );
    schema
}

/// Drops what only costs an agent tokens or trips a strict client: Rust's number formats, and the
/// null that an optional field could also be.
fn simplify(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = text.replace('\n', " ");
    }
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    properties
        .into_iter()
        .flat_map(Object::values_mut)
        .filter_map(Value::as_object_mut)
        .for_each(drop_null);
    if let Some(Value::Array(types)) = schema.get("type").cloned() {
        schema.remove("type");
        schema.insert("anyOf".into(), types.iter().map(|kind| json!({"type": kind})).collect());
    }
}

fn drop_null(property: &mut Object) {
    if let Some(Value::Array(words)) = property.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some(Value::Array(types)) = property.get("type") {
        let kind = types.iter().find(|kind| *kind != "null").cloned();
        property.insert("type".into(), kind.unwrap_or_default());
    }
    if let Some(Value::Array(choices)) = property.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
        if let [Value::Object(only)] = &choices[..] {
            let only = only.clone();
            property.shift_remove("anyOf");
            for (key, value) in only {
                property.entry(key).or_insert(value);
            }
        }
    }
}

/// Some clients send null for "unset", `8.0` for 8, or an array as its JSON text.
pub fn forgive(schema: &Object, arguments: &mut Object) {
    arguments.retain(|_, value| !value.is_null());
    for (name, value) in arguments {
        let wanted =
            schema.get("properties").and_then(|properties| properties[name]["type"].as_str());
        let text = value.as_str().filter(|_| wanted.is_some_and(|kind| kind != "string"));
        if let Some(parsed) = text.and_then(|text| serde_json::from_str(text).ok()) {
            *value = parsed;
        }
        if wanted == Some("integer") && value.as_f64().is_some_and(|number| number.fract() == 0.0) {
            *value = sketchrig_project::tidy(&*value);
        }
    }
}
