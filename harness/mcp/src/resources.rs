//! Project files as resources. Only what is listed can be read, so no URI leads anywhere else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rmcp::ErrorData;
use rmcp::model::{ReadResourceResult, Resource, ResourceContents};
use sketchrig_project::{ASSET_LOCK_FILE, LIBRARY_FILE, MODEL_FILE, RULES_FILE};

const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const JSON: &str = "application/json";
const FILES: [(&str, &str); 5] = [
    (MODEL_FILE, "The design: spaces, walls, openings, components and lights"),
    (".design_model.json", "The design, under its older name"),
    (RULES_FILE, "The project's own clearances and preferences"),
    (LIBRARY_FILE, "The project's own components"),
    (ASSET_LOCK_FILE, "The components in use, with their sources and licences"),
];

struct File {
    path: PathBuf,
    name: String,
    description: &'static str,
}

pub fn list(projects: &BTreeSet<PathBuf>) -> Vec<Resource> {
    let resource = |file: File| {
        Resource::new(uri_of(&file.path), file.name)
            .with_description(file.description)
            .with_mime_type(JSON)
    };
    projects.iter().flat_map(|dir| files_in(dir)).map(resource).collect()
}

pub fn read(projects: &BTreeSet<PathBuf>, uri: &str) -> Result<ReadResourceResult, ErrorData> {
    let file = projects.iter().flat_map(|dir| files_in(dir)).find(|file| uri_of(&file.path) == uri);
    let unknown =
        || ErrorData::resource_not_found(format!("`{uri:.500}` is not in resources/list"), None);
    let text = sketchrig_files::read_text(file.ok_or_else(unknown)?.path)
        .map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
    Ok(ReadResourceResult::new(vec![ResourceContents::text(text, uri).with_mime_type(JSON)]))
}

fn files_in(dir: &Path) -> Vec<File> {
    let imports = std::fs::read_dir(dir.join("imports")).into_iter().flatten().flatten();
    let imports: BTreeSet<String> =
        imports.filter_map(|it| it.file_name().into_string().ok()).collect();
    let manifests = imports
        .iter()
        .map(|id| (format!("imports/{id}/manifest.json"), "How a drawing was imported"));
    let named = FILES
        .into_iter()
        .map(|(name, description)| (name.to_owned(), description))
        .chain(manifests);
    let files = named.map(|(name, description)| File { path: dir.join(&name), name, description });
    files.filter(|file| file.path.is_file()).collect()
}

fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), NOT_IN_A_PATH))
}
