//! Attribute dictionaries, and the model's settings, which hold the same kinds of value.

use sketchrig_model::{Attribute, Id, Model};

use super::arguments::{Arguments, MM_PER_INCH, inches};
use super::{Answer, Call};
use crate::marshal::Value;

pub(super) fn dictionaries(model: &Model, id: Id) -> Value {
    let all = model[id].attributes.dictionaries().iter();
    let pairs =
        |it: &sketchrig_model::Dictionary| hash(it.entries.iter().map(|(key, value)| (key, value)));
    Value::Hash(
        all.map(|dictionary| (dictionary.name.as_str().into(), pairs(dictionary))).collect(),
    )
}

fn hash<'a>(entries: impl Iterator<Item = (&'a String, &'a Attribute)>) -> Value {
    Value::Hash(entries.map(|(key, value)| (key.as_str().into(), to_value(value))).collect())
}

impl Call<'_> {
    pub(super) fn attributes(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "set_attribute" => self.set_attribute(),
            "delete_attribute" => self.delete_attribute(),
            "settings" => Ok(hash(self.model.settings.iter())),
            "set_setting" => self.arguments.text().map(|key| {
                self.model.settings.insert(key, to_attribute(self.arguments.value()));
                Value::Nil
            }),
            _ => return None,
        })
    }

    /// Without a key it only creates the dictionary.
    fn set_attribute(&mut self) -> Answer {
        let (id, name) = (self.entity()?, self.arguments.text()?);
        let (key, value) = (self.arguments.optional(Arguments::text)?, self.arguments.value());
        self.model.edit_attributes(id, |attributes| match key {
            Some(key) => attributes.set(&name, &key, to_attribute(value)),
            None => _ = attributes.dictionary_mut(&name),
        });
        Ok(Value::Nil)
    }

    /// Without a key it deletes the dictionary.
    fn delete_attribute(&mut self) -> Answer {
        let (id, name) = (self.entity()?, self.arguments.text()?);
        let key = self.arguments.optional(Arguments::text)?;
        self.model.edit_attributes(id, |attributes| match key {
            Some(key) => attributes.dictionary_mut(&name).entries.retain(|entry| entry.0 != key),
            None => attributes.remove_dictionary(&name),
        });
        Ok(Value::Nil)
    }
}

/// JSON, which models are saved in, has no word for these, so they are kept as a tagged array.
const NOT_FINITE: &str = "\0float";

fn to_value(attribute: &Attribute) -> Value {
    let tagged = |tag, parts: &[Value]| Value::Array([&[Value::symbol(tag)], parts].concat());
    match attribute {
        Attribute::Nil => Value::Nil,
        Attribute::Boolean(flag) => Value::Bool(*flag),
        Attribute::Integer(number) => Value::Int(*number),
        Attribute::Float(number) => Value::Float(*number),
        Attribute::Text(text) => text.as_str().into(),
        Attribute::Length(length) => tagged("length", &[inches(*length).into()]),
        Attribute::Time(seconds) => tagged("time", &[Value::Float(*seconds)]),
        Attribute::Color(rgba) => tagged("color", &rgba.map(Value::from)),
        Attribute::Point(point) => tagged("point", &point.map(inches).map(Value::Float)),
        Attribute::Vector(vector) => tagged("vector", &vector.map(inches).map(Value::Float)),
        Attribute::Array(items) => match items.as_slice() {
            [Attribute::Text(tag), Attribute::Text(number)] if tag == NOT_FINITE => {
                number.parse::<f64>().ok().into()
            }
            [Attribute::Text(tag), Attribute::Text(kind), numbers @ ..] if tag == NOT_FINITE => {
                Value::list(
                    [Value::Symbol(kind.clone().into())]
                        .into_iter()
                        .chain(numbers.iter().map(to_value)),
                )
            }
            _ => Value::list(items.iter().map(to_value)),
        },
    }
}

fn to_attribute(value: Value) -> Attribute {
    match value {
        Value::Bool(flag) => Attribute::Boolean(flag),
        Value::Int(number) => Attribute::Integer(number),
        Value::Float(number) if number.is_finite() => Attribute::Float(number),
        Value::Float(number) => Attribute::Array(
            [NOT_FINITE.to_owned(), number.to_string()].map(Attribute::Text).into(),
        ),
        Value::Text(text) => Attribute::Text(text),
        Value::Array(items) if matches!(items.first(), Some(Value::Symbol(_))) => {
            let parts = || Arguments::of(Value::Array(items.clone()));
            typed(parts()).unwrap_or_else(|| not_finite(parts()))
        }
        Value::Array(items) => Attribute::Array(items.into_iter().map(to_attribute).collect()),
        Value::Nil | Value::Bytes(_) | Value::Symbol(_) | Value::Hash(_) => Attribute::Nil,
    }
}

/// A length, point or vector, as Ruby sent it.
fn not_finite(mut parts: Arguments) -> Attribute {
    let head = [NOT_FINITE.to_owned(), parts.text().unwrap_or_default()].map(Attribute::Text);
    Attribute::Array(head.into_iter().chain(parts.rest().map(to_attribute)).collect())
}

/// `None` unless its numbers are finite, in millimetres too.
fn typed(mut parts: Arguments) -> Option<Attribute> {
    let tag = parts.text().ok()?;
    let next = || parts.number().ok().filter(|number| (number * MM_PER_INCH).is_finite());
    let numbers: Vec<f64> = std::iter::from_fn(next).collect();
    let scaled = |xyz: [f64; 3]| xyz.map(|inches| inches * MM_PER_INCH);
    Some(match (tag.as_str(), numbers.as_slice()) {
        ("length", &[length]) => Attribute::Length(length * MM_PER_INCH),
        ("time", &[seconds]) => Attribute::Time(seconds),
        ("color", &[red, green, blue, alpha]) => {
            Attribute::Color([red, green, blue, alpha].map(|it| it as u8))
        }
        ("point", &[x, y, z]) => Attribute::Point(scaled([x, y, z])),
        ("vector", &[x, y, z]) => Attribute::Vector(scaled([x, y, z])),
        _ => return None,
    })
}
