//! An argument of a scene tool: its schema, and how it is made ready for the wire.

use serde_json::{Value, json};
use sketchrig_project::{Length, Object, read_request};
use sketchrig_protocol::EntityId;

use crate::Failure;

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Id,
    Text,
    Flag,
    Number,
    Length,
    /// Three lengths.
    Lengths,
    /// Three plain numbers.
    Numbers,
    /// From the first to the second.
    Integer(i64, i64),
    Choice(&'static [&'static str]),
}

#[derive(Debug, Clone)]
pub struct Parameter {
    name: &'static str,
    wire_name: &'static str,
    kind: Kind,
    description: &'static str,
    required: bool,
    default: Option<Value>,
}

/// An optional parameter with no default.
pub fn parameter(name: &'static str, kind: Kind, description: &'static str) -> Parameter {
    Parameter { name, wire_name: name, kind, description, required: false, default: None }
}

impl Parameter {
    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub fn or(self, default: impl Into<Value>) -> Self {
        Self { default: Some(default.into()), ..self }
    }

    pub fn sent_as(self, wire_name: &'static str) -> Self {
        Self { wire_name, ..self }
    }

    fn schema(&self) -> Value {
        let length = || json!({"anyOf": [{"type": "number"}, {"type": "string"}]});
        let three = |item| json!({"type": "array", "items": item, "minItems": 3, "maxItems": 3});
        let mut schema = match self.kind {
            Kind::Id => json!({"anyOf": [{"type": "integer"}, {"type": "string"}]}),
            Kind::Text => json!({"type": "string", "minLength": 1}),
            Kind::Flag => json!({"type": "boolean"}),
            Kind::Number => json!({"type": "number"}),
            Kind::Length => length(),
            Kind::Lengths => three(length()),
            Kind::Numbers => three(json!({"type": "number"})),
            Kind::Integer(least, i64::MAX) => json!({"type": "integer", "minimum": least}),
            Kind::Integer(least, most) => {
                json!({"type": "integer", "minimum": least, "maximum": most})
            }
            Kind::Choice(words) => json!({"type": "string", "enum": words}),
        };
        if !self.description.is_empty() {
            schema["description"] = self.description.into();
        }
        if let Some(default) = &self.default {
            schema["default"] = default.clone();
        }
        schema
    }

    /// Turns lengths into millimetres. Whether a size makes sense is for the bridge to say.
    fn read(&self, value: Value) -> Result<Value, String> {
        match self.kind {
            Kind::Id => typed::<EntityId>(value).map(|id| id.to_string().into()),
            Kind::Text => typed::<String>(value).map(Value::from),
            Kind::Flag => typed::<bool>(value).map(Value::from),
            Kind::Number => typed::<f64>(value).map(Value::from),
            Kind::Length => typed::<Length>(value).map(|length| length.0.into()),
            Kind::Lengths => {
                typed::<[Length; 3]>(value).map(|lengths| json!(lengths.map(|it| it.0)))
            }
            Kind::Numbers => typed::<[f64; 3]>(value).map(|numbers| json!(numbers)),
            Kind::Integer(least, most) => match typed::<i64>(value)? {
                number if number < least => Err(format!("must be at least {least}, not {number}")),
                number if number > most => Err(format!("must be at most {most}, not {number}")),
                number => Ok(number.into()),
            },
            Kind::Choice(words) => {
                let typed: String = typed(value)?;
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(typed.trim()));
                word.map(|&word| word.into())
                    .ok_or_else(|| format!("`{typed}` is not one of: {}", words.join(", ")))
            }
        }
    }
}

fn typed<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, String> {
    read_request(value).map_err(|error| error.to_string().trim_start_matches(": ").to_owned())
}

pub fn schema(parameters: &[Parameter]) -> Object {
    let properties: Object =
        parameters.iter().map(|it| (it.name.to_owned(), it.schema())).collect();
    let required: Vec<&str> =
        parameters.iter().filter(|it| it.required).map(|it| it.name).collect();
    let mut schema = Object::from_iter([
        ("type".into(), "object".into()),
        ("properties".into(), properties.into()),
    ]);
    schema.extend((!required.is_empty()).then(|| ("required".to_owned(), required.into())));
    schema.insert("additionalProperties".into(), false.into());
    schema
}

/// The arguments under their wire names, with every default filled in.
pub fn for_the_wire(parameters: &[Parameter], mut given: Object) -> Result<Object, Failure> {
    // Passing over a misspelt `dimensions` would build the wrong thing and call it a success.
    if let Some(unknown) = given.keys().find(|key| parameters.iter().all(|it| it.name != *key)) {
        let names: Vec<&str> = parameters.iter().map(|it| it.name).collect();
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        return Err(Failure::invalid(
            unknown,
            format_args!("unknown argument; this tool takes {known}"),
        ));
    }
    let mut arguments = Object::new();
    for parameter in parameters {
        match given.remove(parameter.name).or_else(|| parameter.default.clone()) {
            Some(value) => {
                let value = parameter
                    .read(value)
                    .map_err(|problem| Failure::invalid(parameter.name, problem))?;
                arguments.insert(parameter.wire_name.to_owned(), value);
            }
            None if parameter.required => {
                return Err(Failure::invalid(parameter.name, "this is required"));
            }
            None => {}
        }
    }
    Ok(arguments)
}
