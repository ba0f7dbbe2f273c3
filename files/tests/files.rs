use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use rstest::rstest;
use sketchrig_files::*;

type Walls = BTreeMap<String, BTreeMap<String, Vec<f64>>>;

const TEXT: &str = "{\n  \"客厅\": {\n    \"path\": [1,\n      2]\n  }\n}\n";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn read(bytes: Vec<u8>) -> Result<Walls, String> {
    let path = Path::new("f.json");
    let parsed = decode_text(path, bytes).and_then(|text| parse_json(path, &text));
    parsed.map_err(|error| error.to_string())
}

#[rstest]
#[case::plain(TEXT.into())]
#[case::bom(format!("\u{feff}{TEXT}").into())]
#[case::crlf(TEXT.replace('\n', "\r\n").into())]
#[case::utf16_le(utf16(&format!("\u{feff}{TEXT}"), u16::to_le_bytes))]
#[case::utf16_be(utf16(&format!("\u{feff}{TEXT}"), u16::to_be_bytes))]
fn saved_forms_read_the_same(#[case] bytes: Vec<u8>) {
    assert_eq!(read(bytes).unwrap()["客厅"]["path"], [1.0, 2.0]);
}

#[rstest]
#[case(TEXT.replace('2', "\"2\"").into(), "f.json:4:9: 客厅.path[1]: invalid type: string")]
#[case(b"{\n\"caf\xe9\": {}}".into(), "line 2 is not valid UTF-8")]
#[case(utf16("{}", u16::to_le_bytes), "as UTF-16 does")]
#[case(b"".into(), "the file is empty")]
#[case(b"{\"a\": {".into(), "cut short")]
#[case(b"{\n// walls\n}".into(), "f.json:2:1: key must be a string (JSON has no comments)")]
#[case("{“a”: {}}".into(), "straight double quotes")]
#[case(b"```json\n{}".into(), "Markdown fence")]
#[case(b"{\"a\": {\"b\": [NaN]}}".into(), "a.b[0]: expected value (JSON numbers are finite)")]
#[case(b"{} {}".into(), "trailing characters")]
fn a_mistake_names_its_cause(#[case] bytes: Vec<u8>, #[case] expected: &str) {
    let message = read(bytes).unwrap_err();
    assert!(message.contains(expected), "{message}");
}

#[rstest]
#[case(&["客厅", "path"], 3, 13)]
#[case(&["客厅", "path", "1"], 4, 7)]
#[case(&["客厅", "path", "7"], 3, 13)]
#[case(&["absent", "path"], 1, 1)]
fn fields_are_located(#[case] field: &[&str], #[case] line: usize, #[case] column: usize) {
    assert_eq!(Locator::new(TEXT).position(field), Position { line, column });
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(FILE_BYTES_MAX + 1).unwrap();
    assert!(read_text(file.path()).unwrap_err().message.contains("limit"));
}

#[test]
fn an_abandoned_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    write_atomic(&path, "old").unwrap();
    let staged = Staged::new(&path, b"new").unwrap();
    assert_eq!(read_text(&path).unwrap(), "old");
    drop(staged);
    assert_eq!(read_text(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_keeps_the_mode_and_the_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [real, link, fresh] = ["real", "link", "fresh"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&real, "old").unwrap();
    write_atomic(&fresh, "new").unwrap();
    assert_eq!(mode(&fresh), mode(&real));

    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    write_atomic(&link, "new").unwrap();
    assert_eq!((read_text(&real).unwrap().as_str(), mode(&real)), ("new", 0o640));
    assert!(link.is_symlink());

    fs::set_permissions(&real, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(write_atomic(&real, "newer").unwrap_err().message.contains("read-only"));
}

#[cfg(unix)]
#[test]
fn only_a_plain_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("socket");
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    assert!(write_atomic(&socket, "new").unwrap_err().message.contains("name a plain file"));
    assert!(!socket.is_file());
}

#[rstest]
fn a_plain_name_is_safe_on_every_system(
    #[values("CON", "nul.txt", "Com1", "lpt9.a.b", "CONIN$", "a:b", "v1.", "v1 ", "../a", "客")]
    name: &str,
) {
    assert!(!is_plain_name(name));
}

#[test]
fn a_plain_name_has_up_to_100_characters() {
    assert_eq!([100, 101].map(|length| is_plain_name(&"a".repeat(length))), [true, false]);
    assert!(is_plain_name("console.v1-2_b"));
}

#[test]
fn json_nests_up_to_127_levels() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let parse = |depth| parse_json::<serde_json::Value>(Path::new("f.json"), &nested(depth));
    assert!(parse(127).is_ok());
    assert!(parse(128).unwrap_err().message.contains("recursion limit"));
}

