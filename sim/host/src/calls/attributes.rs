//! Commands on attribute dictionaries. Ruby names a nested one by its whole path.

use sketchrig_model::{Attribute, Dictionary, Id, Model};

use super::arguments::{Arguments, inches};
use super::fields::tagged;
use super::{Answer, Call};
use crate::marshal::Value;

pub(super) fn dictionaries(model: &Model, id: Id) -> Value {
    let pairs = |dictionary: &Dictionary| {
        let entries = dictionary.entries.iter();
        Value::Hash(entries.map(|(key, value)| (key.as_str().into(), to_value(value))).collect())
    };
    Value::Hash(model[id].attributes.all().map(|it| (it.path().into(), pairs(it))).collect())
}

impl Call<'_> {
    pub(super) fn attributes(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "set_attribute" => self.set_attribute(),
            "delete_attribute" => self.delete_attribute(),
            _ => return None,
        })
    }

    /// Without a key it only creates the dictionary.
    fn set_attribute(&mut self) -> Answer {
        let (id, path) = (self.entity()?, self.arguments.text()?);
        let (key, value) = (self.arguments.optional(Arguments::text)?, self.arguments.value());
        let (within, name) = Dictionary::split_path(&path);
        self.model.edit_attributes(id, |attributes| {
            let dictionary = attributes.dictionary_mut(&within, name);
            if let Some(key) = key {
                dictionary.set(&key, to_attribute(value));
            }
        });
        Ok(Value::Nil)
    }

    /// Without a key it deletes the dictionary.
    fn delete_attribute(&mut self) -> Answer {
        let (id, path) = (self.entity()?, self.arguments.text()?);
        let key = self.arguments.optional(Arguments::text)?;
        let (within, name) = Dictionary::split_path(&path);
        self.model.edit_attributes(id, |attributes| match key {
            Some(key) => attributes.dictionary_mut(&within, name).entries.remove(&key),
            None => attributes.remove_dictionary(&within, name),
        });
        Ok(Value::Nil)
    }
}

fn to_value(attribute: &Attribute) -> Value {
    match attribute {
        Attribute::Nil => Value::Nil,
        Attribute::Boolean(flag) => Value::Bool(*flag),
        Attribute::Integer(number) => Value::Int(*number),
        Attribute::Float(number) => Value::Float(*number),
        Attribute::Text(text) => text.as_str().into(),
        Attribute::Length(length) => tagged("length", [inches(*length)]),
        Attribute::Time(seconds) => tagged("time", [*seconds]),
        Attribute::Color(rgba) => tagged("color", *rgba),
        Attribute::Point(point) => tagged("point", point.map(inches)),
        Attribute::Vector(vector) => tagged("vector", vector.map(inches)),
        Attribute::InInches(value) => match **value {
            Attribute::Length(length) => tagged("length", [length]),
            Attribute::Point(point) => tagged("point", point),
            Attribute::Vector(vector) => tagged("vector", vector),
            _ => Value::Nil,
        },
        Attribute::Array(items) => Value::list(items.iter().map(to_value)),
    }
}

fn to_attribute(value: Value) -> Attribute {
    match value {
        Value::Bool(flag) => Attribute::Boolean(flag),
        Value::Int(number) => Attribute::Integer(number),
        Value::Float(number) => Attribute::Float(number),
        Value::Text(text) => Attribute::Text(text),
        Value::Array(items) => match items.as_slice() {
            [Value::Symbol(tag), parts @ ..] => typed(tag, parts),
            _ => Attribute::Array(items.into_iter().map(to_attribute).collect()),
        },
        _ => Attribute::Nil,
    }
}

fn typed(tag: &str, parts: &[Value]) -> Attribute {
    let number = |part: &Value| match part {
        Value::Float(number) => *number,
        Value::Int(number) => *number as f64,
        _ => f64::NAN,
    };
    match (tag, Vec::from_iter(parts.iter().map(number)).as_slice()) {
        ("length", &[length]) => Attribute::from_inches(Attribute::Length(length)),
        ("time", &[seconds]) => Attribute::Time(seconds),
        ("color", &[red, green, blue, alpha]) => {
            Attribute::Color([red, green, blue, alpha].map(|it| it as u8))
        }
        ("point", &[x, y, z]) => Attribute::from_inches(Attribute::Point([x, y, z])),
        ("vector", &[x, y, z]) => Attribute::from_inches(Attribute::Vector([x, y, z])),
        _ => Attribute::Nil,
    }
}
