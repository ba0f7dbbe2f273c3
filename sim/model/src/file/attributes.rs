//! Attribute dictionaries as both formats store them.

use serde::{Deserialize, Serialize};

use crate::{Attribute, Dictionary};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedDictionary {
    /// As [`Dictionary::path`] gives it.
    pub name: String,
    pub entries: Vec<(String, SavedValue)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedValue {
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(Number),
    Text(String),
    Length(Number),
    Time(Number),
    Color([u8; 4]),
    Point([Number; 3]),
    Vector([Number; 3]),
    Array(Vec<SavedValue>),
    InInches(Box<SavedValue>),
}

/// JSON has no number for infinity and NaN, so those are text.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Number {
    Finite(f64),
    Other(String),
}

impl From<f64> for Number {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Finite(number) } else { Self::Other(number.to_string()) }
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        match number {
            Number::Finite(number) => number,
            Number::Other(text) => text.parse().unwrap_or(Self::NAN),
        }
    }
}

impl From<&Dictionary> for SavedDictionary {
    fn from(dictionary: &Dictionary) -> Self {
        let entries = dictionary.entries.iter().map(|(key, value)| (key.clone(), value.into()));
        Self { name: dictionary.path(), entries: entries.collect() }
    }
}

impl From<SavedDictionary> for Dictionary {
    fn from(saved: SavedDictionary) -> Self {
        let (within, name) = Self::split_path(&saved.name);
        let entries = saved.entries.into_iter().map(|(key, value)| (key, value.into()));
        Self { within, name: name.to_owned(), entries: entries.collect() }
    }
}

impl From<&Attribute> for SavedValue {
    fn from(value: &Attribute) -> Self {
        match value {
            Attribute::Nil => Self::Nil,
            Attribute::Boolean(flag) => Self::Boolean(*flag),
            Attribute::Integer(number) => Self::Integer(*number),
            Attribute::Float(number) => Self::Float((*number).into()),
            Attribute::Text(text) => Self::Text(text.clone()),
            Attribute::Length(length) => Self::Length((*length).into()),
            Attribute::Time(seconds) => Self::Time((*seconds).into()),
            Attribute::Color(rgba) => Self::Color(*rgba),
            Attribute::Point(point) => Self::Point(point.map(Into::into)),
            Attribute::Vector(vector) => Self::Vector(vector.map(Into::into)),
            Attribute::InInches(value) => Self::InInches(Box::new((&**value).into())),
            Attribute::Array(items) => Self::Array(items.iter().map(Into::into).collect()),
        }
    }
}

impl From<SavedValue> for Attribute {
    fn from(value: SavedValue) -> Self {
        match value {
            SavedValue::Nil => Self::Nil,
            SavedValue::Boolean(flag) => Self::Boolean(flag),
            SavedValue::Integer(number) => Self::Integer(number),
            SavedValue::Float(number) => Self::Float(number.into()),
            SavedValue::Text(text) => Self::Text(text),
            SavedValue::Length(length) => Self::Length(length.into()),
            SavedValue::Time(seconds) => Self::Time(seconds.into()),
            SavedValue::Color(rgba) => Self::Color(rgba),
            SavedValue::Point(point) => Self::Point(point.map(Into::into)),
            SavedValue::Vector(vector) => Self::Vector(vector.map(Into::into)),
            SavedValue::InInches(value) => Self::InInches(Box::new((*value).into())),
            SavedValue::Array(items) => Self::Array(items.into_iter().map(Into::into).collect()),
        }
    }
}
