//! `tools/call`: the strict reading of arguments, and the result's wrapper.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Backend, EntityId, Point, RpcError};

/// Whether the tool only reads, so that sending it twice does no harm.
pub fn is_read_only(wire_name: &str) -> bool {
    matches!(
        wire_name,
        "get_viewport_screenshot"
            | "get_model_info"
            | "list_components"
            | "find_components"
            | "get_component_info"
            | "get_selection"
            | "list_layers"
            | "get_version"
    )
}

/// The result of `tools/call`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ToolResult {
    pub content: Vec<TextContent>,
    #[serde(rename = "isError", default)]
    pub is_error: bool,
    #[serde(default)]
    pub backend: Backend,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename = "text")]
pub struct TextContent {
    pub text: String,
}

impl ToolResult {
    pub fn new(text: String, backend: Backend) -> Self {
        Self { content: vec![TextContent { text }], is_error: false, backend }
    }
}

/// A tool's arguments. Unknown keys are ignored; null is never a valid value.
///
/// Readers that take a `default` require the key when it is `None`.
#[derive(Debug, Clone, Copy)]
pub struct Arguments<'a>(pub &'a Map<String, Value>);

impl Arguments<'_> {
    /// Any type that serde reads: an [`EntityId`], a [`Point`], a boolean, an enum.
    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, RpcError> {
        let read = |value| T::deserialize(value).map_err(|error| RpcError::invalid(key, error));
        self.0.get(key).map(read).transpose()
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str, default: Option<T>) -> Result<T, RpcError> {
        self.optional(key)?.or(default).ok_or_else(|| RpcError::invalid(key, "is required"))
    }

    pub fn id(&self, key: &str) -> Result<EntityId, RpcError> {
        self.get(key, None)
    }

    pub fn point(&self, key: &str) -> Result<Option<Point>, RpcError> {
        self.optional(key)
    }

    pub fn optional_text(&self, key: &str) -> Result<Option<String>, RpcError> {
        self.0.contains_key(key).then(|| self.text(key)).transpose()
    }

    pub fn text(&self, key: &str) -> Result<String, RpcError> {
        let text: String = self.get(key, None)?;
        if text.is_empty() { Err(RpcError::invalid(key, "must not be empty")) } else { Ok(text) }
    }

    pub fn positive(&self, key: &str, default: Option<f64>) -> Result<f64, RpcError> {
        let number = self.get(key, default)?;
        if number > 0.0 { Ok(number) } else { Err(out_of_range(key, number, "above 0")) }
    }

    pub fn integer(
        &self,
        key: &str,
        default: Option<i64>,
        range: RangeInclusive<i64>,
    ) -> Result<i64, RpcError> {
        let number = self.get(key, default)?;
        match (*range.start(), *range.end()) {
            _ if range.contains(&number) => Ok(number),
            (least, i64::MAX) => Err(out_of_range(key, number, format_args!("at least {least}"))),
            (least, most) => Err(out_of_range(key, number, format_args!("{least} to {most}"))),
        }
    }
}

fn out_of_range(key: &str, number: impl Display, allowed: impl Display) -> RpcError {
    RpcError::invalid(key, format_args!("must be {allowed}, but is {number}"))
}
