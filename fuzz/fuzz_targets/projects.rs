//! Any project file opens or is refused, and what opens can be checked and planned.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use sketchrig_compiler::{Assets, compile, plan};
use sketchrig_project::{LIBRARY_FILE, MODEL_FILE, Project, RULES_FILE};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The model, then the rules and the library if the input goes on past a record separator.
    let mut parts = input.splitn(3, |byte| *byte == 0x1e);
    for name in [MODEL_FILE, RULES_FILE, LIBRARY_FILE] {
        let path = FOLDER.path().join(name);
        match parts.next() {
            Some(bytes) => fs::write(path, bytes).unwrap(),
            None => drop(fs::remove_file(path)),
        }
    }
    match Project::open_with_profile(FOLDER.path(), None) {
        Ok(project) => {
            compile(&project, Assets::Loadable).findings();
            serde_json::to_string(&plan(&project)).unwrap();
        }
        Err(error) => assert!(error.to_string().contains(".json"), "{error}"),
    }
});
