//! Keys such as `Rotation` or `sillHeight`. The design may hold any key, so reading passes over them.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use schemars::{JsonSchema, schema_for};
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::{Clearance, DesignModel, Instance, Kind, Metadata, Opening, Project, Space, Wall};

/// A key that is one of ours but for letter case, spaces or hyphens, where ours is absent.
#[derive(Debug, Clone, PartialEq)]
pub struct Misspelt {
    /// The keys of the objects around it, outermost first.
    pub parents: Vec<String>,
    pub written: String,
    pub meant: &'static str,
}

impl Project {
    pub fn misspelt_keys(&self) -> Vec<Misspelt> {
        let mut found = Vec::new();
        let walk = Walk { place: Place::Design, parents: &mut Vec::new(), found: &mut found };
        // The text has been read as a design, so only an entry written as an array stops this.
        let _ = walk.deserialize(&mut serde_json::Deserializer::from_str(self.text()));
        found
    }
}

/// An object that has optional keys, or leads to one.
#[derive(Clone, Copy)]
enum Place {
    Design,
    Metadata,
    Collection(Kind),
    Entry(Kind),
    Clearance,
}

impl Place {
    fn child(self, key: &str) -> Option<Self> {
        match (self, key) {
            (Self::Design, "metadata") => Some(Self::Metadata),
            (Self::Design, _) => Kind::of_collection(key).map(Self::Collection),
            (Self::Collection(kind), _) => Some(Self::Entry(kind)),
            (Self::Entry(Kind::Component | Kind::Light), "clearance") => Some(Self::Clearance),
            _ => None,
        }
    }

    fn known_keys(self) -> &'static [String] {
        macro_rules! keys_of {
            ($type:ty) => {{
                static KEYS: LazyLock<Vec<String>> = LazyLock::new(properties::<$type>);
                &KEYS
            }};
        }
        match self {
            Self::Design => keys_of!(DesignModel),
            Self::Metadata => keys_of!(Metadata),
            Self::Collection(_) => &[],
            Self::Entry(Kind::Space) => keys_of!(Space),
            Self::Entry(Kind::Wall) => keys_of!(Wall),
            Self::Entry(Kind::Opening) => keys_of!(Opening),
            Self::Entry(Kind::Component | Kind::Light) => keys_of!(Instance),
            Self::Clearance => keys_of!(Clearance),
        }
    }

    fn key_meant_by(self, written: &str) -> Option<&'static str> {
        if written.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') {
            return None;
        }
        self.known_keys()
            .iter()
            .map(String::as_str)
            .find(|known| letters(known).eq(letters(written)))
    }
}

fn properties<T: JsonSchema>() -> Vec<String> {
    let schema = schema_for!(T);
    let properties = schema.get("properties").and_then(Value::as_object);
    properties.into_iter().flat_map(|properties| properties.keys().cloned()).collect()
}

fn letters(key: &str) -> impl Iterator<Item = char> {
    let letters = key.chars().filter(|&sign| !sign.is_whitespace() && !matches!(sign, '_' | '-'));
    letters.map(|letter| letter.to_ascii_lowercase())
}

/// One pass over the text, which builds no tree.
struct Walk<'w, 'de> {
    place: Place,
    parents: &'w mut Vec<Cow<'de, str>>,
    found: &'w mut Vec<Misspelt>,
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> DeserializeSeed<'de> for Walk<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_, 'de> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { place, parents, found } = self;
        let mut keys = Vec::with_capacity(16);
        while let Some(Key(key)) = map.next_key()? {
            keys.push(key.clone());
            if let Some(place) = place.child(&key) {
                parents.push(key);
                map.next_value_seed(Walk { place, parents, found })?;
                parents.pop();
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        found.extend(keys.iter().filter_map(|written| {
            let meant = place.key_meant_by(written).filter(|it| !keys.contains(&(*it).into()))?;
            let parents = parents.iter().map(ToString::to_string).collect();
            Some(Misspelt { parents, written: written.to_string(), meant })
        }));
        Ok(())
    }
}
