//! On the host, with a model full of a user's work, a run leaves everything as it found it.

use serde_json::json;

use crate::support::{Desk, Serving};

const USERS_MODEL: &str = include_str!("users_model.rb");

fn users_sketchup(desk: &Desk) -> Serving {
    desk.serve(&["ruby", "--bridge-port", "0", "-e", USERS_MODEL])
}

/// Read in Ruby, and so not by the means that the runner has.
async fn everything(sketchup: &Serving) -> String {
    sketchup.client.call_tool("eval_ruby", &json!({"code": "UsersModel.dump"})).await.unwrap()
}

#[tokio::test]
async fn the_whole_suite_passes_and_leaves_no_trace() {
    let desk = Desk::new();
    let sketchup = users_sketchup(&desk);
    let before = everything(&sketchup).await;

    let ran = desk.run(&["conform", "--target", &sketchup.address, "--timeout", "300", "--json"]);

    assert!(ran.json()["passed"].as_u64() > Some(350));
    assert_eq!(everything(&sketchup).await, before);
    assert!(before.contains("Kitchen"), "{before}");
}

#[tokio::test]
async fn unsaved_work_can_still_be_undone_after_a_run() {
    let desk = Desk::new();
    let sketchup = users_sketchup(&desk);
    let saved = everything(&sketchup).await;
    let cube = json!({"type": "cube", "dimensions": [9, 9, 9]});
    sketchup.client.call_tool("create_component", &cube).await.unwrap();

    let ran = desk.run(&["conform", "--target", &sketchup.address, "--filter", "tools"]);

    assert!(ran.stdout.contains("has unsaved changes"), "{ran:?}");
    sketchup.client.call_tool("undo", &json!({})).await.unwrap();
    assert_eq!(everything(&sketchup).await, saved);
}

#[tokio::test]
async fn a_failing_case_leaves_no_trace() {
    let desk = Desk::new();
    let sketchup = users_sketchup(&desk);
    let before = everything(&sketchup).await;
    let scenario = "version: 1\ncases:\n- id: a\n  steps:
  - {repeat: 2, tool: create_component, args: {type: cube, dimensions: [50, 50, 50]}, as: 'cube${i}'}
  - {tool: boolean_operation, args: {operation: union, target_id: $cube0.id, tool_id: $cube1.id}, expect: {name: Wrong}}";
    std::fs::write(desk.path("a.yaml"), scenario).unwrap();

    let ran =
        desk.run(&["conform", "a.yaml", "--target", &sketchup.address, "--html", "report.html"]);

    assert!(ran.status == 1 && ran.stdout.contains("\"Wrong\""), "{ran:?}");
    assert_eq!(everything(&sketchup).await, before);
}

#[cfg(unix)]
#[tokio::test]
async fn an_interrupted_run_leaves_no_trace() {
    let desk = Desk::new();
    let sketchup = users_sketchup(&desk);
    let before = everything(&sketchup).await;
    let scenario = "version: 1\ncases:\n- id: endless\n  steps:
  - {repeat: 1000000, op: create_box, args: {corner: [0, 0, 0], width: 9, depth: 9, height: 9, name: plain}}";
    std::fs::write(desk.path("a.yaml"), scenario).unwrap();
    let mut command =
        desk.command(&["conform", "a.yaml", "--target", &sketchup.address, "--timeout", "300"]);
    let run = command
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();

    while everything(&sketchup).await == before {}
    std::process::Command::new("kill").args(["-INT", &run.id().to_string()]).status().unwrap();

    let ran = crate::support::Ran::from(run.wait_with_output().unwrap());
    assert!(ran.status == 1 && ran.stdout.contains("interrupted: 0 passed"), "{ran:?}");
    assert_eq!(everything(&sketchup).await, before);
}
