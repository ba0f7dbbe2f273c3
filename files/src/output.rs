//! Files that a user names for a command's result.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::write::folder_of;
use crate::{FileError, Staged, decode_text, read_bytes, write_atomic};

type Recogniser = dyn Fn(&[u8]) -> bool + Send + Sync;

/// What an output is, so that it replaces only a file of its own kind, or an empty one.
pub struct FileKind {
    name: String,
    recognises: Box<Recogniser>,
}

impl FileKind {
    /// `name` completes "it is not ...". `recognises` is given a whole file.
    pub fn new(name: &str, recognises: impl Fn(&[u8]) -> bool + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), recognises: Box::new(recognises) }
    }

    /// A kind of text, which an editor may since have saved in another encoding.
    pub fn text(name: &str, recognises: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self::new(name, move |bytes| {
            let text = decode_text(Path::new(""), bytes.to_vec());
            text.is_ok_and(|text| text.trim().is_empty() || recognises(&text))
        })
    }

    /// Fails if `path` is a file of another kind.
    pub fn may_replace(&self, path: &Path) -> Result<(), FileError> {
        if !path.is_file() {
            return Ok(());
        }
        let content = read_bytes(path)?;
        if content.is_empty() || (self.recognises)(&content) {
            return Ok(());
        }
        let Self { name, .. } = self;
        let message = format!("it is not {name}, so it is kept; name another file, or delete it");
        Err(FileError::new(path, message))
    }

    /// As [`write_atomic`], but never over a file of another kind.
    pub fn write(&self, path: &Path, content: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.may_replace(path)?;
        write_atomic(path, content)
    }
}

/// Where a command will put a result. Make it before the work starts, when a bad path costs
/// nothing, and write it before printing anything.
pub struct Output {
    path: PathBuf,
    kind: FileKind,
}

impl Output {
    /// Fails if writing now would. It leaves nothing behind, not even a folder.
    pub fn check(path: impl Into<PathBuf>, kind: FileKind) -> Result<Self, FileError> {
        let path = path.into();
        let text = path.as_os_str().to_string_lossy();
        if path.is_dir() || path.file_name().is_none() || text.ends_with(std::path::is_separator) {
            return Err(FileError::new(&path, "this is a folder; name a file"));
        }
        kind.may_replace(&path)?;
        match path.symlink_metadata() {
            Ok(_) => drop(Staged::new(&path, b"")?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                rehearse(&path).map_err(|error| FileError::io(&path, "write the file", &error))?;
            }
            Err(error) => return Err(FileError::io(&path, "write the file", &error)),
        }
        Ok(Self { path, kind })
    }

    /// For outputs whose names are not known yet: fails if no file could be made in `folder`.
    pub fn check_folder(folder: &Path) -> Result<(), FileError> {
        rehearse(&folder.join("file"))
            .map_err(|error| FileError::io(folder, "write in this folder", &error))
    }

    /// A file in a folder that has passed [`Self::check_folder`].
    pub fn unchecked(path: PathBuf, kind: FileKind) -> Self {
        Self { path, kind }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a write would replace something.
    pub fn is_occupied(&self) -> bool {
        self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Gives the file's folder, which then exists.
    pub fn make_folder(&self) -> Result<&Path, FileError> {
        let folder = folder_of(&self.path);
        fs::create_dir_all(folder)
            .map_err(|error| FileError::io(&self.path, "make its folder", &error))?;
        Ok(folder)
    }

    /// Makes the folder, and replaces the file whole or not at all.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.make_folder()?;
        self.kind.write(&self.path, content)
    }

    /// For work that cannot be had again. If the path has gone bad since the check, the error says
    /// where the content is instead.
    pub fn write_or_rescue(&self, content: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.write(&content).map_err(|error| {
            let outcome = match self.rescue(&content) {
                Ok(path) => format!("The result is in {} instead", path.display()),
                Err(_) => "No other folder could take the result either".to_owned(),
            };
            FileError { message: format!("{}. {outcome}", error.message), ..error }
        })
    }

    /// Writes a new file such as `room.rescued-x7Kq2B.json`, and leaves the output's own alone. It goes
    /// beside that, else in the working, the temporary or the home folder, for this user alone.
    pub fn rescue(&self, content: impl AsRef<[u8]>) -> Result<PathBuf, FileError> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let prefix = format!("{stem:.40}.rescued-");
        let suffix = self.path.extension().map(|it| format!(".{:.10}", it.to_string_lossy()));
        let write_in = |folder: &Path| -> io::Result<PathBuf> {
            let mut file = tempfile::Builder::new()
                .prefix(&prefix)
                .suffix(suffix.as_deref().unwrap_or_default())
                .tempfile_in(folder)?;
            file.write_all(content.as_ref())?;
            file.as_file().sync_all()?;
            Ok(file.keep()?.1)
        };
        let others = [env::current_dir().ok(), Some(env::temp_dir()), env::home_dir()];
        write_in(folder_of(&self.path))
            .or_else(|error| others.iter().flatten().find_map(|it| write_in(it).ok()).ok_or(error))
            .map_err(|error| FileError::io(&self.path, "keep the result beside it", &error))
    }
}

/// Makes what is missing of `path` in a scratch folder, so that the system judges its names too.
fn rehearse(path: &Path) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().skip(1).find(|it| it.symlink_metadata().is_ok());
    let existing = existing.ok_or(io::ErrorKind::NotFound)?;
    let scratch = crate::write::scratch_folder(existing)?;
    let missing = path.strip_prefix(existing).map_err(io::Error::other)?;
    let mut copy = scratch.path().to_owned();
    copy.extend(missing.iter().filter(|name| *name != ".."));
    fs::create_dir_all(folder_of(&copy))?;
    fs::File::create(copy).map(drop)
}
