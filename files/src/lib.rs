//! Reads and writes users' files: text in any Unicode encoding that has a byte order mark, JSON
//! with errors that name the file, line and field, and saves that are all or nothing. An [`Output`]
//! is the one way to write a file that a user names.

mod error;
mod json;
mod locate;
mod lock;
mod name;
mod output;
mod rename;
mod text;
mod write;

pub use error::{FileError, Position};
pub use json::{parse_json, read_json, to_pretty_json};
pub use locate::Locator;
pub use lock::FolderLock;
pub use name::{PLAIN_NAME_RULE, is_plain_name};
pub use output::{FileKind, Output};
pub use rename::rename;
pub use text::{FILE_BYTES_MAX, decode_text, read_bytes, read_text};
pub use write::{Staged, write_atomic, write_folder_atomic};
