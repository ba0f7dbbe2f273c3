use std::path::{Path, PathBuf};
use std::{fmt, io};

/// A place in a text, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// What is wrong with a file, shown as `file:line:column: field: message`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileError {
    pub path: PathBuf,
    pub position: Option<Position>,
    /// The way to the value, such as `walls.hall.path[2]`.
    pub field: Option<String>,
    pub message: String,
    /// Set when the operating system refused, rather than the content being wrong.
    pub io_kind: Option<io::ErrorKind>,
}

impl FileError {
    pub fn new(path: &Path, message: impl Into<String>) -> Self {
        let (path, message) = (path.to_owned(), message.into());
        Self { path, position: None, field: None, message, io_kind: None }
    }

    /// `action` completes "cannot ...".
    pub fn io(path: &Path, action: &str, error: &io::Error) -> Self {
        Self { io_kind: Some(error.kind()), ..Self::new(path, format!("cannot {action}: {error}")) }
    }

    pub fn is_not_found(&self) -> bool {
        self.io_kind == Some(io::ErrorKind::NotFound)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.path.display())?;
        if let Some(Position { line, column }) = self.position {
            write!(out, ":{line}:{column}")?;
        }
        if let Some(field) = &self.field {
            write!(out, ": {field}")?;
        }
        write!(out, ": {}", self.message)
    }
}

impl std::error::Error for FileError {}
