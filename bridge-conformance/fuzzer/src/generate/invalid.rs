//! Puts one fault into arguments that were sound.

use serde_json::{Value, json};

use super::random::Random;

/// Replaces, removes or adds one value, mostly near the top.
pub fn make_invalid(random: &mut Random, arguments: &mut Value) {
    let depth_max = random.pick(&[1, 1, 2, 5]);
    let mut places = places_in(arguments);
    places.retain(|pointer| pointer.matches('/').count() <= depth_max);
    if places.is_empty() {
        arguments["surplus"] = arbitrary_value(random);
        return;
    }
    let pointer = random.pick(&places);
    let (parent, key) = pointer.rsplit_once('/').expect("a pointer below the top");
    let (roll, arbitrary_value) = (random.below(10), arbitrary_value(random));
    match (roll, arguments.pointer_mut(parent)) {
        (0..=1, Some(Value::Object(fields))) => drop(fields.shift_remove(key)),
        (2, Some(Value::Object(fields))) => drop(fields.insert("surplus".into(), arbitrary_value)),
        (0, Some(Value::Array(items))) => drop(items.pop()),
        (1, Some(Value::Array(items))) => items.push(items[0].clone()),
        _ => {
            let place = arguments.pointer_mut(&pointer).expect("it has just been listed");
            *place = if roll > 5 {
                near_miss(random, place).unwrap_or(arbitrary_value)
            } else {
                arbitrary_value
            };
        }
    }
}

/// No small positive integer is among these, since as an id it would name another entity on each side.
pub fn arbitrary_value(random: &mut Random) -> Value {
    random.one_of(json!([
        null, null, true, false, 0, -1, 0.5, 8.0, 2_147_483_648_u64, u64::MAX, "", "x", "-1", "@",
        [], [null], [[]], ["x", 0, 0], [0.5, 0.5, 0.5], {}, {"x": 0}, {"min": 0},
    ]))
}

/// A value of the same type, at or just past a limit.
fn near_miss(random: &mut Random, value: &Value) -> Option<Value> {
    match value {
        Value::Number(_) => Some(random.one_of(json!([
            0,
            -0.0,
            -50,
            1e-10,
            0.02,
            0.0254,
            0.03,
            0.09,
            0.99,
            1e9,
            -1e9,
            1.000_000_1e9,
            1e300,
        ]))),
        Value::String(id) if id.starts_with("$s") => {
            let id = format!("${{{}}}", &id[1..]);
            Some(json!(
                random
                    .pick(&["{} ", " {}", "+{}", "{}x", "{}.0", "-{}", "{}\n"])
                    .replace("{}", &id)
            ))
        }
        Value::String(text) if !text.starts_with('$') => Some(json!(text.to_uppercase())),
        _ => None,
    }
}

/// A JSON pointer to each value inside `value`, parents first.
pub fn places_in(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        Value::Object(fields) if !fields.contains_key("$literal") => {
            fields.keys().cloned().zip(fields.values()).collect()
        }
        _ => Vec::new(),
    };
    let places = |(key, child): (String, &Value)| {
        let inner = std::iter::once(String::new()).chain(places_in(child));
        inner.map(move |rest| format!("/{key}{rest}"))
    };
    children.into_iter().flat_map(places).collect()
}
