//! The small language inside a scenario's values: `$references`, `=arithmetic`, generators and
//! patterns. `docs/scenarios.md` is its manual.

use serde_json::{Map, Value, json};

mod arithmetic;
mod pattern;
mod picture;

pub use pattern::{Matcher, Mismatch, Tolerance};

/// The most items that one `repeat` makes.
pub const REPEATS_MAX: u64 = 1_000_000;
/// The most bytes that one generator makes: twice the largest frame.
pub const GENERATED_BYTES_MAX: usize = 128 << 20;

/// A value that the scenario could not work out.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ValueError {
    /// The scenario itself is wrong.
    #[error("{0}")]
    Invalid(String),
    /// An earlier result lacks a part, so it is the target that is wrong.
    #[error("${reference} is missing from {holder}")]
    Missing { reference: String, holder: String },
}

fn invalid<T>(message: impl Into<String>) -> Result<T, ValueError> {
    Err(ValueError::Invalid(message.into()))
}

/// The values that `$name` can refer to.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    values: Map<String, Value>,
}

impl Scope {
    pub fn set(&mut self, name: &str, value: Value) {
        self.values.insert(name.to_owned(), value);
    }

    /// The `$i` of the step that is being repeated.
    pub fn round(&self) -> Option<u64> {
        self.values.get("i")?.as_u64()
    }

    /// `None` leaves `$i` as it is.
    pub fn set_round(&mut self, round: Option<u64>) {
        round.into_iter().for_each(|index| self.set("i", json!(index)));
    }

    /// Replaces the references, arithmetic and generators in `template`.
    pub fn expand(&self, template: &Value) -> Result<Value, ValueError> {
        self.view().expand(template)
    }

    /// Like [`Self::expand`], for a value that is used as text.
    pub fn expand_text(&self, template: &str) -> Result<String, ValueError> {
        self.view().expand_string(template).map(|value| text_of(&value))
    }

    /// A whole number that is at most `most`.
    pub fn expand_count(&self, template: &Value, most: u64) -> Result<u64, ValueError> {
        self.view().count(template, most)
    }

    fn view(&self) -> View<'_> {
        View {
            scope: self,
            index: None,
            items_max: REPEATS_MAX,
            bytes_max: GENERATED_BYTES_MAX as u64,
        }
    }
}

/// A scope, and the `$i` of the `$repeat` that is being expanded.
#[derive(Clone, Copy)]
struct View<'a> {
    scope: &'a Scope,
    index: Option<u64>,
    /// This value's share of the limits, which apply to all that the enclosing `$repeat`s make.
    items_max: u64,
    bytes_max: u64,
}

