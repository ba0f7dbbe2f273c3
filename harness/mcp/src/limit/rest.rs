//! What was cut from the latest results, kept for `get_rest`. Many calls cannot be made twice.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{RESULT_BYTES_MAX, bytes_up_to, first_within, start_within};
use crate::page::compact;
use crate::{Call, Effect, Failure, Reply, Router, Spec};

/// Older results are forgotten past either of these, but never the latest.
const RESULTS_MAX: usize = 32;
const KEPT_BYTES_MAX: usize = 32 << 20;
/// Leaves room for the keys around a piece.
const PIECE_BYTES: usize = RESULT_BYTES_MAX - 500;

const GET_REST: Spec = Spec::new(
    "get_rest",
    "Read on in a long result",
    Effect::Reads,
    "Returns the next piece of a list or text that was cut from an earlier result, which is not \
     run again. Prefer a narrower call where there is one.",
);

#[derive(Serialize)]
pub enum Rest {
    Text(String),
    Items(Vec<Value>),
}

#[derive(Default)]
pub struct Rests(Mutex<VecDeque<Kept>>);

struct Kept {
    id: String,
    parts: Arc<[Rest]>,
    bytes: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// From a result's `cut`, or this tool's `next_cursor`.
    cursor: String,
}

pub fn router() -> Router {
    Router::default().tool(GET_REST, get_rest)
}

pub(super) fn cursor(result_id: &str, part: usize, offset: usize) -> String {
    format!("{result_id}.{part}.{offset}")
}

async fn get_rest(call: Call, Arguments { cursor }: Arguments) -> Result<Reply, Failure> {
    let piece = call.server().shared.rests.piece(cursor.trim()).ok_or_else(|| {
        let message = format!("no result has this cursor; only the last {RESULTS_MAX} are kept");
        Failure::new("unknown_cursor", message)
            .or_next("Check the cursor, or make the first call again if it changes nothing.")
    })?;
    Ok(Reply::verbatim(piece))
}

impl Rests {
    /// Random, so that a cursor from before a restart names nothing.
    pub(super) fn new_id() -> String {
        format!("{:012x}", RandomState::new().hash_one(()) >> 16)
    }

    pub(super) fn keep(&self, id: String, parts: Vec<Rest>) {
        if parts.is_empty() {
            return;
        }
        let bytes = bytes_up_to(&parts, KEPT_BYTES_MAX);
        let mut kept = self.lock();
        kept.push_back(Kept { id, parts: parts.into(), bytes });
        while kept.len() > RESULTS_MAX
            || kept.len() > 1 && kept.iter().map(|it| it.bytes).sum::<usize>() > KEPT_BYTES_MAX
        {
            kept.pop_front();
        }
    }

    fn piece(&self, asked: &str) -> Option<Value> {
        let (id, place) = asked.split_once('.')?;
        let (part, offset) = place.split_once('.')?;
        let (part, offset): (usize, usize) = (part.parse().ok()?, offset.parse().ok()?);
        let parts = self.recall(id)?;
        let (key, piece, taken, total) = match parts.get(part)? {
            Rest::Text(text) => {
                let piece = start_within(text.get(offset..)?, PIECE_BYTES);
                ("text", json!(piece), piece.len(), text.len())
            }
            Rest::Items(items) => {
                let piece = first_within(items.get(offset..)?, PIECE_BYTES);
                ("items", json!(piece), piece.len(), items.len())
            }
        };
        let remaining = total - offset - taken;
        let next_cursor = (remaining > 0).then(|| cursor(id, part, offset + taken));
        let mut reply = compact(json!({"remaining": remaining, "next_cursor": next_cursor}));
        reply.shift_insert(0, key.to_owned(), piece);
        Some(reply.into())
    }

    /// A result that is being read counts as the latest.
    fn recall(&self, id: &str) -> Option<Arc<[Rest]>> {
        let mut kept = self.lock();
        let index = kept.iter().position(|it| it.id == id)?;
        let result = kept.remove(index)?;
        let parts = result.parts.clone();
        kept.push_back(result);
        Some(parts)
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
