//! `record` and `replay`, as the manual shows them.

use serde_json::{Value, json};

use crate::support::{Desk, SKETCHRIG};

#[test]
fn a_command_is_recorded_and_replayed() {
    let desk = Desk::new();
    desk.run(&["init", "room", "--template", "bathroom", "--json"]).json();
    let recorded = desk.run(&[
        "record",
        "--sim",
        "-o",
        "out/my room.yaml",
        "--",
        SKETCHRIG,
        "apply",
        "room",
        "--json",
    ]);
    assert_eq!(recorded.json()["backend"], "sim");
    assert!(
        recorded.stderr.contains("steps on the backend sim in out/my room.yaml"),
        "{recorded:?}"
    );

    let replayed = desk.run(&["replay", "out", "--json"]).json();
    assert_eq!((&replayed["ok"], &replayed["differences"]), (&json!(true), &json!([])));
    assert_eq!(desk.run(&["conform", "out", "--json"]).json()["passed"], 1);

    let file = desk.path("out/my room.yaml");
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, text.replacen("total: 0", "total: 5", 1)).unwrap();
    let differing = desk.run(&["replay", "out", "--json"]);
    let differences =
        serde_json::from_str::<Value>(&differing.stdout).unwrap()["differences"].take();
    let expected = json!([{
        "case": "recorded/my-room", "step": "1 (op query_entities)",
        "expected": "result.total: 5", "observed": "result.total: 0",
    }]);
    assert_eq!((differing.status, differences), (1, expected));

    let live = desk.serve(&["sim", "--port", "0"]);
    desk.run(&["replay", "out", "--target", &live.address]).could_not_run("needs --scratch");
}

#[test]
fn a_file_is_not_lost_to_a_new_or_an_empty_recording() {
    let desk = Desk::new();
    let earlier = "# An hour's work\nversion: 1\ncases: []\n";
    std::fs::write(desk.path("recording.yaml"), earlier).unwrap();
    desk.run(&["record", "--sim"]).could_not_run("add --force");
    let idle = desk.run(&["record", "--sim", "--force", "--", SKETCHRIG, "--version"]);
    assert!(idle.status == 1 && idle.stderr.contains("nothing was recorded"), "{idle:?}");
    assert_eq!(std::fs::read_to_string(desk.path("recording.yaml")).unwrap(), earlier);
}

#[test]
fn a_bridge_that_is_down_is_named() {
    let desk = Desk::new();
    let address = desk.serve(&["sim", "--port", "0"]).address.clone();
    desk.run(&["record", "--bridge", &address, "--port", "0"]).could_not_run(&address);
}
