//! Compares what a target said with what a step expects.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::{Scope, ValueError, brief, invalid, length_of, picture, repeat_spec, text_of};
use crate::measure;

/// How far a number may be from the expected one. Two integers must be equal.
#[derive(Debug, Clone, Copy)]
pub struct Tolerance {
    pub absolute: f64,
}

impl Tolerance {
    /// Covers a round trip through inches and the snapping of solid operations, in volumes too.
    const RELATIVE: f64 = 1e-6;
    pub const DEFAULT: Self = Self { absolute: 1e-3 };

    fn allows(self, expected: f64, observed: f64) -> bool {
        (expected - observed).abs() <= self.absolute.max(expected.abs() * Self::RELATIVE)
    }
}

/// The first place where a value differs from its pattern.
#[derive(Debug, Clone, PartialEq)]
pub struct Mismatch {
    /// Dotted, as in a reference; empty for the value itself.
    pub path: String,
    pub expected: String,
    pub observed: String,
}

impl Mismatch {
    fn new(expected: impl Into<String>, observed: Option<&Value>) -> Self {
        let observed = observed.map_or_else(|| "nothing".into(), brief);
        Self { path: String::new(), expected: expected.into(), observed }
    }

    fn under(mut self, segment: impl std::fmt::Display) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.path = format!("{segment}{dot}{}", self.path);
        self
    }
}

type Verdict = Result<Option<Mismatch>, ValueError>;

