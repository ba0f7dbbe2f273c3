//! `assets.lock.json`: the library entries in use, and where their files come from.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use sketchrig_files::{FileError, FolderLock};

use crate::json::overlay;
use crate::store::{lock, update_text};
use crate::written::rewrite;
use crate::{ASSET_LOCK_FILE, Item, Object, Project};

const CACHE_ROOT: &str = "assets/components";

/// Brings the lock in step with the design as it is now. It is not touched if it already is.
pub fn refresh_asset_lock(dir: &Path) -> Result<(), FileError> {
    crate::project::model_path(dir)?;
    let lock = lock(dir)?;
    write(&lock, &Project::open_with_profile(dir, None)?)
}

pub(crate) fn write(lock: &FolderLock, project: &Project) -> Result<(), FileError> {
    let mut users: BTreeMap<&str, Vec<Item<'_>>> = BTreeMap::new();
    for item in project.items().flatten().filter(|item| item.instance.component_ref.is_some()) {
        users.entry(&item.entry.id).or_default().push(item);
    }
    update_text(lock, &project.dir().join(ASSET_LOCK_FILE), |text| {
        // The file is derived, so one that cannot be read is simply made again.
        let old: Object = text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        let listed = old.get("assets").and_then(Value::as_array).into_iter().flatten();
        let listed: BTreeMap<&str, &Object> = listed
            .filter_map(|asset| Some((asset["component_id"].as_str()?, asset.as_object()?)))
            .collect();
        let assets = users.iter().map(|(id, users)| {
            let mut asset = listed.get(id).map_or_else(Object::new, |&asset| asset.clone());
            overlay(&mut asset, describe(users));
            asset
        });
        let mut new = old.clone();
        new.entry("version").or_insert("1.0".into());
        overlay(&mut new, json!({"cache": {"root": CACHE_ROOT, "mode": "on_demand"}}));
        new.insert("assets".into(), assets.collect());
        Ok(((), (new != old).then(|| rewrite(text, &new))))
    })
}

fn describe(users: &[Item<'_>]) -> Value {
    let (entry, license) = (users[0].entry, users[0].entry.license.as_ref());
    let mut used_by: Vec<&str> = users.iter().map(|item| item.id).collect();
    used_by.sort_unstable();
    let status = match &entry.assets.skp_path {
        _ if users[0].asset().is_some() => "cached",
        Some(_) => "referenced",
        None => "missing",
    };
    json!({
        "component_id": entry.id,
        "component_name": entry.name,
        "category": entry.category,
        "used_by": used_by,
        "source": {
            "kind": license.map_or("seed", |it| &it.source),
            "license": license.map_or("unknown", |it| &it.kind),
            "author": license.and_then(|it| it.author.as_ref()),
            "url": license.and_then(|it| it.url.as_ref()),
            "redistribution": license.and_then(|it| it.redistribution.as_ref()),
        },
        "paths": {"skp": entry.assets.skp_path, "thumbnail": entry.assets.thumbnail},
        "cache": {"status": status, "path": format!("{CACHE_ROOT}/{}.skp", entry.id)},
        "subcategory": entry.subcategory,
        "procedural_fallback": entry.assets.procedural_fallback,
    })
}
