//! How entities are named and marked on the wire.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// Dictionary, then key, then value.
pub type Attributes = BTreeMap<String, BTreeMap<String, Value>>;

/// The attribute dictionary that says who owns an entity, and its key for the owner.
pub const MARK_DICTIONARY: &str = "sketchrig";
pub const MARK_PROJECT: &str = "project";
/// The key of a mark in which a bridge notes the [`Contents`] of a file that it loaded.
pub const MARK_LOADED: &str = "loaded";

/// SketchUp's `entityID`. It is written as a string, and read from a string or an integer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum EntityRef {
    Id(EntityId),
    /// The entities of an earlier operation in the same trace; `"@operation_id"` on the wire.
    Result(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntityType {
    Group,
    Component,
}

impl From<EntityId> for EntityRef {
    fn from(id: EntityId) -> Self {
        Self::Id(id)
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for EntityId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for EntityRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Id(id) => id.serialize(serializer),
            Self::Result(operation_id) => serializer.collect_str(&format_args!("@{operation_id}")),
        }
    }
}

impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match EntityRef::deserialize(deserializer)? {
            EntityRef::Id(id) => Ok(id),
            EntityRef::Result(_) => Err(de::Error::custom("only a trace can refer to results")),
        }
    }
}

impl<'de> Deserialize<'de> for EntityRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntityRefVisitor)
    }
}

struct EntityRefVisitor;

impl Visitor<'_> for EntityRefVisitor {
    type Value = EntityRef;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an entity id, as an integer or a string of digits")
    }

    fn visit_u64<E: de::Error>(self, id: u64) -> Result<EntityRef, E> {
        Ok(EntityId(id).into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<EntityRef, E> {
        if let Some(operation_id) = text.strip_prefix('@') {
            return Ok(EntityRef::Result(operation_id.to_owned()));
        }
        match text.parse() {
            Ok(id) if !text.starts_with('+') => self.visit_u64(id),
            _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }
}
