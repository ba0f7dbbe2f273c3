use rstest::rstest;
use serde_json::json;
use sketchrig_apply::{ApplyOptions, ApplyStatus, Clean, Stage, check};
use sketchrig_sim::{Fault, FaultKind};

use crate::studio::*;

/// Fault 4: a plain replay duplicated everything.
#[tokio::test]
async fn a_second_run_changes_neither_scene_nor_file() {
    let studio = Studio::built().await;
    let (entities, text) = (studio.entities().await, studio.text());
    assert_eq!(counts(&studio.apply().await), [0, 0, OBJECTS]);
    assert_eq!((studio.entities().await, studio.text()), (entities, text));
    assert_eq!(studio.undo_steps(), 1);
}

#[rstest]
#[tokio::test]
async fn moving_a_chair_touches_one_object(#[values(false, true)] reopened: bool) {
    let mut studio = Studio::built().await;
    if reopened {
        studio.reopen();
    }
    let before = studio.entities().await;
    studio.move_chair();
    let report = studio.apply().await;
    assert_eq!(counts(&report), [1, 1, OBJECTS - 1]);
    assert_eq!(report.created_subjects, ["component:chair"]);
    let after = studio.entities().await;
    let changed: Vec<_> = after.iter().filter(|row| !before.contains(row)).collect();
    assert_eq!((after.len(), changed.len()), (OBJECTS, 1));
    assert_eq!(changed[0].bounding_box.unwrap().min, [1775., 2250., 0.]);
    assert_eq!(studio.file()["components"]["spare"]["entity_id"], studio.ids_of("spare").await[0]);
}

#[tokio::test]
async fn a_run_is_one_undo_step() {
    let studio = Studio::built().await;
    let before = studio.entities().await;
    studio.edit(|design| design["spaces"]["room"]["bounds"]["max"][0] = json!(6000));
    assert_eq!(counts(&studio.apply().await), [4, 4, OBJECTS - 4]);
    assert!(studio.server.with_model(|model| model.undo()));
    assert_eq!(studio.entities().await, before);
}

#[tokio::test]
async fn what_leaves_the_design_leaves_the_scene() {
    let studio = Studio::built().await;
    studio.edit(|design| drop(design["openings"].as_object_mut().unwrap().remove("view")));
    let report = studio.apply().await;
    assert_eq!(report.deleted_subjects, ["wall:room_west", "window:view"]);
    assert_eq!(studio.entities().await.len(), OBJECTS - 1);
}

#[tokio::test]
async fn another_project_in_the_same_model_is_left_alone() {
    let first = Studio::built().await;
    let second = Studio { client: first.client.clone(), ..Studio::new() };
    second.edit(|design| design["project_name"] = json!("Another"));
    assert_eq!(counts(&second.apply_with(cleaning(Clean::Managed)).await), [OBJECTS, 0, 0]);
    assert_eq!(counts(&first.apply().await), [0, 0, OBJECTS]);
}

#[tokio::test]
async fn renaming_the_project_rebuilds_nothing() {
    let studio = Studio::built().await;
    studio.edit(|design| design["project_name"] = json!("Renamed"));
    assert_eq!(counts(&studio.apply().await), [0, 0, OBJECTS]);
}

#[tokio::test]
async fn a_dry_run_says_what_would_change() {
    let studio = Studio::built().await;
    studio.move_chair();
    let text = studio.text();
    let report = studio.apply_with(ApplyOptions { dry_run: true, ..ApplyOptions::default() }).await;
    assert_eq!((report.status, counts(&report)), (ApplyStatus::DryRun, [1, 1, OBJECTS - 1]));
    assert_eq!((studio.text(), studio.undo_steps()), (text, 1));
}

#[tokio::test]
async fn a_reply_that_is_cut_off_builds_nothing_twice() {
    let studio = Studio::new();
    let cut = || studio.server.inject(Fault::new(FaultKind::CutReply));
    assert_eq!(counts(&studio.apply_while(Stage::Sending, cut).await.unwrap()), [OBJECTS, 0, 0]);
    assert_eq!(studio.entities().await.len(), OBJECTS);
}

/// Fault 17: bounds came back in inches, and volumes were those of bounding boxes.
#[tokio::test]
async fn a_check_measures_in_millimetres_and_writes_nothing() {
    let studio = Studio::new();
    let report = check(&studio.project(), true).unwrap();
    assert_eq!((report.ok, report.objects.len()), (true, OBJECTS));
    let west = report.objects.iter().find(|object| object.id == "room_west").unwrap();
    assert_eq!((west.bounds.min, west.bounds.max), ([-100., -100., 0.], [0., 4100., 2500.]));
    assert!((west.volume_mm3 - (4100. * 2500. - 1000. * 1000.) * 100.).abs() < 1.);
    assert_eq!(studio.dir.path().read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn ids_are_only_ever_text() {
    let studio = Studio::new();
    studio.edit(|design| {
        design["metadata"] = json!({"project_id": "../../escape"});
        design["components"]["../@\"#{exit}\" 椅子"] = design["components"]["chair"].take();
        design["components"].as_object_mut().unwrap().shift_remove("chair");
    });
    assert_eq!(counts(&studio.apply().await), [OBJECTS, 0, 0]);
    assert_eq!(counts(&studio.apply().await), [0, 0, OBJECTS]);
    let files = studio.dir.path().read_dir().unwrap().map(|file| file.unwrap().file_name());
    let mut files: Vec<_> = files.collect();
    files.sort();
    assert_eq!(files, [".sketchrig.lock", "assets.lock.json", "design_model.json"]);
}
