//! Holds the workspace to the code map in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

mod imports;

/// By folder, the folders of the crates that each crate links. Those of its tests do not count.
type Links = BTreeMap<String, Vec<String>>;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn workspace() -> Links {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version", "1"])
        .current_dir(repository())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let folder = |path: &Value| {
        let path = Path::new(path.as_str()?).strip_prefix(metadata["workspace_root"].as_str()?);
        Some(path.ok()?.to_str()?.replace('\\', "/").replace("/Cargo.toml", ""))
    };
    let links = |package: &Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        let linked = all.filter(|it| it["kind"] != "dev").filter_map(|it| folder(&it["path"]));
        (folder(&package["manifest_path"]).unwrap(), linked.collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(links).collect()
}

/// Each way in which `links` departs from the table in `map`.
fn departures(map: &str, links: &Links) -> Vec<String> {
    let quoted = |cell: &str| Vec::from_iter(cell.split('`').skip(1).step_by(2).map(str::to_owned));
    // Each crate so far, with all that it links directly or through others.
    let mut above: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut found = Vec::new();
    for row in map.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<_> = row.split('|').collect();
        let folder = quoted(cells[1]).remove(0);
        let Some(direct) = links.get(&folder) else {
            found.push(format!("{folder} is no crate"));
            continue;
        };
        let mut known = BTreeSet::from_iter(direct.iter().cloned());
        for other in direct {
            match above.get(other) {
                Some(further) => known.extend(further.iter().cloned()),
                None => found.push(format!("{folder} links {other}, which is not above it")),
            }
        }
        for other in quoted(cells[3]) {
            if !links.contains_key(&other) {
                found.push(format!("{other} is no crate"));
            } else if known.contains(&other) {
                found.push(format!("{folder} must know nothing of {other}"));
            }
        }
        above.insert(folder, known);
    }
    let unlisted = links.keys().filter(|folder| !above.contains_key(*folder));
    found.extend(unlisted.map(|folder| format!("{folder} has no row")));
    found
}

#[test]
fn the_crates_link_as_the_code_map_says() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let map = page.split("\n## ").find(|section| section.starts_with("Code map")).unwrap();
    assert_eq!(departures(map, &workspace()), [""; 0]);
}

#[test]
fn each_kind_of_departure_from_a_map_is_found() {
    let links = [("a", vec![]), ("b", vec!["a"]), ("c", vec!["b", "d"]), ("d", vec![])];
    let links = links.map(|(from, to)| (from.into(), to.into_iter().map(Into::into).collect()));
    let map = "| `a` | | `x` |\n| `b` | | |\n| `c` (`-see`) | | The wire (`a`) |\n| `y` | | |";
    assert_eq!(
        departures(map, &links.into()),
        [
            "x is no crate",
            "c links d, which is not above it",
            "c must know nothing of a",
            "y is no crate",
            "d has no row",
        ]
    );
}

#[test]
fn no_files_of_a_crate_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for folder in workspace().keys() {
        let src = repository().join(folder).join("src");
        if src.is_dir() {
            let found = imports::Sources::read(&src).circular_imports();
            circles.extend(found.iter().map(|import| format!("{folder}: {import}")));
        }
    }
    assert!(circles.is_empty(), "these imports lie on circles:\n{}", circles.join("\n"));
}
