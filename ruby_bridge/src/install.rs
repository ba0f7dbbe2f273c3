//! Finding SketchUp's Plugins folders, and putting the extension in one.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use sketchrig_files::FileError;

use crate::{NAME, files};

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
    replace(plugins, &folder)
        .map_err(|error| FileError::io(plugins, "install the extension", &error))
}

fn replace(plugins: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(plugins)?;
    let staging = tempfile::tempdir_in(plugins)?;
    for (path, text) in files() {
        let target = staging.path().join(path);
        fs::create_dir_all(target.parent().unwrap_or(staging.path()))?;
        fs::write(target, text)?;
    }
    let previous = staging.path().join("previous");
    if folder.exists() {
        fs::rename(folder, &previous)?;
    }
    let root_file = format!("{NAME}.rb");
    let moved = fs::rename(staging.path().join(&root_file), plugins.join(&root_file))
        .and_then(|()| fs::rename(staging.path().join(NAME), folder));
    if moved.is_err() && previous.exists() {
        fs::rename(&previous, folder)?;
    }
    moved
}
