use std::collections::HashMap;
use std::path::Path;

use serde_json::value::RawValue;

use crate::{FileError, Position};

/// Finds where a field of a JSON text is, for mistakes that show only after parsing.
///
/// Each container is scanned once, so locating every field of a file takes linear time.
pub struct Locator<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    children_by_offset: HashMap<usize, HashMap<String, &'a RawValue>>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        let later_lines = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Self { text, line_starts, children_by_offset: HashMap::new() }
    }

    /// Where the value at `field` starts: `["walls", "hall", "path", "2"]`. If it is absent, where
    /// its nearest ancestor does.
    pub fn position(&mut self, field: &[&str]) -> Position {
        let mut value = self.text.trim_start();
        for key in field {
            let offset = self.offset_of(value);
            let children = self.children_by_offset.entry(offset).or_insert_with(|| children(value));
            let Some(&child) = children.get(*key) else { break };
            value = child.get();
        }
        let offset = self.offset_of(value);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        Position { line, column: offset - self.line_starts[line - 1] + 1 }
    }

    /// An error about `field` of the file at `path`.
    pub fn error(&mut self, path: &Path, field: &[&str], message: impl Into<String>) -> FileError {
        let position = Some(self.position(field));
        FileError { position, field: Some(field.join(".")), ..FileError::new(path, message) }
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

fn children(value: &str) -> HashMap<String, &RawValue> {
    if !value.starts_with('[') {
        return serde_json::from_str(value).unwrap_or_default();
    }
    let items: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
    items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
}
