//! Where an export goes when the client names no file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use sketchrig_files::FileError;

/// The published extension's name for it, so that clients which look there find our exports.
const NAME: &str = "sketchup_exports";

pub fn new_path(suffix: &str) -> Result<PathBuf, FileError> {
    let named = ["TEMP", "TMP"].into_iter().filter_map(env::var_os).find(|it| !it.is_empty());
    let temporary = named.map_or_else(env::temp_dir, PathBuf::from);
    let folder = private_folder(&temporary)
        .map_err(|error| FileError::io(&temporary, "create a folder for exports", &error))?;
    let time = jiff::Timestamp::now().strftime("%Y%m%d_%H%M%S_%6f");
    Ok(folder.join(format!("sketchup_export_{time}.{suffix}")))
}

/// All users may share `temporary`, so the usual name can be another's folder, or a link.
#[cfg(unix)]
fn private_folder(temporary: &Path) -> io::Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};

    let private = || fs::Permissions::from_mode(0o700);
    let create = |folder: &Path| fs::DirBuilder::new().mode(0o700).create(folder);
    fs::create_dir_all(temporary)?;
    let spare = tempfile::Builder::new()
        .prefix("sketchrig-")
        .permissions(private())
        .tempdir_in(temporary)?;
    let user = spare.path().metadata()?.uid();
    let usual = temporary.join(NAME);
    let is_ours = create(&usual).is_ok()
        || usual.symlink_metadata().is_ok_and(|it| it.is_dir() && it.uid() == user);
    if is_ours && fs::set_permissions(&usual, private()).is_ok() {
        return Ok(usual);
    }
    let folder = spare.keep().join(NAME);
    create(&folder).map(|()| folder)
}

/// On Windows each user has a temporary folder of their own.
#[cfg(not(unix))]
fn private_folder(temporary: &Path) -> io::Result<PathBuf> {
    let folder = temporary.join(NAME);
    fs::create_dir_all(&folder).map(|()| folder)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, chown, symlink};

    use super::*;

    fn mode(path: &Path) -> u32 {
        path.metadata().unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn the_folder_is_its_owners_alone_even_if_it_was_open_before() {
        let temporary = tempfile::tempdir().unwrap();
        let usual = temporary.path().join(NAME);
        for _ in 0..2 {
            assert_eq!(private_folder(temporary.path()).unwrap(), usual);
            assert_eq!(mode(&usual), 0o700);
            fs::set_permissions(&usual, fs::Permissions::from_mode(0o755)).unwrap();
        }
        assert_eq!(temporary.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_link_a_file_or_another_users_folder_is_passed_over() {
        let elsewhere = tempfile::tempdir().unwrap();
        type Obstacle<'a> = &'a dyn Fn(&Path) -> io::Result<()>;
        let obstacles: [Obstacle; 3] =
            [&|usual| symlink(elsewhere.path(), usual), &|usual| fs::write(usual, ""), &|usual| {
                fs::create_dir(usual).and_then(|()| chown(usual, Some(54_321), None))
            }];
        for (index, place) in obstacles.into_iter().enumerate() {
            let temporary = tempfile::tempdir().unwrap();
            let usual = temporary.path().join(NAME);
            if place(&usual).is_err() {
                assert_eq!(index, 2, "only giving a folder away needs root");
                continue;
            }
            let before = mode(&usual);
            let folder = private_folder(temporary.path()).unwrap();
            assert!(folder != usual && folder.starts_with(&temporary) && folder.ends_with(NAME));
            assert_eq!(
                [&folder, folder.parent().unwrap(), &usual].map(mode),
                [0o700, 0o700, before]
            );
        }
    }
}
