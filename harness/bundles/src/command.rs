//! What a preview may say of a command.
//!
//! Evaluated code often holds keys, and previews are sent on. Files of release 0.1.0 have the code
//! in them, so it is taken out on reading as well as on writing.

use serde::{Deserialize, Deserializer};

const EVALUATION: &str = "eval_ruby";

/// All arguments go, since a stored command may be cut short in the middle of one.
pub(crate) fn without_code(command: String) -> String {
    match command.trim_start().strip_prefix(EVALUATION) {
        Some(arguments) if !arguments.is_empty() => {
            format!(r#"{EVALUATION} {{"code":"[redacted]"}}"#)
        }
        _ => command,
    }
}

pub(crate) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(without_code)
}