#[test]
fn a_folder_has_one_holder_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let acquire = || FolderLock::acquire(folder.path(), Duration::ZERO);
    let held = acquire().unwrap();
    assert!(acquire().unwrap_err().message.contains("another program"));
    drop(held);
    acquire().unwrap();
}

#[test]
fn a_sweep_removes_only_our_own_old_leftovers() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".sketchrig-killed.tmp", "notes.tmp"] {
        let file = fs::File::create(folder.path().join(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
    }
    let going_on = Staged::new(&folder.path().join("f"), b"new").unwrap();
    Staged::sweep(folder.path());
    going_on.commit().unwrap();
    assert!(folder.path().join("notes.tmp").exists());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_folder_is_replaced_whole_or_not_at_all() {
    let parent = tempfile::tempdir().unwrap();
    let target = parent.path().join("v1.0");
    let names = |folder: &Path| -> Vec<_> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect()
    };
    write_folder_atomic(&target, |new| write_atomic(new.join("old"), "")).unwrap();
    write_folder_atomic(&target, |new| write_atomic(new.join("no/such/folder"), "")).unwrap_err();
    assert_eq!(names(&target), ["old"]);
    write_folder_atomic(&target, |new| write_atomic(new.join("new"), "")).unwrap();
    assert_eq!(names(&target), ["new"]);
    assert_eq!(names(parent.path()), ["v1.0"]);
}

fn notes() -> FileKind {
    FileKind::text("a note", |text| text.starts_with("note"))
}

#[rstest]
#[case::its_own(b"note 1", true)]
#[case::its_own_in_utf16(b"\xff\xfen\0o\0t\0e\0", true)]
#[case::empty(b"", true)]
#[case::blank(b"\r\n", true)]
#[case::other_text(b"{}", false)]
#[case::binary(b"note\xff\0", false)]
fn an_output_replaces_only_its_own_kind(#[case] old: &[u8], #[case] is_replaced: bool) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    let checked_before = Output::check(&path, notes()).unwrap();
    fs::write(&path, old).unwrap();
    assert_eq!(Output::check(&path, notes()).is_ok(), is_replaced);
    assert_eq!(checked_before.write("note 2").is_ok(), is_replaced);
    assert_eq!(fs::read(&path).unwrap(), if is_replaced { b"note 2" } else { old });
}

#[test]
fn a_check_finds_a_bad_path_and_makes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("taken"), "note").unwrap();
    let too_long = "n".repeat(300);
    for bad in ["", "new/", "taken/f", "taken/new/f", &too_long, &format!("new/{too_long}")] {
        assert!(Output::check(folder.path().join(bad), notes()).is_err(), "{bad}");
    }
    assert!(Output::check_folder(&folder.path().join("taken")).is_err());
    Output::check_folder(&folder.path().join("a/b")).unwrap();
    let output = Output::check(folder.path().join("a/b/f"), notes()).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    output.write("note").unwrap();
    assert_eq!(read_text(output.path()).unwrap(), "note");
}

#[test]
fn work_whose_path_has_gone_bad_is_kept_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let output = Output::check(folder.path().join("work.txt"), notes()).unwrap();
    fs::create_dir(output.path()).unwrap();
    let message = output.write_or_rescue("note").unwrap_err().message;
    let kept = message.split_once("is in ").unwrap().1.strip_suffix(" instead").unwrap();
    assert_eq!(
        (read_text(kept).unwrap().as_str(), Path::new(kept).parent()),
        ("note", Some(folder.path()))
    );
    assert!(kept.contains("work.rescued-") && kept.ends_with(".txt"), "{kept}");
}
