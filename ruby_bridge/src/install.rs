//! Finding SketchUp's Plugins folders, and putting the extension in one.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use sketchrig_files::{FileError, FileKind};

use crate::{NAME, ROOT_FILE, files};

/// The first release with `EntitiesBuilder`.
pub const OLDEST_SKETCHUP: u32 = 2022;

/// One release of SketchUp that this user has run.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Installation {
    pub year: u32,
    pub plugins: PathBuf,
}

/// Where this system keeps a `SketchUp <year>` folder for each release; `None` where SketchUp does not run.
pub fn support_folder() -> Option<PathBuf> {
    match env::consts::OS {
        "windows" => Some(PathBuf::from(env::var_os("APPDATA")?).join("SketchUp")),
        "macos" => Some(env::home_dir()?.join("Library/Application Support")),
        _ => None,
    }
}

/// The releases under a [`support_folder`], oldest first.
pub fn find_installations(support: &Path) -> Vec<Installation> {
    let release = |entry: fs::DirEntry| {
        let year = entry.file_name().to_str()?.strip_prefix("SketchUp ")?.parse().ok()?;
        let settings = entry.path().join("SketchUp");
        settings.is_dir().then(|| Installation { year, plugins: settings.join("Plugins") })
    };
    let entries = fs::read_dir(support).into_iter().flatten().flatten();
    let mut found: Vec<Installation> = entries.filter_map(release).collect();
    found.sort();
    found
}

/// Replaces any earlier version whole, so that no stale file is left. A failure leaves it as it was.
pub fn install(plugins: &Path) -> Result<(), FileError> {
    let folder = plugins.join(NAME);
    if folder.exists() && !folder.join("main.rb").is_file() {
        let problem = "is not the Sketchrig extension; move it away, then install again";
        return Err(FileError::new(&folder, problem));
    }
    FileKind::text("the Sketchrig extension", |text| text.contains("sketchrig/main"))
        .may_replace(&plugins.join(ROOT_FILE))?;
    replace(plugins, sketchrig_files::rename)
        .map_err(|error| FileError::io(plugins, "install the extension", &error))
}

fn replace(
    plugins: &Path,
    mut rename: impl FnMut(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    fs::create_dir_all(plugins)?;
    let staging = tempfile::tempdir_in(plugins)?;
    for (path, text) in files() {
        let target = staging.path().join(path);
        fs::create_dir_all(target.parent().unwrap_or(staging.path()))?;
        fs::write(target, text)?;
    }
    let (folder, previous) = (plugins.join(NAME), staging.path().join("previous"));
    let aside = folder.exists().then(|| (folder.clone(), previous.clone()));
    // The root file is last: SketchUp loads it, and would fail at each start without the folder.
    let inward = [NAME, ROOT_FILE].map(|name| (staging.path().join(name), plugins.join(name)));
    let moves: Vec<_> = aside.into_iter().chain(inward).collect();
    for (done, (from, to)) in moves.iter().enumerate() {
        let Err(error) = rename(from, to) else { continue };
        let undone = moves[..done].iter().rev().try_for_each(|(from, to)| rename(to, from));
        if undone.is_err() && previous.exists() {
            let _kept = staging.keep();
            let message = format!("{error}; the earlier version is in {}", previous.display());
            return Err(io::Error::new(error.kind(), message));
        }
        return Err(error);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Installs while the renames that `fails` picks, counted from 0, are refused.
    fn install_failing(plugins: &Path, fails: impl Fn(usize) -> bool) -> io::Error {
        let mut numbers = 0..;
        let rename = |from: &Path, to: &Path| match numbers.next().is_some_and(&fails) {
            true => Err(io::Error::other("held")),
            false => fs::rename(from, to),
        };
        replace(plugins, rename).unwrap_err()
    }

    fn installed_earlier() -> tempfile::TempDir {
        let plugins = tempfile::tempdir().unwrap();
        fs::create_dir(plugins.path().join(NAME)).unwrap();
        for file in ["sketchrig.rb", "sketchrig/main.rb"] {
            fs::write(plugins.path().join(file), "earlier").unwrap();
        }
        plugins
    }

    #[test]
    fn a_failed_first_install_leaves_nothing() {
        for failing in 0..2 {
            let plugins = tempfile::tempdir().unwrap();
            install_failing(plugins.path(), |number| number == failing);
            assert_eq!(fs::read_dir(&plugins).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_failed_upgrade_leaves_the_earlier_version() {
        for failing in 0..3 {
            let plugins = installed_earlier();
            install_failing(plugins.path(), |number| number == failing);
            for file in ["sketchrig.rb", "sketchrig/main.rb"] {
                assert_eq!(fs::read_to_string(plugins.path().join(file)).unwrap(), "earlier");
            }
            assert_eq!(fs::read_dir(&plugins).unwrap().count(), 2);
        }
    }

    #[test]
    fn an_earlier_version_that_cannot_be_put_back_is_kept_and_named() {
        let plugins = installed_earlier();
        let message = install_failing(plugins.path(), |number| number > 0).to_string();
        let kept = Path::new(message.split_once(" is in ").unwrap().1);
        assert_eq!(fs::read_to_string(kept.join("main.rb")).unwrap(), "earlier");
    }
}
