use std::collections::BTreeSet;
use std::fs;

use rstest::rstest;
use sketchrig_bundles::{Bundle, Draft, Name};

use crate::{draft, picture, store};

#[test]
fn publishers_at_once_each_get_a_whole_bundle_of_their_own() {
    let (store, _folder) = store();
    let publish = |number: u8| (number, store.publish(draft(&[number; 100])).unwrap());
    let all: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..16).map(|number| scope.spawn(move || publish(number))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(all.iter().map(|(_, it)| &it.dir).collect::<BTreeSet<_>>().len(), 16);
    for (number, bundle) in all {
        let found = store.find(&bundle.manifest.bundle_id).unwrap();
        assert_eq!((picture(&found), found.manifest), (vec![number; 100], bundle.manifest));
    }
}

#[test]
fn an_id_joins_the_time_the_key_and_the_recipe() {
    let (store, _folder) = store();
    let manifest = store.publish(draft(b"one")).unwrap().manifest;
    let second: String =
        manifest.created_at[..19].chars().filter(|it| !"-:".contains(*it)).collect();
    assert_eq!(manifest.bundle_id, format!("{second}Z_1c7e55aa_quick"));
}

#[test]
fn the_latest_is_found_again_after_the_newest_is_deleted() {
    let (store, _folder) = store();
    let bundles = [b"1", b"2", b"3"].map(|content| store.publish(draft(content)).unwrap());
    let latest = || picture(&store.latest(&"quick".parse().unwrap()).unwrap());
    assert_eq!(latest(), b"3");
    fs::remove_dir_all(&bundles[2].dir).unwrap();
    assert_eq!(latest(), b"2");
}

#[test]
fn files_are_repeated_only_while_they_are_whole() {
    let (store, _folder) = store();
    let first = store.publish(draft(b"picture")).unwrap();
    let second = store.publish(Draft::repeating(first.clone()).unwrap()).unwrap();
    fs::remove_dir_all(&first.dir).unwrap();
    assert_eq!((picture(&second), second.manifest.cached), (b"picture".to_vec(), true));
    fs::write(second.dir.join("artifacts/hero.png"), "pic").unwrap();
    assert!(Draft::repeating(first).is_none() && Draft::repeating(second).is_none());
}

#[rstest]
fn a_name_cannot_leave_its_folder(
    #[values(
        "", ".", "..", "../x", "a/b", "a\\b", "/tmp", "C:x", ".hidden", "x.", "nul", "COM1.txt",
        "a\0"
    )]
    name: &str,
) {
    assert!(name.parse::<Name>().unwrap_err().contains("cannot be a name"));
}

#[test]
fn a_name_has_up_to_100_characters_in_any_case() {
    assert_eq!(" Review-2 ".parse::<Name>().unwrap().as_str(), "review-2");
    assert!("a".repeat(100).parse::<Name>().is_ok() && "a".repeat(101).parse::<Name>().is_err());
}

#[test]
fn neither_an_id_nor_a_manifest_reaches_outside() {
    let (store, folder) = store();
    let bundle = store.publish(draft(b"one")).unwrap();
    let outside = folder.path().join("notes.txt");
    fs::write(&outside, "private").unwrap();
    for path in ["../../../../../notes.txt", outside.to_str().unwrap()] {
        assert!(bundle.file(path).unwrap_err().message.contains("not a file inside"), "{path}");
    }
    let id = &bundle.manifest.bundle_id;
    assert!(store.find(&format!("../quick/{id}")).is_none() && store.find(id).is_some());
}

#[test]
fn a_later_format_is_refused_by_name() {
    let (_, folder) = store();
    let manifest = r#"{"protocol_version": "preview-bundle/v2"}"#;
    fs::write(folder.path().join("manifest.json"), manifest).unwrap();
    assert!(Bundle::open(folder.path()).unwrap_err().message.contains("preview-bundle/v2"));
}
