use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{FileError, Position, read_text};

/// Reads a JSON file. A mistake is reported with its line and field.
pub fn read_json<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, FileError> {
    let path = path.as_ref();
    parse_json(path, &read_text(path)?)
}

/// Parses text as [`read_json`] does. `path` only names it in an error.
pub fn parse_json<'a, T: Deserialize<'a>>(path: &Path, text: &'a str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        let position = Position { line: error.line(), column: error.column().max(1) };
        FileError {
            position: (position.line > 0).then_some(position),
            field: failing_field::<T>(text),
            ..FileError::new(path, explain(&error, text))
        }
    })
}

/// Two-space indentation and a final newline, as project files are saved.
pub fn to_pretty_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("our types have string keys") + "\n"
}

/// Tracking the path halves the parser's speed, so only a second pass over a bad file does it.
fn failing_field<'a, T: Deserialize<'a>>(text: &'a str) -> Option<String> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let error = serde_path_to_error::deserialize::<_, T>(&mut parser).err()?;
    let field = error.path().to_string();
    let field = field.trim_end_matches(['?', '.']);
    (!field.is_empty()).then(|| field.to_owned())
}

fn explain(error: &serde_json::Error, text: &str) -> String {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = message.strip_suffix(&place).unwrap_or(&message);
    let message = message.replace("expected f64", "expected a number");
    if error.is_data() {
        return message;
    }
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let hint = match rest.chars().next() {
        _ if text.trim().is_empty() => "the file is empty",
        _ if text.contains('\0') => "it holds NUL bytes, as UTF-16 does; save it as UTF-8",
        _ if error.is_eof() => "the file is cut short, or a bracket or quote is not closed",
        _ if rest.starts_with("NaN") || rest.starts_with("Inf") => "JSON numbers are finite",
        Some('`') => "remove the Markdown fence around the JSON",
        Some('/' | '#') => "JSON has no comments",
        Some('\'' | '“' | '”' | '‘') => "JSON takes straight double quotes",
        Some('，' | '：') => "JSON takes ASCII commas and colons",
        Some('\u{a0}' | '\u{3000}') => "this is a non-ASCII space; type a plain one",
        _ => return message,
    };
    format!("{message} ({hint})")
}
