use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::FileError;

/// Ten thousand furnished rooms with their feedback take about a fifth of this.
pub const FILE_BYTES_MAX: u64 = 1 << 30;

/// Reads UTF-8, or UTF-8 or UTF-16 behind a byte order mark. Line ends are left as they are.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, FileError> {
    let path = path.as_ref();
    decode_text(path, read_bytes(path)?)
}

/// Reads a file of at most [`FILE_BYTES_MAX`] bytes.
pub fn read_bytes(path: impl AsRef<Path>) -> Result<Vec<u8>, FileError> {
    read_at_most(path.as_ref(), FILE_BYTES_MAX)
}

fn read_at_most(path: &Path, bytes_max: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| FileError::io(path, "read the file", &error);
    let too_large = || FileError::new(path, "the file is past the limit of 1 GiB; split it up");
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > bytes_max {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe has no size to check beforehand.
    file.take(bytes_max + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > bytes_max {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Turns bytes into text as [`read_text`] does. `path` only names them in an error.
pub fn decode_text(path: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let before = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let line = text[..before].matches('\n').count() + 1;
        let name = encoding.name();
        let message = format!("line {line} is not valid {name} text; save the file as UTF-8");
        return Err(FileError::new(path, message));
    }
    match text {
        // Plain UTF-8 keeps its buffer, so that a large file is in memory once.
        Cow::Borrowed(whole) if whole.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(|error| FileError::new(path, error.to_string()))
        }
        text => Ok(text.into_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_up_to_the_limit() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "four").unwrap();
        assert_eq!(read_at_most(file.path(), 4).unwrap(), b"four");
        assert!(read_at_most(file.path(), 3).unwrap_err().message.contains("limit"));
    }
}
