use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir};

use crate::{FileError, rename};

const PREFIX: &str = ".sketchrig-";
const SUFFIX: &str = ".tmp";
/// No write that is still going on is this old.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// Replaces a file, so that a crash or a full disk leaves either the old content or the new.
/// Its permissions are kept, and a symbolic link stays a link.
pub fn write_atomic(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<(), FileError> {
    Staged::new(path.as_ref(), content.as_ref())?.commit()
}

/// Makes a folder whole or not at all: `fill` works in a hidden one, which then takes its name.
/// A folder that is replaced stays in plain sight, as `<name>.replaced-...`, until then.
pub fn write_folder_atomic(
    target: &Path,
    fill: impl FnOnce(&Path) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let failed = |error| FileError::io(target, "write the folder", &error);
    let parent = folder_of(target);
    fs::create_dir_all(parent).map_err(failed)?;
    Staged::sweep(parent);
    let scratch = scratch_folder(parent).map_err(failed)?;
    let new = scratch.path().join("new");
    fs::create_dir(&new).map_err(failed)?;
    fill(&new)?;
    if !target.exists() {
        return rename(&new, target).map_err(failed);
    }
    let mut names =
        (1_u32..).map(|number| target.with_added_extension(format!("replaced-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    rename(target, &aside).map_err(failed)?;
    rename(&new, target).or_else(|error| rename(&aside, target).and(Err(error))).map_err(failed)?;
    rename(&aside, &scratch.path().join("replaced")).map_err(failed)
}

/// New content, safely on disk beside the file that it will replace. Dropping it discards it.
pub struct Staged {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, content: &[u8]) -> Result<Self, FileError> {
        let target = if path.is_symlink() { fs::canonicalize(path) } else { Ok(path.to_owned()) };
        target
            .and_then(|target| Ok(Self { temporary: write_beside(&target, content)?, target }))
            .map_err(|error| FileError::io(path, "write the file, which is unchanged", &error))
    }

    /// Removes what killed writers have left in a folder, as far as it can.
    pub fn sweep(folder: &Path) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let ours =
                name.to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if ours && age().is_some_and(|age| age > ABANDONED_AFTER) {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
        }
    }

    pub fn commit(self) -> Result<(), FileError> {
        let Self { temporary, target } = self;
        let mut temporary = temporary.into_temp_path();
        rename(&temporary, &target).map_err(|error| {
            FileError::io(&target, "replace the file, which is unchanged", &error)
        })?;
        temporary.disable_cleanup(true);
        // This makes the rename outlast a power cut. Windows and some network file systems cannot
        // sync a folder, and the file is whole either way.
        let _ = fs::File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

pub(crate) fn scratch_folder(parent: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempdir_in(parent)
}

fn write_beside(target: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    // The rename would put a plain file in the place of a device or a pipe.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is a folder, a device or a pipe; name a plain file"));
    }
    let kept = old.map(|old| old.permissions());
    if kept.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    // `File::create_new` gives the mode of any new file, where tempfile's own would be 0600.
    let mut temporary = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder_of(target), |path| fs::File::create_new(path))?;
    if let Some(permissions) = kept {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.write_all(content)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
