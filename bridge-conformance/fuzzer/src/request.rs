//! What the fuzzer sends.

use serde_json::Value;

/// A request for either side: its params are a scenario's template, with `$references` for ids.
#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    /// What later requests call its reply.
    pub name: String,
    pub method: &'static str,
    pub params: Value,
    /// It reads the model's state, and is not one of the generated operations.
    pub is_look: bool,
}