#[derive(Clone, Copy)]
pub struct Matcher<'a> {
    /// `None` while comparing with saved data, in which `$` means nothing.
    scope: Option<&'a Scope>,
    tolerance: Tolerance,
    extra_keys_allowed: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(scope: &'a Scope, tolerance: Tolerance) -> Self {
        Self { scope: Some(scope), tolerance, extra_keys_allowed: true }
    }

    /// How two plain values differ, if they do.
    pub fn difference(before: &Value, after: &Value) -> Option<Mismatch> {
        let plain = Self { scope: None, tolerance: Tolerance::DEFAULT, extra_keys_allowed: false };
        plain.compare(before, Some(after)).unwrap_or_default()
    }

    /// `observed` is `None` for a key that is not there.
    pub fn compare(self, pattern: &Value, observed: Option<&Value>) -> Verdict {
        match (pattern, self.scope) {
            (Value::String(_), Some(scope)) => self.compare_data(&scope.expand(pattern)?, observed),
            (Value::Object(fields), _) => self.compare_object(fields, observed),
            (Value::Array(items), Some(scope))
                if items.iter().any(|it| repeat_spec(it).is_some()) =>
            {
                self.compare_array(&with_repeats_in_place(items, scope)?, observed)
            }
            (Value::Array(items), _) => self.compare_array(items, observed),
            _ => Ok(unless(self.equal(pattern, observed), || brief(pattern), observed)),
        }
    }

    fn compare_data(self, data: &Value, observed: Option<&Value>) -> Verdict {
        Self { scope: None, ..self }.compare(data, observed)
    }

    fn equal(self, expected: &Value, observed: Option<&Value>) -> bool {
        match (expected, observed) {
            (Value::Number(a), Some(Value::Number(b))) if a.is_f64() || b.is_f64() => {
                a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| self.tolerance.allows(a, b))
            }
            _ => Some(expected) == observed,
        }
    }

    fn compare_array(self, patterns: &[Value], observed: Option<&Value>) -> Verdict {
        let Some(items) = observed.and_then(Value::as_array).filter(|a| a.len() == patterns.len())
        else {
            let expected = format!("a list of {}: {}", patterns.len(), self.show(&json!(patterns)));
            return Ok(Some(Mismatch::new(expected, observed)));
        };
        first_mismatch(patterns.iter().zip(items).enumerate().map(|(index, (pattern, item))| {
            Ok(self.compare(pattern, Some(item))?.map(|mismatch| mismatch.under(index)))
        }))
    }

    fn compare_object(self, fields: &Map<String, Value>, observed: Option<&Value>) -> Verdict {
        let object = observed.and_then(Value::as_object);
        let not_an_object = || Mismatch::new(self.show(&json!(fields)), observed);
        if fields.is_empty() && object.is_none() {
            return Ok(Some(not_an_object()));
        }
        let mismatch = first_mismatch(fields.iter().map(|(key, pattern)| {
            if let Some(scope) = self.scope.filter(|_| is_operator(key)) {
                return self.apply(scope, key, pattern, observed);
            }
            let key = self.expand_key(key)?;
            let Some(object) = object else { return Ok(Some(not_an_object())) };
            Ok(self.compare(pattern, object.get(&key))?.map(|mismatch| mismatch.under(key)))
        }))?;
        Ok(mismatch.or_else(|| self.extra_key(fields, object?)))
    }

    fn expand_key(self, key: &str) -> Result<String, ValueError> {
        self.scope.map_or_else(|| Ok(key.to_owned()), |scope| scope.view().interpolate(key))
    }

    fn extra_key(
        self,
        fields: &Map<String, Value>,
        object: &Map<String, Value>,
    ) -> Option<Mismatch> {
        if self.extra_keys_allowed || self.scope.is_some() && fields.keys().any(|k| is_operator(k))
        {
            return None;
        }
        let named: HashSet<String> = fields.keys().flat_map(|key| self.expand_key(key)).collect();
        let (key, value) = object.iter().find(|(key, _)| !named.contains(*key))?;
        Some(Mismatch::new("nothing", Some(value)).under(key))
    }

    fn apply(
        self,
        scope: &Scope,
        operator: &str,
        operand: &Value,
        observed: Option<&Value>,
    ) -> Verdict {
        match operator {
            "$literal" => self.compare_data(operand, observed),
            "$repeat" | "$text" => {
                self.compare_data(&scope.expand(&json!({operator: operand}))?, observed)
            }
            "$exactly" => Self { extra_keys_allowed: false, ..self }.compare(operand, observed),
            "$all" => {
                first_mismatch(list(operator, operand)?.iter().map(|p| self.compare(p, observed)))
            }
            "$each" => self.compare_each(operand, observed),
            "$length" => self.compare_derived(operand, observed, "length", |value| {
                length_of(value).map(Value::from).ok_or("a list, an object or text".into())
            }),
            "$json" => self.compare_derived(operand, observed, "json", |value| {
                let parsed = value.as_str().and_then(|text| serde_json::from_str(text).ok());
                parsed.ok_or("JSON text".into())
            }),
            "$mesh" => self.compare_derived(operand, observed, "mesh", measure::mesh_facts),
            "$png" => self.compare_derived(operand, observed, "png", picture::describe),
            _ => {
                let holds = self.holds(scope, operator, operand, observed)?;
                let words =
                    || format!("{} {}", operator[1..].replace('_', " "), self.show(operand));
                Ok(unless(holds, words, observed))
            }
        }
    }

    /// The operators that have nothing more to say than yes or no.
    fn holds(
        self,
        scope: &Scope,
        operator: &str,
        operand: &Value,
        observed: Option<&Value>,
    ) -> Result<bool, ValueError> {
        let number = observed.and_then(Value::as_f64);
        let text = observed.and_then(Value::as_str);
        let bound = || match scope.expand(operand)?.as_f64() {
            Some(bound) => Ok(bound),
            None => invalid(format!("{operator} takes a number, not {}", brief(operand))),
        };
        let part = || scope.expand(operand).map(|part| text_of(&part));
        Ok(match operator {
            "$absent" => match operand {
                Value::Bool(absent) => observed.is_none() == *absent,
                _ => return invalid(format!("$absent is true or false, not {}", brief(operand))),
            },
            "$type" => has_type(operand, observed)?,
            "$not" => observed.is_some() && self.compare(operand, observed)?.is_some(),
            "$any_of" => self.any(list(operator, operand)?.iter().map(|p| (p, observed)))?,
            "$at_least" => number >= Some(bound()?),
            "$above" => number > Some(bound()?),
            "$at_most" => number.is_some() && number <= Some(bound()?),
            "$below" => number.is_some() && number < Some(bound()?),
            "$starts_with" => text.zip(Some(part()?)).is_some_and(|(t, p)| t.starts_with(&p)),
            "$ends_with" => text.zip(Some(part()?)).is_some_and(|(t, p)| t.ends_with(&p)),
            "$shaped" => text.zip(Some(part()?)).is_some_and(|(t, p)| has_shape(t, &p)),
            "$contains" => match observed {
                Some(Value::Array(items)) => self.any(items.iter().map(|i| (operand, Some(i))))?,
                _ => text
                    .zip(Some(part()?))
                    .is_some_and(|(text, part)| text.to_lowercase().contains(&part.to_lowercase())),
            },
            "$unordered" => self.same_items(list(operator, operand)?, observed)?,
            _ => return invalid(format!("{operator} is not a pattern; see docs/scenarios.md")),
        })
    }

    fn any<'v>(
        self,
        pairs: impl Iterator<Item = (&'v Value, Option<&'v Value>)>,
    ) -> Result<bool, ValueError> {
        for (pattern, observed) in pairs {
            if self.compare(pattern, observed)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each pattern takes the first item left that fits it.
    fn same_items(self, patterns: &[Value], observed: Option<&Value>) -> Result<bool, ValueError> {
        let Some(items) = observed.and_then(Value::as_array) else { return Ok(false) };
        let mut left: Vec<&Value> = items.iter().collect();
        'patterns: for pattern in patterns {
            for index in 0..left.len() {
                if self.compare(pattern, Some(left[index]))?.is_none() {
                    left.remove(index);
                    continue 'patterns;
                }
            }
            return Ok(false);
        }
        Ok(left.is_empty())
    }

    fn compare_each(self, pattern: &Value, observed: Option<&Value>) -> Verdict {
        let items: Vec<(String, &Value)> = match observed {
            Some(Value::Array(items)) => (0..).map(|n: usize| n.to_string()).zip(items).collect(),
            Some(Value::Object(fields)) => fields.keys().cloned().zip(fields.values()).collect(),
            _ => Vec::new(),
        };
        // An empty list would pass any pattern, and so prove nothing.
        if items.is_empty() {
            return Ok(Some(Mismatch::new("at least one item", observed)));
        }
        first_mismatch(items.into_iter().map(|(key, item)| {
            Ok(self.compare(pattern, Some(item))?.map(|mismatch| mismatch.under(key)))
        }))
    }

    fn compare_derived(
        self,
        pattern: &Value,
        observed: Option<&Value>,
        name: &str,
        derive: impl Fn(&Value) -> Result<Value, String>,
    ) -> Verdict {
        match derive(observed.unwrap_or(&Value::Null)) {
            Ok(derived) => Ok(self.compare(pattern, Some(&derived))?.map(|m| m.under(name))),
            Err(expected) => Ok(Some(Mismatch::new(expected, observed))),
        }
    }

    /// A pattern as a report shows it, with its references filled in.
    fn show(self, pattern: &Value) -> String {
        let expanded = self.scope.and_then(|scope| scope.expand(pattern).ok());
        brief(expanded.as_ref().unwrap_or(pattern))
    }
}

