//! Lists that are read a page at a time.

use serde::Serialize;
use serde_json::Value;
use sketchrig_project::Object;

use crate::Failure;
use crate::limit::{RESULT_BYTES_MAX, first_within};

pub const LIMIT_MAX: usize = 500;
/// What a page's rows may take, which leaves room for the rest of its result.
pub const PAGE_BYTES: usize = RESULT_BYTES_MAX - 3000;

#[derive(Debug, Serialize)]
pub struct RowsShown {
    total: usize,
    offset: usize,
    /// The `offset` of the next page, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_offset: Option<usize>,
}

/// The rows that a call asks for. A page ends early where they would take more than `bytes`.
#[derive(Clone, Copy)]
pub struct RowsAsked {
    limit: usize,
    offset: usize,
    pub bytes: usize,
}

impl RowsAsked {
    pub fn new(limit: usize, offset: Option<usize>) -> Result<Self, Failure> {
        if !(1..=LIMIT_MAX).contains(&limit) {
            let problem = format!("must be 1 to {LIMIT_MAX}, not {limit}");
            return Err(Failure::invalid("limit", problem));
        }
        Ok(Self { limit, offset: offset.unwrap_or(0), bytes: PAGE_BYTES })
    }

    pub fn page<T, R: Serialize>(self, all: &[T], row: impl Fn(&T) -> R) -> (Vec<R>, RowsShown) {
        let Self { limit, offset, bytes } = self;
        let rows = first_within(all.iter().skip(offset).take(limit).map(row), bytes);
        let (total, end) = (all.len(), offset.saturating_add(rows.len()));
        (rows, RowsShown { total, offset, next_offset: (end < total).then_some(end) })
    }
}

/// A report as a JSON object, without the keys that hold nothing.
pub fn compact(report: impl Serialize) -> Object {
    let Value::Object(mut object) = sketchrig_project::tidy(report) else { return Object::new() };
    object.retain(|_, value| {
        !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty())
    });
    object
}
