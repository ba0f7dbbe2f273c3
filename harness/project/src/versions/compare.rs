use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;
use sketchrig_files::read_json;

use super::{CURRENT, existing_folder};
use crate::error::Outcome;
use crate::json::equivalent;
use crate::project::{model_path, read_optional};
use crate::{Kind, LIBRARY_FILE, Object, RULES_FILE};

/// What runs and saves write, which is no part of the design.
const BOOKKEEPING: [&str; 4] = ["execution", "entity_id", "execution_sync", "project_id"];

/// What differs, by section: `spaces`, `walls`, `openings`, `components`, `lighting`, `metadata`,
/// `rules` and `library`. A section with no difference is left out.
pub type Comparison = BTreeMap<&'static str, Difference>;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Difference {
    pub added: Vec<String>,
    pub removed: Vec<String>,
    pub changed: Vec<String>,
}

/// Compares two tags, either of which may be [`CURRENT`].
pub fn compare(dir: &Path, base: &str, head: &str) -> Outcome<Comparison> {
    let (base, head) = (sections(dir, base)?, sections(dir, head)?);
    let differences = base.iter().map(|(&name, base)| (name, difference(base, &head[name])));
    Ok(differences.filter(|(_, it)| *it != Difference::default()).collect())
}

fn difference(base: &Object, head: &Object) -> Difference {
    let ids = |of: &Object, wanted: &dyn Fn(&String, &Value) -> bool| {
        let mut ids: Vec<_> =
            of.iter().filter(|(id, it)| wanted(id, it)).map(|(id, _)| id.clone()).collect();
        ids.sort_unstable();
        ids
    };
    Difference {
        added: ids(head, &|id, _| !base.contains_key(id)),
        removed: ids(base, &|id, _| !head.contains_key(id)),
        changed: ids(base, &|id, old| head.get(id).is_some_and(|new| !equivalent(old, new))),
    }
}

fn sections(dir: &Path, tag: &str) -> Outcome<BTreeMap<&'static str, Object>> {
    let folder = if tag == CURRENT { dir.to_owned() } else { existing_folder(dir, tag)? };
    let mut model: Object = read_json(model_path(&folder)?)?;
    let mut sections = BTreeMap::new();
    for kind in Kind::ALL {
        let mut entries = take(&mut model, kind.collection());
        entries.values_mut().filter_map(Value::as_object_mut).for_each(drop_bookkeeping);
        sections.insert(kind.collection(), entries);
    }
    let mut metadata = take(&mut model, "metadata");
    drop_bookkeeping(&mut metadata);
    metadata.extend(model.remove_entry("project_name"));
    sections.insert("metadata", metadata);

    let mut rules_file: Object = read_optional(&folder.join(RULES_FILE))?.unwrap_or_default();
    let mut rules = Object::new();
    flatten("", take(&mut rules_file, "rule_sets"), 2, &mut rules);
    flatten("preferences.", take(&mut rules_file, "preferences"), 0, &mut rules);
    sections.insert("rules", rules);

    let library: Value = read_optional(&folder.join(LIBRARY_FILE))?.unwrap_or_default();
    let entries = library["components"].as_array().into_iter().flatten();
    let entries =
        entries.filter_map(|entry| Some((entry["id"].as_str()?.to_owned(), entry.clone())));
    sections.insert("library", entries.collect());
    Ok(sections)
}

fn take(parent: &mut Object, key: &str) -> Object {
    match parent.remove(key) {
        Some(Value::Object(entries)) => entries,
        _ => Object::new(),
    }
}

fn drop_bookkeeping(entry: &mut Object) {
    entry.retain(|key, _| !BOOKKEEPING.contains(&key.as_str()));
}

/// Gives nested values dotted names, such as `bathroom.clearances.toilet_front_clearance`.
fn flatten(prefix: &str, nested: Object, depth: usize, flat: &mut Object) {
    for (key, value) in nested {
        match value {
            Value::Object(inner) if depth > 0 => {
                flatten(&format!("{prefix}{key}."), inner, depth - 1, flat)
            }
            value => drop(flat.insert(format!("{prefix}{key}"), value)),
        }
    }
}
