//! The `measure` step: reads entities' faces from the bridge, and measures them here.

use serde::Deserialize;
use serde_json::{Value, json};
use sketchrig_protocol::{Capability, Mesh};
use sketchrig_scenario::measure::{describe, is_well_formed};
use sketchrig_scenario::values::{brief, text_of, texts_of};

use crate::run::Stop;
use crate::run::bridge::Bridge;

/// For a bridge that has `eval_ruby` but no `get_geometry`.
const READ_FACES: &str = include_str!("read_faces.rb");

#[derive(Deserialize)]
struct Body {
    mesh: Mesh,
}

/// `ids` is one entity or a list of them.
pub async fn entities(bridge: &mut Bridge, ids: &Value) -> Result<Value, Stop> {
    let bodies = read_bodies(bridge, &texts_of(ids)).await?;
    let malformed = || Stop::fail("bodies, each with a sound mesh", brief(&bodies));
    let meshes: Vec<Mesh> = Vec::<Body>::deserialize(&bodies)
        .map_err(|_| malformed())?
        .into_iter()
        .map(|body| body.mesh)
        .collect();
    if !meshes.iter().all(is_well_formed) {
        return Err(malformed());
    }
    Ok(describe(&meshes))
}

async fn read_bodies(bridge: &mut Bridge, ids: &[String]) -> Result<Value, Stop> {
    if bridge.offers(Capability::Operations) {
        return Ok(
            bridge.operation("get_geometry", json!({"entity_ids": ids})).await?["bodies"].take()
        );
    }
    let unable = |_| Stop::Skip("measuring needs `operations`, or `eval_ruby` switched on".into());
    bridge.require_eval().await.map_err(unable)?;
    let numbers: Result<Vec<u64>, _> = ids.iter().map(|id| id.parse()).collect();
    let numbers = numbers.map_err(|_| Stop::fail("entity ids", format!("{ids:?}")))?;
    let text = bridge
        .tool("eval_ruby", json!({"code": format!("{READ_FACES}.call({numbers:?})")}))
        .await?;
    Ok(serde_json::from_str(&text_of(&text)).unwrap_or(text))
}
