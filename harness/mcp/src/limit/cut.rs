//! Cutting JSON down to a size, while it stays JSON of the same shape.

use serde_json::{Value, json};
use sketchrig_project::Object;

use super::rest::{Rest, cursor};
use super::{RESULT_BYTES_MAX, bytes_up_to, start_within};

/// How much of an abridged list is shown.
const ABRIDGED_ITEMS: usize = 25;
/// Saying that it was cut would take more room than cutting anything this small saves.
const WHOLE_BYTES: usize = 200;
/// An object with more keys is a collection, and is cut as a list is.
const FIELDS_MAX: usize = 64;

/// A list, a text or a collection, of which only the start is shown.
pub struct Cut<'a> {
    /// A JSON pointer.
    path: String,
    whole: &'a Value,
    /// In items, bytes of text, or keys.
    shown: usize,
}

pub struct Cutter<'a> {
    abridged: Option<&'a str>,
    path: String,
    pub cuts: Vec<Cut<'a>>,
}

impl<'a> Cutter<'a> {
    pub fn new(abridged: Option<&'a str>) -> Self {
        Self { abridged, path: String::new(), cuts: Vec::new() }
    }

    /// A copy in about `budget` bytes.
    pub fn cut(&mut self, value: &'a Value, budget: usize) -> Value {
        let budget = if self.path.is_empty() { budget } else { budget.max(WHOLE_BYTES) };
        match value {
            Value::String(text) if text.len().saturating_mul("\\u0000".len()) > budget => {
                let start = start_within(text, budget);
                self.note(value, start.len(), text.len());
                start.into()
            }
            Value::Array(items) => {
                let is_abridged = self.abridged.is_some_and(|root| self.path.starts_with(root));
                let count = if is_abridged { ABRIDGED_ITEMS } else { items.len() };
                let keyed = items.iter().take(count).map(|item| (None, item));
                let shown = self.start_of(keyed, budget);
                self.note(value, shown.len(), items.len());
                shown.into()
            }
            Value::Object(entries) if is_collection(entries, budget) => {
                let keyed = entries.iter().map(|(key, entry)| (Some(key.as_str()), entry));
                let shown = self.start_of(keyed, budget);
                self.note(value, shown.len(), entries.len());
                entries.keys().cloned().zip(shown).collect()
            }
            Value::Object(fields) => self.share_out(fields, budget).into(),
            _ => value.clone(),
        }
    }

    /// As many whole entries as fit. If the first does not, it is cut itself.
    fn start_of(
        &mut self,
        entries: impl Iterator<Item = (Option<&'a str>, &'a Value)>,
        budget: usize,
    ) -> Vec<Value> {
        let (mut used, mut shown) = (0, Vec::new());
        for (index, (key, entry)) in entries.enumerate() {
            let (key_bytes, earlier_cuts) = (key.map_or(0, key_bytes), self.cuts.len());
            let name = key.map_or_else(|| index.to_string(), str::to_owned);
            let entry = self.cut_at(&name, entry, budget.saturating_sub(key_bytes));
            used += key_bytes + bytes_up_to(&entry, budget) + ",".len();
            if used > budget && (index > 0 || key_bytes > budget) {
                self.cuts.truncate(earlier_cuts);
                break;
            }
            shown.push(entry);
        }
        shown
    }

    /// Keeps every field. The small ones stay whole, and the large ones share what is left.
    fn share_out(&mut self, fields: &'a Object, budget: usize) -> Object {
        let mut by_size: Vec<_> = fields.iter().enumerate().collect();
        by_size.sort_by_cached_key(|(_, (_, value))| bytes_up_to(value, RESULT_BYTES_MAX));
        let mut left = budget.saturating_sub(fields.keys().map(|key| key_bytes(key)).sum());
        let mut shown = vec![Value::Null; fields.len()];
        for (done, (index, (key, value))) in by_size.into_iter().enumerate() {
            shown[index] = self.cut_at(key, value, left / (fields.len() - done));
            left = left.saturating_sub(bytes_up_to(&shown[index], left));
        }
        let totals = fields.iter().zip(&shown).filter_map(|((key, whole), shown)| {
            let total = whole.as_array()?.len();
            (shown.as_array()?.len() < total).then(|| (format!("{key}_total"), total.into()))
        });
        let totals: Vec<_> = totals.collect();
        let mut object: Object = fields.keys().cloned().zip(shown).collect();
        for (key, total) in totals {
            // A list that was short of its total already keeps that one.
            object.entry(key).or_insert(total);
        }
        object
    }

    fn cut_at(&mut self, key: &str, value: &'a Value, budget: usize) -> Value {
        let length = self.path.len();
        self.path.extend(["/", &key.replace('~', "~0").replace('/', "~1")]);
        let shown = self.cut(value, budget);
        self.path.truncate(length);
        shown
    }

    fn note(&mut self, whole: &'a Value, shown: usize, total: usize) {
        if shown < total {
            let path = start_within(&self.path, WHOLE_BYTES).to_owned();
            self.cuts.push(Cut { path, whole, shown });
        }
    }
}

fn key_bytes(key: &str) -> usize {
    bytes_up_to(key, usize::MAX) + ":,".len()
}

fn is_collection(object: &Object, budget: usize) -> bool {
    object.len() > FIELDS_MAX || object.keys().map(|key| key_bytes(key)).sum::<usize>() > budget
}

impl Cut<'_> {
    /// What the agent is told of the cut that has this number in its result.
    pub fn note(&self, result_id: &str, number: usize) -> Value {
        let (unit, total) = match self.whole {
            Value::String(text) => ("bytes", text.len()),
            Value::Array(items) => ("items", items.len()),
            whole => ("keys", whole.as_object().map_or(0, Object::len)),
        };
        let cursor = cursor(result_id, number, 0);
        json!({"path": self.path, "shown": self.shown, "total": total, "unit": unit, "cursor": cursor})
    }

    pub fn rest(&self) -> Rest {
        match self.whole {
            Value::String(text) => Rest::Text(text[self.shown..].to_owned()),
            Value::Array(items) => Rest::Items(items[self.shown..].to_vec()),
            // As pairs, so that a key which is too long can be cut in its turn.
            whole => {
                let entries = whole.as_object().into_iter().flatten().skip(self.shown);
                Rest::Items(entries.map(|entry| json!(entry)).collect())
            }
        }
    }
}