impl View<'_> {
    fn expand(self, template: &Value) -> Result<Value, ValueError> {
        match template {
            Value::String(text) => self.expand_string(text),
            Value::Array(items) => self.expand_items(items).map(Value::Array),
            Value::Object(fields) => match sole_entry(fields) {
                Some(("$literal", value)) => Ok(value.clone()),
                Some(("$repeat", spec)) => self.repeat(spec).map(Value::Array),
                Some(("$text", spec)) => self.long_text(spec),
                _ => fields
                    .iter()
                    .map(|(key, value)| Ok((self.interpolate(key)?, self.expand(value)?)))
                    .collect(),
            },
            scalar => Ok(scalar.clone()),
        }
    }

    /// A `$repeat` among a list's items adds its own items in place.
    fn expand_items(self, items: &[Value]) -> Result<Vec<Value>, ValueError> {
        let mut expanded = Vec::with_capacity(items.len());
        for item in items {
            match repeat_spec(item) {
                Some(spec) => expanded.extend(self.repeat(spec)?),
                None => expanded.push(self.expand(item)?),
            }
        }
        Ok(expanded)
    }

    fn expand_string(self, text: &str) -> Result<Value, ValueError> {
        if let Some(formula) = text.strip_prefix('=') {
            return arithmetic::evaluate(formula, &|path| self.look_up(path));
        }
        match whole_reference(text) {
            Some(path) => self.look_up(path),
            None => self.interpolate(text).map(Value::String),
        }
    }

    fn interpolate(self, text: &str) -> Result<String, ValueError> {
        let mut done = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("${") {
            let Some((path, after)) = after.split_once('}') else {
                return invalid(format!("`{text}` opens `${{` and never closes it"));
            };
            done.push_str(before);
            done.push_str(&text_of(&self.look_up(path)?));
            rest = after;
        }
        Ok(done + rest)
    }

    fn look_up(self, path: &str) -> Result<Value, ValueError> {
        let mut segments = path.split('.');
        let name = segments.next().unwrap_or_default();
        let index = self.index.filter(|_| name == "i").map(Value::from);
        let Some(mut value) = index.as_ref().or(self.scope.values.get(name)) else {
            return invalid(format!("nothing is named ${name}; save a result with `as: {name}`"));
        };
        for segment in segments {
            let indirect = segment.strip_prefix('$').map(|name| self.look_up(name)).transpose()?;
            let segment = &indirect.as_ref().map_or_else(|| segment.to_owned(), text_of);
            match child(value, segment) {
                Some(inner) => value = inner,
                None => {
                    let missing =
                        || ValueError::Missing { reference: path.into(), holder: brief(value) };
                    return converted(value, segment).ok_or_else(missing);
                }
            }
        }
        Ok(value.clone())
    }

    fn repeat(self, spec: &Value) -> Result<Vec<Value>, ValueError> {
        let (times, template) = self.times_of("$repeat", spec, self.items_max)?;
        let [items_max, bytes_max] = [self.items_max, self.bytes_max].map(|it| it / times.max(1));
        let mut bytes = 0;
        let item = |index| {
            let item =
                View { index: Some(index), items_max, bytes_max, ..self }.expand(template)?;
            bytes += text_of(&item).len() as u64;
            if bytes > self.bytes_max {
                return invalid(format!("$repeat makes at most {GENERATED_BYTES_MAX} bytes"));
            }
            Ok(item)
        };
        (0..times).map(item).collect()
    }

    fn long_text(self, spec: &Value) -> Result<Value, ValueError> {
        let (times, unit) = self.times_of("$text", spec, GENERATED_BYTES_MAX as u64)?;
        let unit = text_of(&self.expand(unit)?);
        if (unit.len() as u64).saturating_mul(times) > self.bytes_max {
            return invalid(format!("$text makes at most {GENERATED_BYTES_MAX} bytes"));
        }
        Ok(Value::String(unit.repeat(times as usize)))
    }

    fn times_of<'v>(
        self,
        generator: &str,
        spec: &'v Value,
        most: u64,
    ) -> Result<(u64, &'v Value), ValueError> {
        match (spec.get("times"), spec.get("of")) {
            (Some(times), Some(of)) => Ok((self.count(times, most)?, of)),
            _ => invalid(format!("{generator} takes {{times, of}}, not {}", brief(spec))),
        }
    }

    fn count(self, template: &Value, most: u64) -> Result<u64, ValueError> {
        let value = self.expand(template)?;
        match value.as_u64() {
            Some(count) if count <= most => Ok(count),
            _ => invalid(format!("{} is not a whole number from 0 to {most}", brief(&value))),
        }
    }
}

/// The path of a string that is one reference and nothing else, such as `$box.id`.
pub fn whole_reference(text: &str) -> Option<&str> {
    let path = text.strip_prefix('$')?;
    let named = path.starts_with(|first: char| first.is_ascii_alphabetic());
    (named && path.chars().all(|c| c.is_alphanumeric() || "_.-$".contains(c))).then_some(path)
}

fn sole_entry(fields: &Map<String, Value>) -> Option<(&str, &Value)> {
    fields.iter().next().filter(|_| fields.len() == 1).map(|(key, value)| (key.as_str(), value))
}

fn repeat_spec(item: &Value) -> Option<&Value> {
    let (key, spec) = sole_entry(item.as_object()?)?;
    (key == "$repeat").then_some(spec)
}

fn child<'v>(value: &'v Value, segment: &str) -> Option<&'v Value> {
    match value {
        Value::Array(items) => items.get(segment.parse::<usize>().ok()?),
        // Tools answer with `id` and operations with `entity_ids`; `.id` reads either.
        _ if segment == "id" => value.get("id").or_else(|| value.get("entity_ids")?.get(0)),
        _ => value.get(segment),
    }
}

/// The last segment of a path may convert: tools give ids as numbers, operations as text.
fn converted(value: &Value, segment: &str) -> Option<Value> {
    match (segment, value) {
        ("text", _) => Some(Value::String(text_of(value))),
        ("number", Value::Number(_)) => Some(value.clone()),
        ("number", Value::String(text)) => text.parse().ok().map(Value::Number),
        ("length", _) => length_of(value).map(|length| json!(length)),
        _ => None,
    }
}

