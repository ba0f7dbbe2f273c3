//! JSON as it is written in a file, which says more than a parsed value can hold.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sketchrig_files::to_pretty_json;

use crate::Object;

/// The keys that tell the entries of the library and of the asset lock apart.
const IDENTITIES: [&str; 2] = ["id", "component_id"];

pub(crate) type Member<'a> = (Cow<'a, str>, &'a RawValue);

/// An object's members in order, repeated keys too. Anything else has none.
pub(crate) fn members(json: &str) -> Vec<Member<'_>> {
    #[derive(Deserialize)]
    struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

    struct Members;

    impl<'de> Visitor<'de> for Members {
        type Value = Vec<Member<'de>>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut members = Vec::new();
            while let Some((Key(key), value)) = map.next_entry()? {
                members.push((key, value));
            }
            Ok(members)
        }
    }

    serde_json::Deserializer::from_str(json).deserialize_map(Members).unwrap_or_default()
}

/// An array's items. Anything else has none.
pub(crate) fn items(json: &str) -> Vec<&RawValue> {
    serde_json::from_str(json).unwrap_or_default()
}

/// The text to save in place of `old`. Parsing rounds a long number, respells `1.10` and drops a
/// repeated key; wherever the value has not been changed since, this puts back what was written.
pub(crate) fn rewrite(old: Option<&str>, new: &Object) -> String {
    // A repeated key's value comes with its own line ends.
    to_pretty_json(&ObjectOver { old: old.unwrap_or_default(), new }).replace('\r', "")
}

struct ObjectOver<'a> {
    old: &'a str,
    new: &'a Object,
}

struct ValueOver<'a> {
    old: Option<&'a RawValue>,
    new: &'a Value,
}

impl Serialize for ObjectOver<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut written = HashMap::<_, Vec<_>>::new();
        for (key, value) in members(self.old) {
            written.entry(key).or_default().push(value);
        }
        let mut map = out.serialize_map(Some(self.new.len()))?;
        for (key, new) in self.new {
            let mut values = written.remove(key.as_str()).unwrap_or_default();
            // Of a repeated key, such as "//" for remarks, the last is the one that is read.
            let old = values.pop();
            values.into_iter().try_for_each(|earlier| map.serialize_entry(key, earlier))?;
            map.serialize_entry(key, &ValueOver { old, new })?;
        }
        map.end()
    }
}

impl Serialize for ValueOver<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Some(old) = self.old else { return self.new.serialize(out) };
        match self.new {
            Value::Object(new) => ObjectOver { old: old.get(), new }.serialize(out),
            Value::Array(new) => out.collect_seq(paired(&items(old.get()), new)),
            new if serde_json::from_str::<Value>(old.get()).is_ok_and(|old| old == *new) => {
                old.serialize(out)
            }
            new => new.serialize(out),
        }
    }
}

/// Each new item with the old one at its index, unless its id shows that it has shifted.
fn paired<'a>(old: &[&'a RawValue], new: &'a [Value]) -> Vec<ValueOver<'a>> {
    let id_of = |item: &'a Value| IDENTITIES.iter().find_map(|key| item[key].as_str());
    let written_id = |item: &&RawValue| {
        let members = members(item.get());
        IDENTITIES.iter().find_map(|wanted| {
            let (_, id) = members.iter().rfind(|(key, _)| key == wanted)?;
            serde_json::from_str::<String>(id.get()).ok()
        })
    };
    let has_ids = new.iter().any(|item| id_of(item).is_some());
    let old_ids: Vec<_> = if has_ids { old.iter().map(written_id).collect() } else { Vec::new() };
    let by_id: HashMap<_, _> = old_ids.iter().map(Option::as_deref).zip(old).collect();
    let pair = |(index, new)| {
        let id = id_of(new);
        let shifted = id.is_some() && old_ids.get(index).map(Option::as_deref) != Some(id);
        let old = if shifted { by_id.get(&id).copied() } else { old.get(index) };
        ValueOver { old: old.copied(), new }
    };
    new.iter().enumerate().map(pair).collect()
}
