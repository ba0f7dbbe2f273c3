//! Which source files of a crate import which, read from their `use` lines and paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Such as `["run", "guard"]`. The crate's root is empty.
type ModulePath = Vec<String>;

/// The code of each file, without its comments and its unit tests.
pub struct Sources(BTreeMap<ModulePath, String>);

impl Sources {
    pub fn read(src: &Path) -> Self {
        let (mut files, mut folders) = (Vec::new(), vec![src.to_owned()]);
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|ending| ending == "rs") {
                    let name = path.strip_prefix(src).unwrap().to_string_lossy().replace('\\', "/");
                    files.push((name, std::fs::read_to_string(path).unwrap()));
                }
            }
        }
        Self::of(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let read = |(name, text): (&str, &str)| {
            let parts = name.trim_end_matches(".rs").split('/');
            let module = parts.filter(|part| !["mod", "lib", "main"].contains(part));
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            (module.map(str::to_owned).collect(), code.join("\n"))
        };
        Self(files.into_iter().map(read).collect())
    }

    /// Each import that lies on a circle, as `a -> b`. A module is one with its submodules, so what
    /// a file takes from a module that contains it does not count.
    pub fn circular_imports(&self) -> Vec<String> {
        let imports: BTreeMap<_, _> = self.0.keys().map(|it| (it, self.imports_of(it))).collect();
        let leads = |from: &ModulePath, to: &ModulePath| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
            while let Some(module) = open.pop() {
                open.extend(imports[module].iter().filter(|next| seen.insert(*next)));
            }
            seen.contains(to)
        };
        let all = imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (*from, to)));
        let circular = all.filter(|(from, to)| leads(to, from));
        circular.map(|(from, to)| format!("{} -> {}", from.join("/"), to.join("/"))).collect()
    }

    fn imports_of(&self, module: &ModulePath) -> BTreeSet<ModulePath> {
        let paths = paths_in(&self.0[module]);
        let homes = paths.iter().filter_map(|path| self.home_of(module, path));
        homes.filter(|home| !module.starts_with(home)).collect()
    }

    /// The file that defines what `path` names in `from`, or `None` for another crate's item.
    fn home_of(&self, from: &ModulePath, path: &[String]) -> Option<ModulePath> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => return self.home_of_item(module, name),
            }
        }
        Some(module)
    }

    /// Follows the item through whatever `module` imports it from.
    fn home_of_item(&self, module: ModulePath, name: &str) -> Option<ModulePath> {
        for path in uses_in(self.0.get(&module)?) {
            match path.split_last() {
                Some((last, _)) if last == name => return self.home_of(&module, &path),
                Some((last, source)) if last == "*" => {
                    let home = self.home_of(&module, source);
                    if home.as_ref().is_some_and(|home| defines(&self.0[home], name)) {
                        return home;
                    }
                }
                _ => {}
            }
        }
        Some(module)
    }
}

fn defines(code: &str, name: &str) -> bool {
    let words: Vec<_> = code.split(|letter| !is_in_name(letter)).collect();
    let kinds = ["struct", "enum", "trait", "type", "fn", "const", "static"];
    words.windows(2).any(|pair| kinds.contains(&pair[0]) && pair[1] == name)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Those of `use` lines, and those written out in the code.
fn paths_in(code: &str) -> Vec<Vec<String>> {
    let words = code.split(|letter| !is_in_name(letter) && letter != ':');
    let paths = words.filter(|word| word.contains("::") && !word.ends_with(':'));
    let written_out = paths.map(|path| path.split("::").map(str::to_owned).collect());
    written_out.chain(uses_in(code)).collect()
}

fn uses_in(code: &str) -> Vec<Vec<String>> {
    let starts = code.match_indices("use ").map(|(at, _)| at).filter(|at| {
        let before = code[..*at].rsplit('\n').next().unwrap().trim();
        ["", "pub", "pub(crate)", "pub(super)"].contains(&before)
    });
    let mut paths = Vec::new();
    for at in starts {
        let tree = code[at + "use ".len()..].split(';').next().unwrap();
        // `prefixes` holds how much of `path` each open brace keeps.
        let (mut path, mut prefixes) = (Vec::new(), vec![0]);
        for piece in format!("{tree},").split_inclusive(['{', '}', ',']) {
            let (text, mark) = piece.split_at(piece.len() - 1);
            let names = text.split(" as ").next().unwrap().split("::").map(str::trim);
            path.extend(names.filter(|name| !name.is_empty()).map(str::to_owned));
            if mark == "{" {
                prefixes.push(path.len());
                continue;
            }
            paths.extend((!text.trim().is_empty()).then(|| path.clone()));
            if mark == "}" {
                prefixes.pop();
            }
            path.truncate(prefixes.last().copied().unwrap_or(0));
        }
    }
    paths
}

#[test]
fn a_circle_is_found_through_braces_re_exports_and_written_paths() {
    let circles = |c| {
        let root = "pub use b::{inner::B, Other};\npub use c::*;\npub struct Shared;";
        let a = "use crate::{Shared, B};\npub struct A;";
        let b = "fn make() -> crate::C {}";
        let files =
            [("lib.rs", root), ("a.rs", a), ("b/mod.rs", ""), ("b/inner.rs", b), ("c.rs", c)];
        Sources::of(files).circular_imports()
    };
    assert_eq!(
        circles("use super::a::A;\npub struct C;"),
        ["a -> b/inner", "b/inner -> c", "c -> a"]
    );
    assert!(circles("// use super::a::A;\nuse super::Shared;\npub struct C;").is_empty());
}
