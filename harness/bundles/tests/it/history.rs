use std::fs;
use std::path::PathBuf;

use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_bundles::{COMMAND_CHARS_MAX, LiveSession, SessionSettings, Step, Store};
use tempfile::TempDir;

use crate::{draft, picture, store};

/// Enough steps for a push to use the spare rather than copy the file.
const LONG: usize = 1000;

/// A session whose history another program has filled.
struct Live {
    session: LiveSession,
    store: Store,
    folder: TempDir,
}

impl Live {
    fn with_steps(count: usize) -> Self {
        let (store, folder) = store();
        let live = Self { session: store.default_session(), store, folder };
        fs::create_dir_all(live.session.dir()).unwrap();
        let step = |index| json!({"step_index": index, "command": "old", "extra": "x".repeat(300)});
        let history = json!({"steps": (1..=count).map(step).collect::<Vec<_>>(), "own_key": true});
        fs::write(live.path("trajectory.json"), format!("{history:#}")).unwrap();
        live
    }

    fn path(&self, name: &str) -> PathBuf {
        self.session.dir().join(name)
    }

    fn push(&self, command: &str) -> Step {
        let mut recorder = self.session.recorder().unwrap();
        recorder.activate(SessionSettings::default());
        let bundle = self.store.publish(draft(command.as_bytes())).unwrap();
        let step = Step { command: command.into(), note: Some(command.into()), ..Step::default() };
        recorder.push(step, Some(&bundle)).unwrap()
    }

    /// Checks the whole file with a plain parser, and returns the commands after the old ones.
    fn new_commands(&self) -> Vec<String> {
        let file: Value =
            serde_json::from_slice(&fs::read(self.path("trajectory.json")).unwrap()).unwrap();
        let steps = file["steps"].as_array().unwrap();
        assert!((1..).zip(steps).all(|(index, step)| step["step_index"] == index));
        assert_eq!((&file["step_count"], &file["own_key"]), (&json!(steps.len()), &json!(true)));
        assert_eq!(file["current_step_id"], steps.last().unwrap()["step_id"]);
        let new = steps.iter().filter(|step| step["extra"].is_null());
        new.map(|step| step["command"].as_str().unwrap().to_owned()).collect()
    }
}

#[rstest]
fn each_push_adds_one_step_and_keeps_the_rest(#[values(0, 3, LONG)] old: usize) {
    let live = Live::with_steps(old);
    let commands = ["one", "two\n],\"step_count\":1}", "三", "four", "five"];
    for (count, command) in (1..).zip(commands) {
        assert_eq!(live.push(command).step_index, old + count);
        assert_eq!(live.new_commands(), commands[..count]);
        let summary = live.session.status().unwrap().trajectory_summary;
        assert_eq!(
            (summary.total_commands, &*summary.latest.unwrap().command),
            (old + count, command)
        );
        assert_eq!(fs::read(live.path("current/artifacts/hero.png")).unwrap(), command.as_bytes());
    }
}

#[rstest]
fn publishers_at_once_lose_no_step(#[values(0, LONG)] old: usize) {
    let live = &Live::with_steps(old);
    std::thread::scope(|scope| {
        for writer in 0..4 {
            scope
                .spawn(move || (0..5).for_each(|turn| drop(live.push(&format!("{writer}{turn}")))));
        }
    });
    let mut commands = live.new_commands();
    commands.sort();
    let expected = (0..4).flat_map(|writer| (0..5).map(move |turn| format!("{writer}{turn}")));
    assert_eq!(commands, expected.collect::<Vec<_>>());
}

#[test]
fn a_push_and_a_status_read_only_the_end_of_a_long_history() {
    let live = Live::with_steps(LONG);
    ["one", "two"].into_iter().for_each(|command| drop(live.push(command)));
    let mut bytes = fs::read(live.path("trajectory.json")).unwrap();
    bytes[..1000].fill(b'?');
    fs::write(live.path("trajectory.json"), bytes).unwrap();
    assert_eq!(live.session.status().unwrap().trajectory_summary.total_commands, LONG + 2);
    live.push("three");
    assert_eq!(live.new_commands(), ["one", "two", "three"]);
}

/// A kill leaves the spare with any first part of what was being written to it.
#[test]
fn a_spare_cut_short_anywhere_is_never_published() {
    let live = Live::with_steps(LONG);
    ["one", "two"].into_iter().for_each(|command| drop(live.push(command)));
    let [history, spare] = ["trajectory.json", ".trajectory.spare"].map(|name| live.path(name));
    let [published, clean] = [&history, &spare].map(|path| fs::read(path).unwrap());
    live.push("killed");
    let intended = fs::read(&history).unwrap();
    let start = clean.iter().zip(&intended).position(|(one, other)| one != other).unwrap();
    for cut in (start..intended.trim_ascii_end().len()).step_by(97).chain([intended.len()]) {
        fs::write(&history, &published).unwrap();
        fs::write(&spare, [&intended[..cut], clean.get(cut..).unwrap_or_default()].concat())
            .unwrap();
        live.push("three");
        assert_eq!(live.new_commands(), ["one", "two", "three"], "cut at {cut}");
    }
}

#[rstest]
#[case::crlf(|text: String| text.replace('\n', "\r\n").into_bytes())]
#[case::bom(|text: String| format!("\u{feff}{text}").into_bytes())]
#[case::utf16(|text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn a_history_saved_by_an_editor_goes_on(#[case] save: fn(String) -> Vec<u8>) {
    let live = Live::with_steps(LONG);
    ["one", "two"].into_iter().for_each(|command| drop(live.push(command)));
    let path = live.path("trajectory.json");
    fs::write(&path, save(fs::read_to_string(&path).unwrap())).unwrap();
    assert_eq!(live.session.status().unwrap().trajectory_summary.total_commands, LONG + 2);
    live.push("three");
    assert_eq!(live.new_commands(), ["one", "two", "three"]);
}

#[test]
fn a_damaged_history_is_named_and_left_alone() {
    let live = Live::with_steps(0);
    fs::write(live.path("trajectory.json"), "{\"steps\": [").unwrap();
    let error = live.session.recorder().unwrap().push(Step::default(), None).unwrap_err();
    assert!(error.to_string().contains("trajectory.json:1:"), "{error}");
    assert_eq!(fs::read(live.path("trajectory.json")).unwrap(), b"{\"steps\": [");
}

#[test]
fn a_command_is_kept_up_to_its_limit() {
    let live = Live::with_steps(0);
    let longest = "\u{1}".repeat(COMMAND_CHARS_MAX);
    assert_eq!(live.push(&longest).command, longest);
    assert_eq!(live.push(&format!("{longest}x")).command, format!("{}…", &longest[1..]));
}

#[test]
fn a_moved_project_still_finds_its_bundles() {
    let live = Live::with_steps(0);
    live.push("one");
    let moved = tempfile::tempdir().unwrap();
    fs::rename(live.folder.path().join(".cli-anything"), moved.path().join(".cli-anything"))
        .unwrap();
    let session = Store::of_project(moved.path()).unwrap().chosen_session(None);
    let bundle = session.bundle_of(&session.steps().unwrap()[0]).unwrap().unwrap();
    assert_eq!(picture(&bundle), b"one");
    assert_eq!(session.status().unwrap().current_bundle.as_deref(), bundle.dir.to_str());
}