fn is_operator(key: &str) -> bool {
    key.starts_with('$') && !key.starts_with("${")
}

/// What a `$repeat` makes is data, in a list of patterns as anywhere.
fn with_repeats_in_place(patterns: &[Value], scope: &Scope) -> Result<Vec<Value>, ValueError> {
    let mut all = Vec::new();
    for pattern in patterns {
        match repeat_spec(pattern) {
            Some(spec) => {
                all.extend(scope.view().repeat(spec)?.iter().map(|it| json!({"$literal": it})));
            }
            None => all.push(pattern.clone()),
        }
    }
    Ok(all)
}

fn unless(
    holds: bool,
    expected: impl Fn() -> String,
    observed: Option<&Value>,
) -> Option<Mismatch> {
    (!holds).then(|| Mismatch::new(expected(), observed))
}

fn first_mismatch(mut verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    verdicts.find(|verdict| !matches!(verdict, Ok(None))).unwrap_or(Ok(None))
}

fn list<'v>(operator: &str, operand: &'v Value) -> Result<&'v [Value], ValueError> {
    match operand {
        Value::Array(items) => Ok(items),
        _ => invalid(format!("{operator} takes a list, not {}", brief(operand))),
    }
}

fn has_type(name: &Value, observed: Option<&Value>) -> Result<bool, ValueError> {
    let test = match name.as_str() {
        Some("boolean") => Value::is_boolean,
        Some("integer") => |value: &Value| value.is_i64() || value.is_u64(),
        Some("number") => Value::is_number,
        Some("string") => Value::is_string,
        Some("array") => Value::is_array,
        Some("object") => Value::is_object,
        _ => {
            let types = "boolean, integer, number, string, array or object";
            return invalid(format!("$type is {types}, not {}", brief(name)));
        }
    };
    Ok(observed.is_some_and(test))
}

