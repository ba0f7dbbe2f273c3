//! The data that the conformance suite runs, embedded so that the binary needs no files.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

/// The rules of `docs/protocol.md`, as JSON. A test keeps it in step with that page.
pub const RULES: &str = include_str!("../rules.json");

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static PROJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/projects");

/// Each scenario file's path and text.
pub fn scenarios() -> impl Iterator<Item = (&'static Path, &'static str)> {
    files_under(&CASES).into_iter().filter_map(|file| Some((file.path(), file.contents_utf8()?)))
}

/// The files of a built-in project, by their paths within it; none if there is no such project.
pub fn project(name: &str) -> Vec<(&'static Path, &'static [u8])> {
    let files = PROJECTS.get_dir(name).map(files_under).unwrap_or_default();
    let within =
        |file: &'static File| Some((file.path().strip_prefix(name).ok()?, file.contents()));
    files.into_iter().filter_map(within).collect()
}

fn files_under(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_under)).collect()
}
