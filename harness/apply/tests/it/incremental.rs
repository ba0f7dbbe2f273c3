use rstest::rstest;
use serde_json::json;
use sketchrig_apply::{ApplyOptions, ApplyStatus, Clean, Stage, check};
use sketchrig_sim::{Fault, FaultKind};

use crate::fixture::*;

/// Fault 4: a plain replay duplicated everything.
#[tokio::test]
async fn a_second_run_changes_neither_scene_nor_file() {
    let fixture = Fixture::built().await;
    let (entities, text) = (fixture.entities().await, fixture.text());
    assert_eq!(counts(&fixture.apply().await), [0, 0, OBJECTS]);
    assert_eq!((fixture.entities().await, fixture.text()), (entities, text));
    assert_eq!(fixture.undo_steps(), 1);
}

#[rstest]
#[tokio::test]
async fn moving_a_chair_touches_one_object(#[values(false, true)] reopened: bool) {
    let mut fixture = Fixture::built().await;
    if reopened {
        fixture.reopen();
    }
    let before = fixture.entities().await;
    fixture.move_chair();
    let report = fixture.apply().await;
    assert_eq!(counts(&report), [1, 1, OBJECTS - 1]);
    assert_eq!(report.created_subjects, ["component:chair"]);
    let after = fixture.entities().await;
    let changed: Vec<_> = after.iter().filter(|row| !before.contains(row)).collect();
    assert_eq!((after.len(), changed.len()), (OBJECTS, 1));
    assert_eq!(changed[0].bounding_box.unwrap().min, [1775., 2250., 0.]);
    assert_eq!(
        fixture.file()["components"]["spare"]["entity_id"],
        fixture.ids_of("spare").await[0]
    );
}

#[tokio::test]
async fn a_run_is_one_undo_step() {
    let fixture = Fixture::built().await;
    let before = fixture.entities().await;
    fixture.edit(|design| design["spaces"]["room"]["bounds"]["max"][0] = json!(6000));
    assert_eq!(counts(&fixture.apply().await), [4, 4, OBJECTS - 4]);
    assert!(fixture.server.with_model(|model| model.undo()));
    assert_eq!(fixture.entities().await, before);
}

#[tokio::test]
async fn what_leaves_the_design_leaves_the_scene() {
    let fixture = Fixture::built().await;
    fixture.edit(|design| drop(design["openings"].as_object_mut().unwrap().remove("view")));
    let report = fixture.apply().await;
    assert_eq!(report.deleted_subjects, ["wall:room_west", "window:view"]);
    assert_eq!(fixture.entities().await.len(), OBJECTS - 1);
}

#[tokio::test]
async fn another_project_in_the_same_model_is_left_alone() {
    let first = Fixture::built().await;
    let second = Fixture { client: first.client.clone(), ..Fixture::new() };
    second.edit(|design| design["project_name"] = json!("Another"));
    assert_eq!(counts(&second.apply_with(cleaning(Clean::Managed)).await), [OBJECTS, 0, 0]);
    assert_eq!(counts(&first.apply().await), [0, 0, OBJECTS]);
}

#[tokio::test]
async fn renaming_the_project_rebuilds_nothing() {
    let fixture = Fixture::built().await;
    fixture.edit(|design| design["project_name"] = json!("Renamed"));
    assert_eq!(counts(&fixture.apply().await), [0, 0, OBJECTS]);
}

#[tokio::test]
async fn a_dry_run_says_what_would_change() {
    let fixture = Fixture::built().await;
    fixture.move_chair();
    let text = fixture.text();
    let report =
        fixture.apply_with(ApplyOptions { dry_run: true, ..ApplyOptions::default() }).await;
    assert_eq!((report.status, counts(&report)), (ApplyStatus::DryRun, [1, 1, OBJECTS - 1]));
    assert_eq!((fixture.text(), fixture.undo_steps()), (text, 1));
}

#[tokio::test]
async fn a_reply_that_is_cut_off_builds_nothing_twice() {
    let fixture = Fixture::new();
    let cut = || fixture.server.inject(Fault::new(FaultKind::CutReply));
    assert_eq!(counts(&fixture.apply_while(Stage::Sending, cut).await.unwrap()), [OBJECTS, 0, 0]);
    assert_eq!(fixture.entities().await.len(), OBJECTS);
}

/// Fault 17: bounds came back in inches, and volumes were those of bounding boxes.
#[tokio::test]
async fn a_check_measures_in_millimetres_and_writes_nothing() {
    let fixture = Fixture::new();
    let report = check(&fixture.project(), true).unwrap();
    assert_eq!((report.ok, report.objects.len()), (true, OBJECTS));
    let west = report.objects.iter().find(|object| object.id == "room_west").unwrap();
    assert_eq!((west.bounds.min, west.bounds.max), ([-100., -100., 0.], [0., 4100., 2500.]));
    assert!((west.volume_mm3 - (4100. * 2500. - 1000. * 1000.) * 100.).abs() < 1.);
    assert_eq!(fixture.dir.path().read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn ids_are_only_ever_text() {
    let fixture = Fixture::new();
    fixture.edit(|design| {
        design["metadata"] = json!({"project_id": "../../escape"});
        design["components"]["../@\"#{exit}\" 椅子"] = design["components"]["chair"].take();
        design["components"].as_object_mut().unwrap().shift_remove("chair");
    });
    assert_eq!(counts(&fixture.apply().await), [OBJECTS, 0, 0]);
    assert_eq!(counts(&fixture.apply().await), [0, 0, OBJECTS]);
    let files = fixture.dir.path().read_dir().unwrap().map(|file| file.unwrap().file_name());
    let mut files: Vec<_> = files.collect();
    files.sort();
    assert_eq!(files, [".sketchrig.lock", "assets.lock.json", "design_model.json"]);
}
