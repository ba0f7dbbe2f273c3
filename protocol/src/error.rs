//! The error object of a reply.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Blocker;

/// The codes of `docs/protocol.md`.
pub mod code {
    pub const PARSE: i32 = -32700;
    pub const INVALID_REQUEST: i32 = -32600;
    pub const NOT_FOUND: i32 = -32601;
    pub const INVALID_PARAMS: i32 = -32602;
    pub const FAILED: i32 = -32603;
    pub const SCREENSHOT: i32 = -32000;
    pub const VERSION_MISMATCH: i32 = -32001;
    pub const ROLLBACK_FAILED: i32 = -32002;
    pub const UNAUTHORIZED: i32 = -32003;
    pub const CONFLICT: i32 = -32006;
    pub const EVAL_DISABLED: i32 = -32010;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct RpcError {
    pub code: i32,
    pub message: String,
    #[serde(default, deserialize_with = "null_as_empty")]
    pub data: Box<Map<String, Value>>,
}

impl RpcError {
    pub fn new(code: i32, message: impl Display) -> Self {
        Self { code, message: message.to_string(), data: Box::default() }
    }

    /// A bad argument or payload field. The message reads `field: problem`.
    pub fn invalid(field: impl Display, problem: impl Display) -> Self {
        Self::new(code::INVALID_PARAMS, format_args!("{field}: {problem}"))
            .with("field", field.to_string())
    }

    pub fn failed(message: impl Display) -> Self {
        Self::new(code::FAILED, message)
    }

    pub fn blocked(code: i32, blocker: &Blocker) -> Self {
        Self::new(code, blocker).with("blocker", serde_json::json!(blocker))
    }

    /// Adds a key to `data`.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.data.insert(key.to_owned(), value.into());
        self
    }

    pub fn field(&self) -> Option<&str> {
        self.data.get("field")?.as_str()
    }

    pub fn blocker(&self) -> Option<Blocker> {
        Blocker::deserialize(self.data.get("blocker")?).ok()
    }
}

fn null_as_empty<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Box<Map<String, Value>>, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
