//! Attribute dictionaries, in the order in which they were written.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sketchrig_protocol::Point;

/// One pointer wide, since most entities have none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[allow(clippy::box_collection)]
pub struct Attributes(Option<Box<Vec<Dictionary>>>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dictionary {
    pub name: String,
    pub entries: Vec<(String, Attribute)>,
}

/// The kinds of value that SketchUp stores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attribute {
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Length(f64),
    /// Seconds since 1970.
    Time(f64),
    Color([u8; 4]),
    Point(Point),
    Vector(Point),
    Array(Vec<Attribute>),
}

impl Attributes {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn dictionaries(&self) -> &[Dictionary] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn dictionary(&self, name: &str) -> Option<&Dictionary> {
        self.dictionaries().iter().find(|dictionary| dictionary.name == name)
    }

    pub fn get(&self, dictionary: &str, key: &str) -> Option<&Attribute> {
        let entries = &self.dictionary(dictionary)?.entries;
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn text(&self, dictionary: &str, key: &str) -> Option<&str> {
        match self.get(dictionary, key)? {
            Attribute::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The dictionary of this name, created if it is missing.
    pub fn dictionary_mut(&mut self, name: &str) -> &mut Dictionary {
        let all = self.0.get_or_insert_default();
        let index =
            all.iter().position(|dictionary| dictionary.name == name).unwrap_or_else(|| {
                all.push(Dictionary { name: name.to_owned(), entries: Vec::new() });
                all.len() - 1
            });
        &mut all[index]
    }

    pub fn set(&mut self, dictionary: &str, key: &str, value: Attribute) {
        let entries = &mut self.dictionary_mut(dictionary).entries;
        match entries.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value,
            None => entries.push((key.to_owned(), value)),
        }
    }

    pub fn remove_dictionary(&mut self, name: &str) {
        self.0.take_if(|all| {
            all.retain(|dictionary| dictionary.name != name);
            all.is_empty()
        });
    }
}

impl FromIterator<Dictionary> for Attributes {
    /// The names must be distinct.
    fn from_iter<I: IntoIterator<Item = Dictionary>>(dictionaries: I) -> Self {
        let all: Vec<_> = dictionaries.into_iter().collect();
        Self((!all.is_empty()).then(|| Box::new(all)))
    }
}

impl Attribute {
    /// The value as the wire shows it. Lengths and points are millimetres.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Nil => Value::Null,
            Self::Boolean(flag) => json!(flag),
            Self::Integer(number) => json!(number),
            Self::Float(number) | Self::Length(number) | Self::Time(number) => json!(number),
            Self::Text(text) => json!(text),
            Self::Color(rgba) => json!(rgba),
            Self::Point(numbers) | Self::Vector(numbers) => json!(numbers),
            Self::Array(items) => items.iter().map(Self::to_json).collect(),
        }
    }
}
