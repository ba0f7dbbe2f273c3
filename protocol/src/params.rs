//! A JSON object whose values are read only when asked for, with errors that name the field.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::MapDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::RpcError;

/// The members of an object, as slices of the frame. A 60 MiB trace is thus read one operation at a
/// time, and never becomes a tree.
#[derive(Debug, Default)]
pub struct Params<'a>(Vec<(Key<'a>, &'a RawValue)>);

#[derive(Debug, Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Params<'a> {
    /// Reads `raw`, which is the value of `field`.
    pub fn of(field: &str, raw: Option<&'a RawValue>) -> Result<Self, RpcError> {
        let object = raw.and_then(|raw| serde_json::from_str(raw.get()).ok());
        object.ok_or_else(|| RpcError::invalid(field, "expected an object"))
    }

    /// Of repeated keys the last counts, as in Ruby and Python.
    pub fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().rev().find(|(name, _)| name.0 == key).map(|(_, value)| *value)
    }

    /// The value of `key`, if it is there and is a `T`.
    pub fn peek<T: Deserialize<'a>>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.get(key)?.get()).ok()
    }

    /// Moves the members named in `keys` to an object of their own.
    pub fn split_off(&mut self, keys: &[&str]) -> Self {
        Self(self.0.extract_if(.., |(name, _)| keys.contains(&&*name.0)).collect())
    }

    /// Reads the whole object as a `T`. A null member counts as absent.
    pub fn read<T: Deserialize<'a>>(&self) -> Result<T, RpcError> {
        let members = || {
            let present = self.0.iter().filter(|(_, value)| value.get() != "null");
            MapDeserializer::new(present.map(|(name, value)| (&*name.0, *value)))
        };
        // Tracking the path costs, so only a failure pays for it.
        T::deserialize(members())
            .or_else(|_| serde_path_to_error::deserialize(members()).map_err(name_the_field))
    }
}

fn name_the_field(error: serde_path_to_error::Error<serde_json::Error>) -> RpcError {
    let path = error.path().to_string();
    let text = error.inner().to_string();
    // The position is within one value, so it would mislead.
    let problem = text.rsplit_once(" at line ").map_or(text.as_str(), |(problem, _)| problem);
    match problem.strip_prefix("missing field `").map(|name| name.trim_end_matches('`')) {
        Some(name) if path == "." => RpcError::invalid(name, "is required"),
        Some(name) => RpcError::invalid(format_args!("{path}.{name}"), "is required"),
        None if problem == "number out of range" => {
            RpcError::invalid(path, "the number is infinite; give a finite one")
        }
        None => RpcError::invalid(path, problem),
    }
}

impl<'de> Deserialize<'de> for Params<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Members;
        impl<'de> Visitor<'de> for Members {
            type Value = Params<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Params<'de>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Params)
            }
        }
        deserializer.deserialize_map(Members)
    }
}