/// In a shape, `9` stands for any digit.
fn has_shape(text: &str, shape: &str) -> bool {
    text.len() == shape.len()
        && text.bytes().zip(shape.bytes()).all(|(a, b)| a == b || b == b'9' && a.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn compare(pattern: &Value, observed: &Value) -> Verdict {
        let mut scope = Scope::default();
        scope.set("saved", json!({"$type": "=odd"}));
        Matcher::new(&scope, Tolerance::DEFAULT).compare(pattern, Some(observed))
    }

    #[rstest]
    #[case(json!({"a": 1}), json!({"a": 1, "b": 2}), json!({"b": 2}))]
    #[case(json!({}), json!({"a": 1}), json!([]))]
    #[case(json!([1, 2]), json!([1, 2.0004]), json!([1, 2, 3]))]
    #[case(json!(100), json!(100.0009), json!(100.002))]
    #[case(json!("=10^9"), json!(1_000_000_900.0), json!(1_000_001_100.0))]
    #[case(json!(1_000_000_000), json!(1_000_000_000), json!(1_000_000_001))]
    #[case(json!({"a": null}), json!({"a": null}), json!({}))]
    #[case(json!("$saved"), json!({"$type": "=odd"}), json!({"$type": "even"}))]
    #[case(json!({"$literal": "$saved"}), json!("$saved"), json!("saved"))]
    #[case(json!({"$exactly": {"a": {"b": 1}}}), json!({"a": {"b": 1}}), json!({"a": {"b": 1, "c": 2}}))]
    #[case(json!({"$exactly": {"k${saved.length}": 1}}), json!({"k1": 1}), json!({"k1": 1, "b": 2}))]
    #[case(json!([9, {"$repeat": {"times": 2, "of": "$i"}}]), json!([9, 0, 1]), json!([9, [0, 1]]))]
    #[case(json!({"a": {"$absent": true}}), json!({}), json!({"a": null}))]
    #[case(json!({"a": {"$not": 1}}), json!({"a": 2}), json!({}))]
    #[case(json!({"$type": "integer"}), json!(3), json!(3.0))]
    #[case(json!({"$at_least": 1, "$below": 2}), json!(1), json!(2))]
    #[case(json!({"$above": 1, "$at_most": 2}), json!(2), json!(1))]
    #[case(json!({"$at_most": 2}), json!(-5), json!("1"))]
    #[case(json!({"$any_of": [1, "a"]}), json!("a"), json!(2))]
    #[case(json!({"$all": [{"$contains": "a"}, {"$contains": "b"}]}), json!("B, A"), json!("a"))]
    #[case(json!({"$contains": {"a": 1}}), json!([{}, {"a": 1}]), json!([{"a": 2}]))]
    #[case(json!({"$starts_with": "a", "$ends_with": "c"}), json!("abc"), json!("abd"))]
    #[case(json!({"$shaped": "99:99"}), json!("04:59"), json!("04.59"))]
    #[case(json!({"$each": {"$above": 0}}), json!([1, 2]), json!([]))]
    #[case(json!({"$unordered": [1, 2]}), json!([2, 1]), json!([2, 1, 1]))]
    #[case(json!({"$length": {"$above": 1}}), json!("ab"), json!([0]))]
    #[case(json!({"$json": {"ok": true}}), json!("{\"ok\":true}"), json!("ok"))]
    fn tells_a_fit_from_a_misfit(
        #[case] pattern: Value,
        #[case] fit: Value,
        #[case] misfit: Value,
    ) {
        assert_eq!(compare(&pattern, &fit), Ok(None));
        assert!(compare(&pattern, &misfit).unwrap().is_some());
    }

    #[test]
    fn a_mismatch_names_its_place() {
        let mismatch =
            compare(&json!({"box": {"max": [1, "=2*5"]}}), &json!({"box": {"max": [1, 254]}}));
        let expected =
            Mismatch { path: "box.max.1".into(), expected: "10".into(), observed: "254".into() };
        assert_eq!(mismatch, Ok(Some(expected)));
    }

    #[rstest]
    #[case(json!({"$contain": 1}))]
    #[case(json!({"$absent": "yes"}))]
    fn a_misspelt_operator_is_the_scenarios_fault(#[case] pattern: Value) {
        assert!(matches!(compare(&pattern, &json!([1])), Err(ValueError::Invalid(_))));
    }
}
