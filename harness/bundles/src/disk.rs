//! File operations for writers that hold a folder's lock. With the lock, a scratch file can have a
//! fixed name, so that what a killed writer left is overwritten rather than piling up.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sketchrig_files::{FileError, FolderLock, rename};

/// Long enough for a queue of publishers that each wait for a slow bridge.
const LOCK_PATIENCE: Duration = Duration::from_secs(300);
const SCRATCH_FILE: &str = ".next.tmp";

pub fn lock(dir: &Path) -> Result<FolderLock, FileError> {
    fs::create_dir_all(dir).map_err(|error| FileError::io(dir, "make the folder", &error))?;
    FolderLock::acquire(dir, LOCK_PATIENCE)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    SurvivesKill,
    SurvivesPowerCut,
}

/// Makes or replaces a file, whole or not at all.
pub fn put(path: &Path, content: &[u8], durability: Durability) -> io::Result<()> {
    let scratch = path.with_file_name(SCRATCH_FILE);
    let mut file = create_anew(&scratch)?;
    file.write_all(content)?;
    if durability == Durability::SurvivesPowerCut {
        file.sync_data()?;
    }
    drop(file);
    rename(&scratch, path)
}

/// Unlike truncating, this never writes through a link, nor into a file that a reader has open.
pub fn create_anew(path: &Path) -> io::Result<File> {
    remove(path)?;
    File::create_new(path)
}

/// Removes a file, a link or a whole folder, if there is one.
pub fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_file() => fs::remove_file(path),
        Ok(_) => fs::remove_dir_all(path),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}

/// Gives a file that never changes a second name, or failing that a copy.
pub fn share(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| put(to, &fs::read(from)?, Durability::SurvivesKill))
}

/// Makes `link` stand for the folder `target`, which is given from the link's own folder.
pub fn point(link: &Path, target: &Path) -> io::Result<()> {
    let (next, old) = (link.with_file_name(".link.next"), link.with_file_name(".link.old"));
    remove(&next)?;
    if symlink(target, &next).is_err() {
        share_folder(&link.with_file_name(target), &next)?;
    }
    // Only a link can replace a link in one step. A folder is briefly absent, but never partial.
    if link.symlink_metadata().is_ok() && !(link.is_symlink() && next.is_symlink()) {
        remove(&old)?;
        rename(link, &old)?;
    }
    rename(&next, link)?;
    remove(&old)
}

#[cfg(unix)]
fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Most Windows users may not make links.
#[cfg(not(unix))]
fn symlink(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn share_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        let copy = if entry.file_type()?.is_dir() { share_folder } else { share };
        copy(&entry.path(), &to.join(entry.file_name()))
    })
}

pub fn absolute(path: &Path) -> Result<PathBuf, FileError> {
    let absolute = std::path::absolute(path).map_err(|it| FileError::io(path, "find it", &it))?;
    Ok(absolute.components().collect())
}

/// A path as JSON holds it.
pub fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// The protocol lets a file leave its version out.
pub fn require_protocol(path: &Path, found: &str, known: &str) -> Result<(), FileError> {
    if found.is_empty() || found == known {
        return Ok(());
    }
    Err(FileError::new(path, format!("this is {found}, not {known}; update Sketchrig to read it")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_stands_in_for_a_link_has_every_file_and_can_be_replaced() {
        let root = tempfile::tempdir().unwrap();
        for name in ["one", "two"] {
            fs::create_dir_all(root.path().join(name).join("inner")).unwrap();
            fs::write(root.path().join(name).join("inner/file"), name).unwrap();
        }
        let link = root.path().join("current");
        share_folder(&root.path().join("one"), &link).unwrap();
        assert_eq!(fs::read(link.join("inner/file")).unwrap(), b"one");
        point(&link, Path::new("two")).unwrap();
        assert_eq!(fs::read(link.join("inner/file")).unwrap(), b"two");
        assert!(root.path().join("one/inner/file").is_file());
    }
}
