//! `tools/call`.

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use sketchrig_protocol::rpc::{self, Reply};
use sketchrig_protocol::tools::{ToolResult, is_read_only};
use sketchrig_protocol::{Backend, Params, RpcError, Version};

use super::{ClientState, Clock, Service};

const ECHOED_BYTES_MAX: usize = 512;

type Arguments = Map<String, Value>;

impl Service {
    pub(super) fn call_tool(
        &mut self,
        session: &mut ClientState,
        params: Option<&RawValue>,
        clock: Clock<'_>,
    ) -> Reply {
        let (mut name, mut arguments) = ("?".to_owned(), Arguments::new());
        read_call(params, &mut name, &mut arguments)
            .and_then(|()| self.run_tool(session, &name, &arguments))
            .map(|text| rpc::to_json(&ToolResult::new(text, Backend::Sim)))
            .map_err(|error| self.tool_error(error, &name, &arguments, clock))
    }

    fn run_tool(
        &mut self,
        session: &mut ClientState,
        name: &str,
        arguments: &Arguments,
    ) -> Result<String, RpcError> {
        match name {
            "get_version" => Ok(versions(session.version.unwrap_or(Version::CURRENT)).to_string()),
            "eval_ruby" => self.eval_ruby(session, arguments.get("code")),
            _ => {
                self.require_model(session)?;
                self.require_no_gesture(|| {
                    !is_read_only(name) && !matches!(name, "export" | "export_scene")
                })?;
                Ok(rpc::to_json(&self.workbench.call_tool(name, arguments)?).get().to_owned())
            }
        }
    }

    /// Adds the `data` that clients of `tools/call` expect of every error.
    pub(super) fn tool_error(
        &self,
        error: RpcError,
        tool: &str,
        arguments: &Arguments,
        clock: Clock<'_>,
    ) -> RpcError {
        let time = jiff::Timestamp::try_from(self.epoch + clock()).unwrap_or_default();
        let backtrace = error.data.get("backtrace").cloned().unwrap_or(json!([]));
        error
            .with("tool", tool)
            .with("params", echo(arguments))
            .with("timestamp", format!("{time:.0}"))
            .with("backtrace", backtrace)
    }
}

/// Fills in as much as can be read, since an error echoes that much.
fn read_call(
    params: Option<&RawValue>,
    name: &mut String,
    arguments: &mut Arguments,
) -> Result<(), RpcError> {
    let params = Params::of("params", params)?;
    *name = (params.peek::<String>("name").filter(|name| !name.is_empty()))
        .ok_or_else(|| RpcError::invalid("name", "must be a non-empty string"))?;
    let Some(given) = params.get("arguments").filter(|raw| !matches!(raw.get(), "null" | "false"))
    else {
        return Ok(());
    };
    *arguments = serde_json::from_str(given.get())
        // Read again for an error that names the argument.
        .or_else(|_| Params::of("arguments", Some(given))?.read())?;
    Ok(())
}

/// A 0.3 client wants a range that holds its version; a 0.4 client only a minimum.
fn versions(spoken: Version) -> Value {
    let mut versions = json!({
        "ruby_version": spoken.to_string(),
        "min_compatible_python": Version::OLDEST.to_string(),
    });
    if spoken < Version::CURRENT {
        versions["max_compatible_python"] = json!(spoken.to_string());
    }
    versions
}

fn echo(arguments: &Arguments) -> Value {
    let text = rpc::to_json(arguments);
    match text.get() {
        text if text.len() <= ECHOED_BYTES_MAX => arguments.clone().into(),
        text => {
            let start = &text[..text.floor_char_boundary(ECHOED_BYTES_MAX)];
            json!({ "_truncated": format!("{start}...<truncated>") })
        }
    }
}
