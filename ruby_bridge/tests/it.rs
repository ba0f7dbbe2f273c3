use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};

use sketchrig_extension::{VERSION, find_installations, install, rbz};
use sketchrig_protocol::limits;
use zip::ZipArchive;

fn unpacked() -> BTreeMap<String, String> {
    let mut archive = ZipArchive::new(Cursor::new(rbz())).unwrap();
    let read = |index| {
        let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        assert_eq!(file.last_modified().unwrap().year(), 1980, "the build's date must not show");
        (file.name().unwrap().to_string(), text)
    };
    (0..ZipArchive::new(Cursor::new(rbz())).unwrap().len()).map(read).collect()
}

#[test]
fn the_archive_is_one_root_file_and_its_folder() {
    let files = unpacked();
    let outside: Vec<_> = files.keys().filter(|path| !path.starts_with("sketchrig/")).collect();
    assert_eq!(outside, ["sketchrig.rb"]);
    assert!(files["sketchrig.rb"].contains(&format!("version = '{VERSION}'")));
    assert!(files.contains_key("sketchrig/ui/settings.html"));
    assert_eq!(rbz(), rbz());
}

#[test]
fn the_extension_keeps_the_limits_of_the_protocol() {
    let source = &unpacked()["sketchrig/limits.rb"];
    let ruby_value = |name: &str| -> f64 {
        let line = source.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap();
        let terms = line.trim_start_matches(" = ").replace('_', "");
        let mut numbers = terms.split(" << ").map(|term| term.parse::<f64>().unwrap());
        numbers.next().unwrap() * numbers.next().unwrap_or(0.0).exp2()
    };
    macro_rules! same {
        ($($count:ident)*; $($time:ident)*) => {
            $(assert_eq!(ruby_value(stringify!($count)), limits::$count as f64, stringify!($count));)*
            $(assert_eq!(ruby_value(stringify!($time)), limits::$time.as_secs_f64(), stringify!($time));)*
        };
    }
    same! {
        FRAME_BYTES_MAX HANDSHAKE_FRAME_BYTES_MAX JSON_DEPTH_MAX CLIENTS_MAX ABORTED_ACCEPTS_PER_TICK_MAX
        READ_BYTES_MAX READS_PER_TICK_MAX QUEUED_FRAMES_MAX WRITE_BACKLOG_BYTES_MAX TRACE_OPERATIONS_MAX
        IDEMPOTENCY_KEYS_MAX IDEMPOTENCY_KEY_BYTES_MAX IDEMPOTENCY_REPLY_BYTES_MAX QUERY_ROWS_MAX
        NESTING_MAX SEGMENTS_MAX IMAGE_SIDE_MAX TRACE_UNDO_PLACES_MAX;
        HANDSHAKE_TIME_MAX WRITE_STALL_MAX DISPATCH_TIME_PER_TICK TICK_WITH_CLIENTS TICK_WHEN_IDLE
    }
    assert_eq!(ruby_value("COORDINATE_MM_MAX"), limits::COORDINATE_MM_MAX);
}

#[test]
fn releases_are_found_by_their_folders() {
    let support = tempfile::tempdir().unwrap();
    for folder in
        ["SketchUp 2025/SketchUp", "SketchUp 2021/SketchUp", "SketchUp 2024/LayOut", "Other 2024"]
    {
        fs::create_dir_all(support.path().join(folder)).unwrap();
    }
    let found = find_installations(support.path());
    assert_eq!(found.iter().map(|it| it.year).collect::<Vec<_>>(), [2021, 2025]);
    assert_eq!(found[1].plugins, support.path().join("SketchUp 2025/SketchUp/Plugins"));
    assert_eq!(find_installations(&support.path().join("missing")), []);
}

#[test]
fn installing_again_drops_stale_files_and_keeps_other_extensions() {
    let plugins = tempfile::tempdir().unwrap();
    install(plugins.path()).unwrap();
    fs::write(plugins.path().join("sketchrig/stale.rb"), "").unwrap();
    fs::write(plugins.path().join("other.rb"), "").unwrap();
    install(plugins.path()).unwrap();

    assert!(!plugins.path().join("sketchrig/stale.rb").exists());
    assert_eq!(fs::read_dir(plugins.path()).unwrap().count(), 3);
    for (path, text) in unpacked() {
        assert_eq!(fs::read_to_string(plugins.path().join(path)).unwrap(), text);
    }
}

#[test]
fn a_strangers_folder_of_the_same_name_is_left_alone() {
    let plugins = tempfile::tempdir().unwrap();
    fs::create_dir(plugins.path().join("sketchrig")).unwrap();
    fs::write(plugins.path().join("sketchrig/notes.txt"), "mine").unwrap();
    assert!(install(plugins.path()).unwrap_err().to_string().contains("move it away"));
    assert!(plugins.path().join("sketchrig/notes.txt").exists());
}