fn length_of(value: &Value) -> Option<usize> {
    match value {
        Value::Array(items) => Some(items.len()),
        Value::Object(fields) => Some(fields.len()),
        Value::String(text) => Some(text.len()),
        _ => None,
    }
}

/// A string's own text, or any other value as JSON.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The text of each item of a list, or of a lone value.
pub fn texts_of(value: &Value) -> Vec<String> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .map(text_of)
        .collect()
}

/// JSON short enough for one line of a report.
pub fn brief(value: &Value) -> String {
    shortened(&value.to_string(), 300)
}

pub fn shortened(text: &str, bytes_max: usize) -> String {
    if text.len() <= bytes_max {
        return text.to_owned();
    }
    format!("{}… ({} bytes)", &text[..text.floor_char_boundary(bytes_max)], text.len())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn scope() -> Scope {
        let mut scope = Scope::default();
        scope.set("tool", json!({"id": 7, "name": "leg"}));
        scope.set("op", json!({"entity_ids": ["12", "13"]}));
        scope
    }

    #[rstest]
    #[case(json!("$tool.id"), json!(7))]
    #[case(json!("$tool.id.text"), json!("7"))]
    #[case(json!("$op.id"), json!("12"))]
    #[case(json!("$op.entity_ids.1.number"), json!(13))]
    #[case(json!("$op.entity_ids.length"), json!(2))]
    #[case(json!("a ${tool.name} and ${tool.id}"), json!("a leg and 7"))]
    #[case(json!({"$repeat": {"times": 2, "of": "$op.entity_ids.$i"}}), json!(["12", "13"]))]
    #[case(json!("$5 each"), json!("$5 each"))]
    #[case(json!({"${tool.name}": "=$tool.id * 2"}), json!({"leg": 14}))]
    #[case(json!({"$literal": ["$tool", "=1"]}), json!(["$tool", "=1"]))]
    #[case(json!([9, {"$repeat": {"times": 2, "of": "=$i + 1"}}]), json!([9, 1, 2]))]
    #[case(json!({"$text": {"times": 3, "of": "ab"}}), json!("ababab"))]
    fn expands(#[case] template: Value, #[case] expected: Value) {
        assert_eq!(scope().expand(&template), Ok(expected));
    }

    #[test]
    fn generators_reach_their_limits() {
        let grid = json!({"$repeat": {"times": 1000, "of": {"$repeat": {"times": 1000, "of": 0}}}});
        assert_eq!(scope().expand(&grid).unwrap()[999][999], 0);
        let text = json!({"$text": {"times": GENERATED_BYTES_MAX / 2, "of": "ab"}});
        assert_eq!(length_of(&scope().expand(&text).unwrap()), Some(GENERATED_BYTES_MAX));
    }

    #[rstest]
    #[case(|times| json!({"$repeat": {"times": times, "of": "$tool.name"}}))]
    #[case(|times| json!({"$text": {"times": times, "of": "abc"}}))]
    #[case(|times| json!({"$repeat": {"times": 3, "of": {"$text": {"times": times, "of": "a"}}}}))]
    fn generated_bytes_count_together(#[case] three_bytes: fn(u64) -> Value) {
        let scope = scope();
        let expand = |times| View { bytes_max: 12, ..scope.view() }.expand(&three_bytes(times));
        assert!(expand(4).is_ok());
        assert!(expand(5).unwrap_err().to_string().contains("makes at most"));
    }

    #[rstest]
    #[case(json!("$nobody"), "nothing is named $nobody")]
    #[case(json!("$tool.size"), "$tool.size is missing from")]
    #[case(json!("${tool.id"), "never closes")]
    #[case(json!({"$repeat": {"times": REPEATS_MAX + 1, "of": 0}}), "from 0 to 1000000")]
    #[case(json!({"$text": {"times": GENERATED_BYTES_MAX, "of": "ab"}}), "at most")]
    #[case(json!({"$repeat": {"times": 1000, "of": {"$repeat": {"times": 1001, "of": 0}}}}), "from 0 to 1000")]
    #[case(json!({"$repeat": 3}), "takes {times, of}")]
    fn explains(#[case] template: Value, #[case] message: &str) {
        let error = scope().expand(&template).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
