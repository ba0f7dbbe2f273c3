//! One step of a case: a verb, what it sends, and what it expects.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// Exactly one verb, with the keys that refine it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Step {
    /// Calls a bridge tool with `args`. The result is the tool's JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// Runs one operation, with `args` as its payload.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub op: Option<String>,
    /// Runs a list of `{id, op, args}` as one trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Value>>,
    /// Calls any JSON-RPC method, with `args` as its params.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// Sends these requests in one write, then checks their replies in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pipeline: Option<Vec<Step>>,
    /// Writes raw bytes, and waits for nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub send: Option<Vec<Piece>>,
    /// Reads the next message, and compares the whole of it with this pattern.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receive: Option<Value>,
    /// Opens the connection of `client`. The result is that of `hello`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub connect: Option<Greeting>,
    /// Checks the state of the connection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub socket: Option<SocketState>,
    /// Ends the connection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hang_up: Option<HangUp>,
    /// Reads the faces of an entity, or of a list of them, and measures them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<Value>,
    /// Reads the state of the whole model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inspect: Option<Inspected>,
    /// Calls a tool of the MCP server with `args`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mcp: Option<String>,
    /// Calls any method of the MCP server, with `args` as its params.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mcp_call: Option<String>,
    /// Reads a file of the case's folder: as JSON if its name ends in .json, else as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<String>,
    /// Writes `args` to a file of the case's folder: text as it is, anything else as JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub write: Option<String>,
    /// Merges `args` into a JSON file of the case's folder; null removes a key (RFC 7386).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patch: Option<String>,
    /// Looks at a file that the bridge wrote: `{bytes, text, hex, base64}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Injects a fault, as in a `--faults` file. The case gets a bridge of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Value>,
    /// Works out a value, for `expect` or `as`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// Waits this many seconds. Only for a bridge's own deadlines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait: Option<Value>,
    /// Runs these steps; useful with `repeat`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Step>>,

    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub args: Option<Value>,
    /// More params for `op` or `trace`, such as `expected_revision`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<serde_json::Map<String, Value>>,
    /// Which connection to use. Each name is one client, connected when first used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    /// Runs the step this many times, counting `$i` from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<Value>,
    /// A pattern for the result.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub expect: Option<Value>,
    /// The request must fail: with this code, or with an error that fits this pattern.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub error: Option<Value>,
    /// Whether the step may change the model. An edit that is expected to fail may not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelChange>,
    /// How far a number may be from the expected one; 0.001 unless set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// Saves the result, or the expected error, as `$NAME`.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub save_as: Option<String>,
}

