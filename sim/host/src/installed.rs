//! Finding the Ruby to start.

use std::env;
use std::path::{Path, PathBuf};

/// Where macOS keeps its own Ruby, which is 2.6.
const MACOS_FOLDER: &str = "/usr/bin";
/// Homebrew does not put its Ruby on the PATH. These are for Apple silicon and for Intel.
const HOMEBREW_FOLDERS: [&str; 2] = ["/opt/homebrew/opt/ruby/bin", "/usr/local/opt/ruby/bin"];

/// Whether there is a file that a host could try to start.
pub fn ruby_is_installed() -> bool {
    match chosen() {
        Some(ruby) => is_program(&ruby) || path_folders().any(|it| is_program(&it.join(&ruby))),
        None => found().is_some(),
    }
}

/// Except on macOS, the system's own search of the PATH finds the right one.
pub(crate) fn default_ruby() -> PathBuf {
    chosen().or_else(|| cfg!(target_os = "macos").then(found)?).unwrap_or("ruby".into())
}

fn chosen() -> Option<PathBuf> {
    env::var_os("SKETCHRIG_RUBY").filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn found() -> Option<PathBuf> {
    candidates(path_folders(), cfg!(target_os = "macos")).find(|ruby| is_program(ruby))
}

/// The best first.
fn candidates(
    path: impl Iterator<Item = PathBuf>,
    is_macos: bool,
) -> impl Iterator<Item = PathBuf> {
    let usable = path.filter(move |folder| !(is_macos && folder == Path::new(MACOS_FOLDER)));
    let homebrew = HOMEBREW_FOLDERS.into_iter().filter(move |_| is_macos).map(PathBuf::from);
    usable.chain(homebrew).map(|folder| folder.join("ruby"))
}

fn path_folders() -> impl Iterator<Item = PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>().into_iter()
}

fn is_program(path: &Path) -> bool {
    path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file()
}

#[cfg(test)]
#[test]
fn on_macos_homebrews_ruby_takes_the_place_of_the_systems() {
    let tried = |is_macos| -> Vec<_> {
        candidates(["/usr/bin/", "/shims"].map(PathBuf::from).into_iter(), is_macos).collect()
    };
    let on_macos =
        ["/shims/ruby", "/opt/homebrew/opt/ruby/bin/ruby", "/usr/local/opt/ruby/bin/ruby"];
    assert_eq!(tried(true), on_macos.map(PathBuf::from));
    assert_eq!(tried(false), ["/usr/bin/ruby", "/shims/ruby"].map(PathBuf::from));
}
