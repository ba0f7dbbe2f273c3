//! Holds the objects inside a payload to the same rules as the payload itself.

use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

/// A `T` that was written as an object. serde would also take a list of its fields' values.
struct Object<T>(T);

pub fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    Object::deserialize(input).map(|Object(value)| value)
}

pub fn some_object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    Option::deserialize(input).map(|given| given.map(|Object(value)| value))
}

pub fn objects<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    Vec::deserialize(input).map(|items| items.into_iter().map(|Object(value)| value).collect())
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Members<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Members<T> {
            type Value = T;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(members))
            }
        }
        input.deserialize_map(Members(PhantomData)).map(Self)
    }
}

/// The payload without its null members, which count as absent; `None` if it has none. This builds
/// a tree, so it is only for a payload that could not be read as it was.
pub fn without_nulls(payload: &RawValue) -> Option<Box<RawValue>> {
    let text = Some(payload.get()).filter(|text| text.contains("null"))?;
    let mut tree = serde_json::from_str(text).ok()?;
    drop_nulls(&mut tree);
    Some(crate::rpc::to_json(&tree))
}

fn drop_nulls(tree: &mut Value) {
    match tree {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(members) => members.retain(|key, member| {
            // The keys of attributes are the client's own, not optional fields.
            if key != "attributes" {
                drop_nulls(member);
            }
            !member.is_null()
        }),
        _ => {}
    }
}
