//! Attribute dictionaries, in the order in which they were written.

use nalgebra::Matrix4;
use serde_json::{Value, json};
use sketchrig_types::Point;

use crate::{Data, Field, FieldError, Meaning};

/// One pointer wide, since most entities have none.
#[derive(Debug, Clone, Default, PartialEq)]
#[allow(clippy::box_collection)]
pub struct Attributes(Option<Box<Vec<Dictionary>>>);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dictionary {
    /// What it is on, from the entity down; empty if it is on the entity itself.
    pub within: Vec<Holder>,
    pub name: String,
    pub entries: Vec<(String, Attribute)>,
}

/// Something on an entity that can have dictionaries of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Holder {
    Dictionary(String),
    /// What SketchUp makes an entity and the model does not, by its class: `Sketchup::Layers`.
    Part(String),
}

/// The kinds of value that SketchUp stores.
#[derive(Debug, Clone, PartialEq)]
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
    /// A length, point or vector that is too large to be given in millimetres.
    InInches(Box<Attribute>),
}

impl Attributes {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Nested dictionaries and those of parts too.
    pub fn all(&self) -> &[Dictionary] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Those on the entity itself.
    pub fn dictionaries(&self) -> impl Iterator<Item = &Dictionary> {
        self.all().iter().filter(|dictionary| dictionary.within.is_empty())
    }

    pub fn dictionary(&self, name: &str) -> Option<&Dictionary> {
        self.dictionaries().find(|dictionary| dictionary.name == name)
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

    /// The dictionary in this place, created if it is missing.
    pub fn dictionary_mut(&mut self, within: &[Holder], name: &str) -> &mut Dictionary {
        let all = self.0.get_or_insert_default();
        let index = all.iter().position(|it| it.name == name && it.within == within);
        let index = index.unwrap_or_else(|| {
            all.push(Dictionary {
                within: within.to_vec(),
                name: name.to_owned(),
                entries: Vec::new(),
            });
            all.len() - 1
        });
        &mut all[index]
    }

    pub fn set(&mut self, dictionary: &str, key: &str, value: Attribute) {
        self.dictionary_mut(&[], dictionary).set(key, value);
    }

    /// What is nested in it goes too.
    pub fn remove_dictionary(&mut self, within: &[Holder], name: &str) {
        let inside = [within, &[Holder::Dictionary(name.to_owned())]].concat();
        self.0.take_if(|all| {
            all.retain(|it| {
                (it.name != name || it.within != within) && !it.within.starts_with(&inside)
            });
            all.is_empty()
        });
    }
}

impl FromIterator<Dictionary> for Attributes {
    /// The places must be distinct.
    fn from_iter<I: IntoIterator<Item = Dictionary>>(dictionaries: I) -> Self {
        let all: Vec<_> = dictionaries.into_iter().collect();
        Self((!all.is_empty()).then(|| Box::new(all)))
    }
}

impl Dictionary {
    pub fn set(&mut self, key: &str, value: Attribute) {
        match self.entries.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value,
            None => self.entries.push((key.to_owned(), value)),
        }
    }

    /// Its holders and its name, joined by NULs, which no name in SketchUp has.
    pub fn path(&self) -> String {
        let holders = self.within.iter().map(|(Holder::Dictionary(it) | Holder::Part(it))| it);
        Vec::from_iter(holders.chain([&self.name]).map(String::as_str)).join("\0")
    }

    /// The holders and the name in a [`Dictionary::path`].
    pub fn split_path(path: &str) -> (Vec<Holder>, &str) {
        let Some((holders, name)) = path.rsplit_once('\0') else { return (Vec::new(), path) };
        let holder = |name: &str| match name.starts_with("Sketchup::") {
            true => Holder::Part(name.to_owned()),
            false => Holder::Dictionary(name.to_owned()),
        };
        (holders.split('\0').map(holder).collect(), name)
    }
}

impl Attribute {
    /// From a length, point or vector whose numbers are inches.
    pub fn from_inches(value: Self) -> Self {
        let scaled = |inches: f64| inches * crate::MM_PER_INCH;
        let fits = |inches: &f64| scaled(*inches).is_finite() || !inches.is_finite();
        match value {
            Self::Length(length) if fits(&length) => Self::Length(scaled(length)),
            Self::Point(xyz) if xyz.iter().all(fits) => Self::Point(xyz.map(scaled)),
            Self::Vector(xyz) if xyz.iter().all(fits) => Self::Vector(xyz.map(scaled)),
            _ => Self::InInches(Box::new(value)),
        }
    }

    /// The value as the wire shows it. Lengths and points are millimetres.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Nil | Self::InInches(_) => Value::Null,
            Self::Boolean(flag) => json!(flag),
            Self::Integer(number) => json!(number),
            Self::Float(number) | Self::Length(number) | Self::Time(number) => json!(number),
            Self::Text(text) => json!(text),
            Self::Color(rgba) => json!(rgba),
            Self::Point(numbers) | Self::Vector(numbers) => json!(numbers),
            Self::Array(items) => items.iter().map(Self::to_json).collect(),
        }
    }

    fn transform(&mut self, matrix: &Matrix4<f64>) {
        match self {
            Self::Point(point) => point.transform(Meaning::Position, matrix),
            Self::Vector(vector) => vector.transform(Meaning::Offset, matrix),
            Self::Array(items) => items.iter_mut().for_each(|item| item.transform(matrix)),
            _ => {}
        }
    }
}

/// They move with their entity, but are read and set by their own methods.
impl Field for Attributes {
    fn to_data(&self, _: Meaning) -> Data {
        Data::Nil
    }

    fn from_data(_: Data) -> Result<Self, FieldError> {
        Err(FieldError::Expected("a dictionary and a key"))
    }

    fn transform(&mut self, _: Meaning, matrix: &Matrix4<f64>) {
        let entries =
            self.0.iter_mut().flat_map(|all| all.iter_mut()).flat_map(|it| &mut it.entries);
        entries.for_each(|(_, value)| value.transform(matrix));
    }
}
