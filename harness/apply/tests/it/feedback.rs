use serde_json::{Value, json};
use sketchrig_apply::ApplyOptions;
use sketchrig_apply::{ApplyError, Stage};
use sketchrig_project::SyncStatus;

use crate::fixture::*;

#[tokio::test]
async fn each_entry_gets_its_entities() {
    let fixture = Fixture::built().await;
    let file = fixture.file();
    let screen = json!({
        "operation_id": "wall_screen",
        "entity_ids": fixture.ids_of("screen").await,
        "spatial_delta": {
            "bounding_box": {"min": [4000., 3000., 0.], "max": [4080., 4000., 1200.]},
            "volume_mm3": 1000. * 80. * 1200.,
        },
        "status": "success",
    });
    let wall = &file["walls"]["screen"]["execution"];
    assert_eq!(
        (&wall["segments"]["screen"], &wall["operation_ids"]),
        (&screen, &json!(["wall_screen"]))
    );
    assert_eq!(wall["spatial_delta"], screen["spatial_delta"]);
    let room = &file["spaces"]["room"]["execution"];
    assert_eq!(room["walls"]["north"]["entity_ids"], fixture.ids_of("room_north").await);
    assert_eq!(room["floor"]["entity_ids"], fixture.ids_of("room floor").await);
    assert_eq!(file["openings"]["entry"]["execution"]["entity_ids"], fixture.ids_of("entry").await);
    assert_eq!(file["lighting"]["spot"]["entity_id"], fixture.ids_of("spot").await[0]);
    assert_eq!(file["components"]["chair"]["execution"], json!({"operation_id": "place_chair"}));
}

#[tokio::test]
async fn the_run_is_recorded_with_its_backend_and_model() {
    let fixture = Fixture::built().await;
    let (file, session) = (fixture.file(), fixture.client.session().await.unwrap());
    let (sync, operations) =
        (&file["metadata"]["execution_sync"], &file["execution"]["bridge_operations"]);
    let recorded =
        json!([sync["status"], sync["backend"], sync["model_id"], sync["operation_count"]]);
    assert_eq!(recorded, json!(["synced", "sim", session.hello.model_id, OBJECTS]));
    assert_eq!(operations.as_object().unwrap().len(), OBJECTS);
    assert_eq!(operations["place_chair"]["operation_type"], "place_component");
    assert_eq!(operations["place_chair"]["placement_info"]["fallback_used"], true);
    let lock: Value =
        sketchrig_files::read_json(fixture.dir.path().join("assets.lock.json")).unwrap();
    assert_eq!(lock["assets"][0]["used_by"], json!(["chair", "spare"]));
}

#[tokio::test]
async fn unknown_keys_and_key_order_survive() {
    let file = Fixture::built().await.file();
    let keys: Vec<&String> = file.as_object().unwrap().keys().take(4).collect();
    assert_eq!(keys, ["version", "notes", "project_name", "spaces"]);
}

#[tokio::test]
async fn stale_feedback_is_replaced() {
    let fixture = Fixture::new();
    fixture.edit(|design| {
        design["execution"] = json!({"bridge_operations": {"wall_gone": {"entity_ids": ["7"]}}});
        design["spaces"]["room"]["open_sides"] = json!(["east"]);
        design["spaces"]["room"]["execution"] = json!({"walls": {"east": {"entity_ids": ["8"]}}});
    });
    fixture.apply().await;
    let file = fixture.file();
    assert_eq!(file["execution"]["bridge_operations"].get("wall_gone"), None);
    assert_eq!(file["spaces"]["room"]["execution"]["walls"].get("east"), None);
}

/// Fault 13: "synced" survived hand edits.
#[tokio::test]
async fn editing_the_file_by_hand_makes_the_project_dirty() {
    let fixture = Fixture::built().await;
    assert_eq!(fixture.project().sync_state().status, SyncStatus::Synced);
    fixture.move_chair();
    assert_eq!(fixture.project().sync_state().status, SyncStatus::Dirty);
}

/// Fault 3: write-back discarded edits made during the run.
#[tokio::test]
async fn an_edit_made_during_the_run_is_kept() {
    let fixture = Fixture::new();
    let edit = || {
        fixture.move_chair();
        fixture.edit(|design| design["lighting"] = json!({}));
    };
    fixture.apply_while(Stage::Auditing, edit).await.unwrap();
    let file = fixture.file();
    assert_eq!(
        (&file["components"]["chair"]["position"][1], &file["lighting"]),
        (&json!(2500), &json!({}))
    );
    assert_eq!(file["metadata"]["execution_sync"]["status"], "dirty");
    assert_eq!(counts(&fixture.apply().await), [1, 2, OBJECTS - 2]);
}

#[tokio::test]
async fn a_file_that_is_half_typed_during_the_run_is_left_alone() {
    let fixture = Fixture::new();
    let text = fixture.text();
    let half_type = || std::fs::write(fixture.path(), "{\"version\": ").unwrap();
    let error = fixture.apply_while(Stage::Recording, half_type).await.unwrap_err();
    assert!(matches!(error, ApplyError::Feedback(_)), "{error}");
    assert_eq!(fixture.text(), "{\"version\": ");
    std::fs::write(fixture.path(), text).unwrap();
    assert_eq!(counts(&fixture.apply().await), [0, 0, OBJECTS]);
}

#[tokio::test]
async fn a_temporary_run_leaves_the_record_of_the_real_scene() {
    let temporary = ApplyOptions { temporary: true, ..ApplyOptions::default() };
    let mut fixture = Fixture::built().await;
    fixture.move_chair();
    let text = fixture.text();
    let simulator = Fixture::new();
    fixture.client = simulator.client.clone();

    let report = fixture.apply_with(temporary).await;

    let project = fixture.project();
    assert_eq!((fixture.text(), project.sync_state().status), (text, SyncStatus::Dirty));
    assert_eq!(project.sync_state_after(&report.sync.unwrap()).status, SyncStatus::Synced);
}

#[tokio::test]
async fn temporary_runs_are_recorded_but_sync_no_scene() {
    let fixture = Fixture::new();
    for count in [OBJECTS, OBJECTS - 1] {
        fixture.apply_with(ApplyOptions { temporary: true, ..ApplyOptions::default() }).await;
        assert_eq!(fixture.file()["metadata"]["execution_sync"]["operation_count"], count);
        assert_eq!(fixture.project().sync_state().status, SyncStatus::NeverExecuted);
        fixture.edit(|design| design["lighting"] = json!({}));
    }
}