/// A step's verb and its operand.
#[derive(Debug, Clone, Copy)]
pub enum Verb<'a> {
    Request(Request<'a>),
    Pipeline,
    Send(&'a [Piece]),
    Receive(&'a Value),
    Connect(Greeting),
    Socket(SocketState),
    HangUp(HangUp),
    Measure(&'a Value),
    Inspect,
    McpTool(&'a str),
    McpCall(&'a str),
    Read(&'a str),
    Write(&'a str),
    Patch(&'a str),
    File(&'a str),
    Fault(&'a Value),
    Value(&'a Value),
    Wait(&'a Value),
    Steps,
}

/// The verbs that are one JSON-RPC request to the bridge.
#[derive(Debug, Clone, Copy)]
pub enum Request<'a> {
    Tool(&'a str),
    Operation(&'a str),
    Trace(&'a [Value]),
    Call(&'a str),
}

impl Step {
    /// The step's one verb, or why it has none.
    pub fn verb(&self) -> Result<Verb<'_>, String> {
        let verbs = self.verbs();
        let mut given = verbs.iter().filter_map(|(key, verb)| Some((key, (*verb)?)));
        match (given.next(), given.next()) {
            (Some((_, verb)), None) => Ok(verb),
            (Some((first, _)), Some((second, _))) => {
                Err(format!("has both `{first}` and `{second}`; start the second with a `-`"))
            }
            _ => Err(format!("needs one of {}", verbs.map(|(key, _)| key).join(", "))),
        }
    }

    fn verbs(&self) -> [(&'static str, Option<Verb<'_>>); 22] {
        [
            ("tool", self.tool.as_deref().map(Request::Tool).map(Verb::Request)),
            ("op", self.op.as_deref().map(Request::Operation).map(Verb::Request)),
            ("trace", self.trace.as_deref().map(Request::Trace).map(Verb::Request)),
            ("call", self.call.as_deref().map(Request::Call).map(Verb::Request)),
            ("pipeline", self.pipeline.as_ref().map(|_| Verb::Pipeline)),
            ("send", self.send.as_deref().map(Verb::Send)),
            ("receive", self.receive.as_ref().map(Verb::Receive)),
            ("connect", self.connect.map(Verb::Connect)),
            ("socket", self.socket.map(Verb::Socket)),
            ("hang_up", self.hang_up.map(Verb::HangUp)),
            ("measure", self.measure.as_ref().map(Verb::Measure)),
            ("inspect", self.inspect.map(|_| Verb::Inspect)),
            ("mcp", self.mcp.as_deref().map(Verb::McpTool)),
            ("mcp_call", self.mcp_call.as_deref().map(Verb::McpCall)),
            ("read", self.read.as_deref().map(Verb::Read)),
            ("write", self.write.as_deref().map(Verb::Write)),
            ("patch", self.patch.as_deref().map(Verb::Patch)),
            ("file", self.file.as_deref().map(Verb::File)),
            ("fault", self.fault.as_ref().map(Verb::Fault)),
            ("value", self.value.as_ref().map(Verb::Value)),
            ("wait", self.wait.as_ref().map(Verb::Wait)),
            ("steps", self.steps.as_ref().map(|_| Verb::Steps)),
        ]
    }

    /// A few words for a report, such as `tool undo`.
    pub fn summary(&self) -> String {
        let verb = self.verbs().into_iter().find_map(|(key, verb)| verb.map(|_| key));
        let names = [&self.tool, &self.op, &self.call, &self.mcp, &self.mcp_call, &self.read];
        let name = names.into_iter().find_map(Option::as_deref);
        [verb, name].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn inner_steps(&self) -> &[Step] {
        self.steps.as_deref().or(self.pipeline.as_deref()).unwrap_or_default()
    }

    /// The inner steps, with this one's `client` and `tolerance` where they give none.
    pub fn inheriting_steps(&self) -> Cow<'_, [Step]> {
        if self.client.is_none() && self.tolerance.is_none() {
            return self.inner_steps().into();
        }
        let inherit = |step: &Step| Step {
            client: step.client.clone().or_else(|| self.client.clone()),
            tolerance: step.tolerance.or(self.tolerance),
            ..step.clone()
        };
        self.inner_steps().iter().map(inherit).collect()
    }

    /// Refuses keys that the verb would ignore, since a check that never runs looks like a pass.
    pub(super) fn validate(&self) -> Result<(), String> {
        let verb = self.verb()?;
        let asks = matches!(verb, Verb::Request(_) | Verb::McpTool(_) | Verb::McpCall(_));
        let writes = matches!(verb, Verb::Write(_) | Verb::Patch(_));
        let reads = matches!(
            verb,
            Verb::Receive(_)
                | Verb::Connect(_)
                | Verb::Measure(_)
                | Verb::Inspect
                | Verb::Read(_)
                | Verb::File(_)
                | Verb::Value(_)
        );
        let has_params = matches!(verb, Verb::Request(Request::Operation(_) | Request::Trace(_)));
        let has_args = (asks || writes) && !matches!(verb, Verb::Request(Request::Trace(_)));
        let keys = [
            ("args", self.args.is_some(), has_args),
            ("with", self.with.is_some(), has_params),
            ("error", self.error.is_some(), asks),
            ("expect", self.expect.is_some(), (asks || reads) && self.error.is_none()),
            ("as", self.save_as.is_some(), asks || reads),
        ];
        if let Some((key, ..)) = keys.iter().find(|(_, given, used)| *given && !used) {
            return Err(format!("`{key}` has no meaning in this step"));
        }
        if self.error == Some(Value::Null) {
            return Err("`error` is empty; give a code or a pattern, or {} for any error".into());
        }
        if writes && self.args.is_none() {
            return Err("needs `args`, the content to write".into());
        }
        if self.pipeline.iter().flatten().any(|step| !step.fits_a_pipeline()) {
            return Err(
                "a pipeline holds tool, op, trace and call steps, without `client` or `model`"
                    .into(),
            );
        }
        Ok(())
    }

    fn fits_a_pipeline(&self) -> bool {
        matches!(self.verb(), Ok(Verb::Request(_))) && self.client.is_none() && self.model.is_none()
    }
}

/// Keeps `key: null` apart from a key that is not there.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

/// Some of the bytes of a `send`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Piece {
    /// A whole frame around this JSON.
    Frame(Value),
    /// A whole frame around each item of this list.
    Frames(Value),
    /// A whole frame around these pieces.
    Framed(Vec<Piece>),
    /// A length prefix alone.
    Header(Value),
    /// Text, as UTF-8.
    Text(Value),
    /// Bytes, as pairs of hexadecimal digits.
    Hex(String),
    /// Adds spaces until the enclosing `framed` body is this long.
    PadTo(Value),
    /// Writes what came before, and lets the bridge tick before going on.
    Pause,
}

/// How far `connect` goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Greeting {
    /// Opens the socket and says nothing.
    Raw,
    /// Says `hello`, and does not authenticate.
    Hello,
    /// Says `hello`, then authenticates if the bridge offers it and the secret is at hand.
    Auth,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SocketState {
    /// The next thing to arrive is the reply to a fresh request.
    Open,
    /// The bridge closes the connection, and sends nothing before that.
    Closed,
    /// The bridge closes the connection, whatever it sends before that.
    Dropped,
    /// After the bridge has ticked, nothing has arrived and the connection stands.
    Silent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HangUp {
    Close,
    /// Stops sending, and goes on reading.
    Half,
    /// Sends a TCP reset.
    Reset,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Inspected {
    Model,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ModelChange {
    /// Contents and revision are as before the step.
    Unchanged,
    /// Contents are as before the step; the revision may have moved.
    Restored,
    Any,
}
