//! `get_rest`, which reads on in a result that was cut.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::limit::RESULTS_MAX;
use crate::{Call, Effect, Failure, Reply, Router, Spec};

const GET_REST: Spec = Spec::new(
    "get_rest",
    "Read on in a long result",
    Effect::Reads,
    "Returns the next piece of a list or text that was cut from an earlier result, which is not \
     run again. Prefer a narrower call where there is one.",
);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    /// From a result's `cut`, or this tool's `next_cursor`.
    cursor: String,
}

pub fn router() -> Router {
    Router::default().tool(GET_REST, get_rest)
}

async fn get_rest(call: Call, Arguments { cursor }: Arguments) -> Result<Reply, Failure> {
    let piece = call.server().shared.rests.piece(cursor.trim()).ok_or_else(|| {
        let message = format!("no result has this cursor; only the last {RESULTS_MAX} are kept");
        Failure::new("unknown_cursor", message)
            .or_next("Check the cursor, or make the first call again if it changes nothing.")
    })?;
    Ok(Reply::verbatim(piece))
}
