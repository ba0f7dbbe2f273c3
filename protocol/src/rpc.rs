//! JSON-RPC 2.0 messages.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::frame::{self, BadLength};
use crate::limits::JSON_DEPTH_MAX;
use crate::{Params, RpcError, code};

pub const HELLO: &str = "hello";
pub const AUTH: &str = "auth";
pub const TOOLS_CALL: &str = "tools/call";
pub const EXECUTE_OPERATION: &str = "execute_operation";
pub const EXECUTE_TRACE: &str = "execute_trace";

/// A request, borrowing from its frame. The id stays text, so that any id is echoed exactly.
#[derive(Debug)]
pub struct Request<'a> {
    /// `None` for a notification.
    pub id: Option<&'a RawValue>,
    pub method: Cow<'a, str>,
    pub params: Option<&'a RawValue>,
}

/// Why a frame's body is not a request.
#[derive(Debug)]
pub enum Malformed<'a> {
    NotJson(String),
    NotAnObject,
    Envelope { id: Option<&'a RawValue>, problem: &'static str },
}

impl<'a> Request<'a> {
    pub fn parse(body: &'a [u8]) -> Result<Self, Malformed<'a>> {
        let not_json = |error: &dyn std::error::Error| Malformed::NotJson(error.to_string());
        let text = std::str::from_utf8(body).map_err(|error| not_json(&error))?;
        if nests_too_deeply(body) {
            return Err(Malformed::NotJson(format!("nested deeper than {JSON_DEPTH_MAX}")));
        }
        if !text.trim_ascii_start().starts_with('{') {
            serde_json::from_str::<IgnoredAny>(text).map_err(|error| not_json(&error))?;
            return Err(Malformed::NotAnObject);
        }
        let message: Params = serde_json::from_str(text).map_err(|error| not_json(&error))?;
        let id = message.get("id");
        if text_of(&message, "jsonrpc").as_deref() != Some("2.0") {
            return Err(Malformed::Envelope { id, problem: "jsonrpc must be \"2.0\"" });
        }
        match text_of(&message, "method").filter(|method| !method.is_empty()) {
            Some(method) => Ok(Self { id, method, params: message.get("params") }),
            None => Err(Malformed::Envelope { id, problem: "method must be a non-empty string" }),
        }
    }
}

impl Malformed<'_> {
    pub fn error(&self) -> RpcError {
        match self {
            Self::NotJson(why) => RpcError::new(code::PARSE, format_args!("not JSON: {why}")),
            Self::NotAnObject => {
                RpcError::new(code::INVALID_REQUEST, "a request must be one JSON object")
            }
            Self::Envelope { problem, .. } => RpcError::new(code::INVALID_REQUEST, problem),
        }
    }
}

fn text_of<'a>(message: &Params<'a>, key: &str) -> Option<Cow<'a, str>> {
    message.peek(key).map(Cow::Borrowed).or_else(|| message.peek(key).map(Cow::Owned))
}

/// serde_json skips unread values at any depth, so the limit is checked here.
fn nests_too_deeply(json: &[u8]) -> bool {
    let opens = |byte: u8| byte == b'[' || byte == b'{';
    if json.iter().filter(|byte| opens(**byte)).count() <= JSON_DEPTH_MAX {
        return false;
    }
    let (mut depth, mut in_string) = (0_usize, false);
    let mut bytes = json.iter();
    while let Some(&byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            _ if in_string => {}
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ if opens(byte) && depth == JSON_DEPTH_MAX => return true,
            _ if opens(byte) => depth += 1,
            _ => {}
        }
    }
    false
}

/// What a request came to: its result as JSON text, or an error.
pub type Reply = Result<Box<RawValue>, RpcError>;

/// Renders one of our own types, none of which can fail to serialise.
pub fn to_json(value: &(impl Serialize + ?Sized)) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("wire types have string keys")
}

#[derive(Serialize, Deserialize)]
struct Response<Id, Success, Failure> {
    #[serde(skip_deserializing)]
    jsonrpc: &'static str,
    id: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Success>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Failure>,
}

/// Appends the framed reply, or an error in its place if it would pass the cap.
pub fn encode_reply(out: &mut Vec<u8>, id: &RawValue, reply: &Reply) {
    let mut encode = |id: &RawValue, reply: &Reply| {
        let (result, error) = (reply.as_ref().ok(), reply.as_ref().err());
        encode_message(out, &Response { jsonrpc: "2.0", id, result, error })
    };
    if let Err(too_large) = encode(id, reply) {
        let error = Err(reply_too_large(too_large.length));
        // An id can fill a frame by itself.
        encode(id, &error).or_else(|_| encode(RawValue::NULL, &error)).expect("a short reply");
    }
}

pub fn reply_too_large(bytes: usize) -> RpcError {
    RpcError::failed(format_args!(
        "the reply of {bytes} bytes does not fit in a frame; ask for less at a time"
    ))
}

/// Appends a framed request.
pub fn encode_request(
    out: &mut Vec<u8>,
    id: u64,
    method: &str,
    params: &(impl Serialize + ?Sized),
) -> Result<(), BadLength> {
    #[derive(Serialize)]
    struct Call<'a, P> {
        jsonrpc: &'static str,
        id: u64,
        method: &'a str,
        params: P,
    }
    encode_message(out, &Call { jsonrpc: "2.0", id, method, params })
}

fn encode_message(out: &mut Vec<u8>, message: &impl Serialize) -> Result<(), BadLength> {
    frame::encode_with(out, |out| {
        serde_json::to_writer(out, message).expect("wire types have string keys");
    })
}

/// Reads a reply to one of [`encode_request`]'s requests. The id is `None` if the bridge could not
/// tell which request it was answering.
pub fn parse_reply(body: &[u8]) -> Result<(Option<u64>, Reply), serde_json::Error> {
    let response: Response<Option<u64>, Box<RawValue>, RpcError> = serde_json::from_slice(body)?;
    let reply = match (response.error, response.result) {
        (Some(error), _) => Err(error),
        (None, Some(result)) => Ok(result),
        (None, None) => return Err(serde::de::Error::missing_field("result")),
    };
    Ok((response.id, reply))
}
