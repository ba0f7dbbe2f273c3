//! The tools that act on the scene directly, through a bridge's `tools/call`.

mod catalog;
mod parameter;
mod recipe;

use serde_json::{Value, json};
use sketchrig_project::Object;
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{Backend, Capability, Client, ClientError, Version};
use sketchrig_recipes::Recipe;

use crate::limit::first_within;
use crate::paging::PAGE_BYTES;
use crate::{Call, Failure, Reply, Router};
use catalog::SceneTool;

pub fn router() -> Router {
    catalog::tools().fold(Router::default(), |router, SceneTool { spec, wire_name, parameters }| {
        router.raw_tool(spec, parameter::schema(&parameters), move |call, given| {
            let arguments = parameter::for_the_wire(&parameters, given);
            async move { run(&call, wire_name, arguments?).await }
        })
    })
}

async fn run(call: &Call, wire_name: &'static str, arguments: Object) -> Result<Reply, Failure> {
    let client = call.client();
    if wire_name == "get_version" {
        return Ok(Reply::verbatim(version(client).await));
    }
    let turn = &call.server().shared.scene_turn;
    let (backend, text) = if sketchrig_recipes::TOOLS.contains(&wire_name) {
        let _turn = turn.write().await;
        send(client, wire_name, &arguments).await?
    } else {
        let _turn = turn.read().await;
        send(client, wire_name, &arguments).await?
    };
    if wire_name == "eval_ruby" {
        let structured = json!({"result": text, "backend": backend});
        return Ok(Reply { text_key: Some("result"), ..Reply::verbatim(structured) });
    }
    let mut result: Object = serde_json::from_str(&text).map_err(|error| {
        Failure::new("not_a_bridge", format_args!("the bridge's result is no JSON object: {error}"))
            .or_next("Call get_version to see what is at that address.")
    })?;
    let png_base64 = match result.shift_remove("png_base64") {
        Some(Value::String(png)) => Some(png),
        _ => None,
    };
    end_page_early(&mut result);
    result.insert("backend".into(), json!(backend));
    Ok(Reply { png_base64, ..Reply::verbatim(result.into()) })
}

/// A bridge ends a page of components by their number alone.
fn end_page_early(result: &mut Object) {
    let Some(offset) = result.get("offset").and_then(Value::as_u64) else { return };
    let Some(Value::Array(rows)) = result.get_mut("components") else { return };
    let (sent, shown) = (rows.len(), first_within(rows.iter(), PAGE_BYTES).len());
    rows.truncate(shown);
    if shown < sent || result.get("truncated") == Some(&true.into()) {
        result.insert("truncated".into(), true.into());
        result.insert("next_offset".into(), offset.saturating_add(shown as u64).into());
    }
}

async fn send(
    client: &Client,
    wire_name: &str,
    arguments: &Object,
) -> Result<(Backend, String), Failure> {
    let hello = &client.session().await?.hello;
    let only_primitives = !hello.offers(Capability::Recipes) && hello.offers(Capability::Traces);
    let text = match Recipe::parse(wire_name, Arguments(arguments)).filter(|_| only_primitives) {
        Some(parsed) => recipe::lower(client, wire_name, parsed?).await,
        None => client.call_tool(wire_name, arguments).await.map_err(Failure::from),
    };
    text.map(|text| (hello.backend, text)).map_err(|failure| failure.with("backend", hello.backend))
}

/// It always answers, in the keys of `sketchup-mcp2`, where "python" is this side of the wire.
async fn version(client: &Client) -> Value {
    let ours = Version::CURRENT.to_string();
    let mut report = json!({
        "python_version": ours,
        "ruby_version": null,
        "min_compatible_ruby": ours,
        "ruby_min_compatible_python": null,
        "compatible": false,
        "error": null,
        "sketchrig_version": env!("CARGO_PKG_VERSION"),
        "bridge": client.address(),
    });
    if let Err(error) = ask_version(client, &mut report).await {
        report["error"] = error.to_string().into();
    }
    report
}

async fn ask_version(client: &Client, report: &mut Value) -> Result<(), ClientError> {
    let text = client.call_tool("get_version", &Object::new()).await?;
    let (theirs, session) =
        (serde_json::from_str(&text).unwrap_or(Value::Null), client.session().await?);
    let version = |key: &str| theirs[key].as_str().and_then(Version::parse);
    let compatible = version("ruby_version").is_some_and(|bridge| bridge >= Version::OLDEST)
        && version("min_compatible_python").is_some_and(|least| least <= Version::CURRENT);
    report["ruby_version"] = theirs["ruby_version"].clone();
    report["ruby_min_compatible_python"] = theirs["min_compatible_python"].clone();
    report["compatible"] = compatible.into();
    if !compatible {
        report["error"] = format!("the bridge does not speak protocol {}", Version::CURRENT).into();
    }
    report["backend"] = json!(session.hello.backend);
    report["capabilities"] = json!(session.hello.capabilities);
    Ok(())
}
