use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_apply::{ApplyOptions, ApplyStatus, Clean, Stage};
use sketchrig_protocol::BlockerKind;
use sketchrig_sim::{Fault, FaultKind, Id};

use crate::fixture::*;

async fn edit_by_hand(fixture: &Fixture, name: &str, operation_type: &str, mut payload: Value) {
    payload["entity_ids"] = fixture.ids_of(name).await;
    fixture.by_hand(operation_type, payload).await;
}

/// Fault 4: a managed clean deleted whatever was on its layers.
#[rstest]
#[tokio::test]
async fn hand_made_geometry_survives_on_any_layer(
    #[values("Walls", "Furniture", "Layer0")] layer: &str,
) {
    let fixture = Fixture::built().await;
    fixture.draw_box(layer).await;
    let mine = fixture.named("mine").await;
    assert_eq!(counts(&fixture.apply_with(cleaning(Clean::Managed)).await), [OBJECTS, OBJECTS, 0]);
    assert_eq!((fixture.named("mine").await, fixture.entities().await.len()), (mine, OBJECTS + 1));
}

#[tokio::test]
async fn a_managed_clean_takes_a_stale_overlay_too() {
    let fixture = Fixture::built().await;
    let mark =
        json!({"sketchrig": {"project": fixture.project().id(), "subject": "overlay:survey"}});
    let overlay = json!({"vertices": [[0, 0, 0], [90, 0, 0], [0, 90, 0]], "attributes": mark});
    fixture.by_hand("create_face", overlay).await;
    assert_eq!(
        counts(&fixture.apply_with(cleaning(Clean::Managed)).await),
        [OBJECTS, OBJECTS + 1, 0]
    );
    assert_eq!(fixture.entities().await.len(), OBJECTS);
}

/// Fault 14: cleaning everything failed its own audit.
#[tokio::test]
async fn cleaning_all_empties_the_scene_first() {
    let fixture = Fixture::built().await;
    fixture.draw_box("Walls").await;
    let foretold = fixture.apply_with(ApplyOptions { dry_run: true, ..cleaning(Clean::All) }).await;
    let report = fixture.apply_with(cleaning(Clean::All)).await;
    assert_eq!(counts(&foretold), counts(&report));
    assert_eq!((report.status, counts(&report)), (ApplyStatus::Success, [OBJECTS, OBJECTS + 1, 0]));
    assert_eq!((fixture.entities().await.len(), fixture.undo_steps()), (OBJECTS, 3));
}

#[rstest]
#[case("move_entity", json!({"delta": [1, 0, 0]}), "moved or turned")]
#[case("rotate_entity", json!({"center": [2000, 1500, 0], "axis": [0, 0, 1], "angle": 180}), "moved or turned")]
#[case("scale_entity", json!({"center": [2000, 1500, 0], "scale": 1.01}), "reshaped")]
#[tokio::test]
async fn a_hand_edit_refuses_the_run_that_would_replace_it(
    #[case] operation_type: &str,
    #[case] payload: Value,
    #[case] change: &str,
    #[values(false, true)] reopened: bool,
) {
    let mut fixture = Fixture::built().await;
    edit_by_hand(&fixture, "chair", operation_type, payload).await;
    if reopened {
        fixture.reopen();
    }
    fixture.move_chair();
    let (entities, text) = (fixture.entities().await, fixture.text());
    let report = fixture.apply().await;
    assert_eq!(report.status, ApplyStatus::NotExecuted);
    assert!(
        report.message.contains(&format!("component:chair was {change}")),
        "{}",
        report.message
    );
    assert_eq!((fixture.entities().await, fixture.text()), (entities, text));
    assert_eq!(counts(&fixture.apply_with(cleaning(Clean::Managed)).await), [OBJECTS, OBJECTS, 0]);
}

#[tokio::test]
async fn a_hand_edit_refuses_the_run_that_would_delete_it() {
    let fixture = Fixture::built().await;
    edit_by_hand(&fixture, "screen", "set_material", json!({"material_id": "red"})).await;
    fixture.edit(|design| design["walls"] = json!({}));
    let conflicts = fixture.apply().await.conflicts;
    assert_eq!(
        (conflicts.len(), &*conflicts[0].subject, &*conflicts[0].change),
        (1, "wall:screen", "painted")
    );
}

#[tokio::test]
async fn a_hand_edit_that_is_not_in_the_way_stays_and_makes_the_project_dirty() {
    let fixture = Fixture::built().await;
    edit_by_hand(&fixture, "screen", "move_entity", json!({"delta": [100, 0, 0]})).await;
    let moved = fixture.named("screen").await;
    fixture.move_chair();
    let report = fixture.apply().await;
    assert_eq!(
        (counts(&report), &*report.hand_edited[0].subject),
        ([1, 1, OBJECTS - 1], "wall:screen")
    );
    assert_eq!(fixture.named("screen").await, moved);
    assert_eq!(fixture.file()["metadata"]["execution_sync"]["status"], "dirty");
}

