//! Keeping replies short.

use serde::Serialize;
use serde_json::Value;
use sketchrig_project::Object;

use crate::Failure;

pub const LIMIT_MAX: usize = 500;
/// How much of a list is shown where the call takes no `limit`.
const GLIMPSE: usize = 25;

#[derive(Debug, Serialize)]
pub struct Page {
    total: usize,
    offset: usize,
    /// The `offset` of the next page, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_offset: Option<usize>,
}

pub fn page<T>(
    mut all: Vec<T>,
    limit: usize,
    offset: Option<usize>,
) -> Result<(Vec<T>, Page), Failure> {
    if !(1..=LIMIT_MAX).contains(&limit) {
        return Err(Failure::invalid(
            "limit",
            format_args!("must be 1 to {LIMIT_MAX}, not {limit}"),
        ));
    }
    let (total, offset) = (all.len(), offset.unwrap_or(0));
    let end = offset.saturating_add(limit).min(total);
    let shown = all.drain(offset.min(end)..end).collect();
    Ok((shown, Page { total, offset, next_offset: (end < total).then_some(end) }))
}

/// Cuts each long list in a report to its start, and puts its length in `<key>_total`.
pub fn abridge(report: &mut Object) {
    let mut totals = Vec::new();
    for (key, value) in report.iter_mut() {
        match value {
            Value::Object(nested) => abridge(nested),
            Value::Array(list) if list.len() > GLIMPSE => {
                totals.push((format!("{key}_total"), list.len().into()));
                list.truncate(GLIMPSE);
            }
            Value::Array(list) => {
                list.iter_mut().filter_map(Value::as_object_mut).for_each(abridge)
            }
            _ => {}
        }
    }
    report.extend(totals);
}

/// A report as a JSON object, without the keys that hold nothing.
pub fn compact(report: impl Serialize) -> Object {
    let Value::Object(mut object) = sketchrig_project::tidy(report) else { return Object::new() };
    object.retain(|_, value| {
        !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty())
    });
    object
}