#[tokio::test]
async fn an_object_deleted_by_hand_is_built_again() {
    let fixture = Fixture::built().await;
    edit_by_hand(&fixture, "chair", "delete_entity", json!({})).await;
    assert_eq!(counts(&fixture.apply().await), [1, 0, OBJECTS - 1]);
}

#[tokio::test]
async fn a_copy_made_by_hand_is_the_designers_own() {
    let fixture = Fixture::built().await;
    edit_by_hand(&fixture, "chair", "copy_entity", json!({"delta": [0, 9000, 0]})).await;
    let copy = fixture.named("chair").await.pop().unwrap();
    fixture.move_chair();
    assert_eq!(counts(&fixture.apply().await), [1, 1, OBJECTS - 1]);
    assert_eq!(counts(&fixture.apply().await), [0, 0, OBJECTS]);
    assert!(fixture.named("chair").await.contains(&copy));
}

#[tokio::test]
async fn our_objects_are_found_inside_a_designers_group() {
    let fixture = Fixture::built().await;
    let mine = fixture.draw_box("Other").await.entity_ids[0];
    let members = json!([mine, fixture.ids_of("chair").await[0]]);
    fixture.by_hand("create_group", json!({"entity_ids": members, "name": "corner"})).await;
    assert_eq!(counts(&fixture.apply().await), [0, 0, OBJECTS]);
    fixture.move_chair();
    assert_eq!(counts(&fixture.apply().await), [1, 1, OBJECTS - 1]);
    assert_eq!(fixture.named("corner").await[0].measures.as_ref().unwrap().volume_mm3, 1000.);
}

#[tokio::test]
async fn an_edit_made_after_the_model_was_read_stops_the_run() {
    let fixture = Fixture::new();
    let draw = || fixture.server.inject(Fault::new(FaultKind::UserEdit));
    let error = fixture.apply_while(Stage::Sending, draw).await.unwrap_err();
    assert_eq!(error.blocker().unwrap().kind, BlockerKind::ModelChanged);
    assert_eq!(fixture.entities().await.len(), 1);
}

#[tokio::test]
async fn copies_of_a_group_around_an_object_refuse_its_replacement() {
    let fixture = Fixture::built().await;
    let members = json!([fixture.ids_of("chair").await[0], fixture.ids_of("spare").await[0]]);
    fixture.by_hand("create_group", json!({"entity_ids": members, "name": "pair"})).await;
    fixture.server.with_model(|model| {
        let pair = *model.children(Id::ROOT).last().unwrap();
        let (definition, transform) = (model.definition_of(pair), model.instance(pair).transform);
        model.add_instance(
            Id::ROOT,
            definition,
            transform.append_translation(&[0., 9e3, 0.].into()),
        );
        model.commit("Copy");
    });
    let unchanged = fixture.apply().await;
    assert_eq!((counts(&unchanged), unchanged.hand_edited.len()), ([0, 0, OBJECTS], 0));
    fixture.move_chair();
    let conflicts = fixture.apply().await.conflicts;
    let said = Vec::from_iter(conflicts.iter().map(ToString::to_string));
    assert_eq!(said, ["component:chair was copied along with the group that it is in"]);
}

#[tokio::test]
async fn a_copy_in_the_same_place_is_not_taken_for_a_leftover() {
    let fixture = Fixture::built().await;
    edit_by_hand(&fixture, "chair", "copy_entity", json!({"delta": [0, 0, 0]})).await;
    assert_eq!(counts(&fixture.apply().await), [0, 0, OBJECTS]);
    fixture.move_chair();
    assert_eq!(fixture.apply().await.conflicts.len(), 2);
    assert_eq!(fixture.named("chair").await.len(), 2);
}

#[tokio::test]
async fn a_designers_group_is_not_emptied() {
    let fixture = Fixture::built().await;
    edit_by_hand(&fixture, "chair", "create_group", json!({"name": "to order"})).await;
    fixture.move_chair();
    assert_eq!(
        fixture.apply().await.conflicts[0].change,
        "put in a group that would be left empty"
    );
}

#[tokio::test]
async fn a_refusal_names_all_that_a_clean_would_discard() {
    let fixture = Fixture::built().await;
    let walls = ["screen", "room_south", "room_east", "room_north", "room_west"];
    for wall in walls {
        edit_by_hand(&fixture, wall, "set_material", json!({"material_id": "red"})).await;
    }
    fixture.edit(|design| design["walls"]["screen"]["height"] = json!(1300));

    let refusal = fixture.apply().await;
    assert_eq!((refusal.conflicts.len(), refusal.clean_would_also_discard.len()), (1, 4));
    assert!(walls.iter().all(|wall| refusal.message.contains(wall)), "{}", refusal.message);

    let narrow = fixture.apply_with(cleaning(Clean::Conflicts)).await;
    assert_eq!((counts(&narrow), narrow.hand_edited.len()), ([1, 1, OBJECTS - 1], 4));
    assert_eq!(narrow.discarded, refusal.conflicts);
    let whole = fixture.apply_with(cleaning(Clean::Managed)).await;
    assert_eq!(whole.discarded, refusal.clean_would_also_discard);
}
