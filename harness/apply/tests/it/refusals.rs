use std::ops::ControlFlow;

use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_apply::{ApplyOptions, ApplyStatus, Stage, apply};
use sketchrig_compiler::Code;
use sketchrig_protocol::BlockerKind;
use sketchrig_protocol::limits::FRAME_BYTES_MAX;
use sketchrig_sim::WireIds;
use sketchrig_sim::{Fault, FaultKind};

use crate::studio::*;

fn break_chair(design: &mut Value) {
    design["components"]["chair"]["component_ref"] = json!("throne");
}

/// Fault 11: execution never validated first.
#[tokio::test]
async fn an_error_refuses_the_run_before_a_bridge_is_asked() {
    let studio = Studio::new();
    studio.server.inject(Fault::new(FaultKind::NoModel));
    studio.edit(|design| design["openings"]["view"]["sill_height"] = json!(2000));
    let text = studio.text();
    let report = studio.apply().await;
    assert_eq!(
        (report.status, &*report.skipped_instances[0].id),
        (ApplyStatus::NotExecuted, "view")
    );
    assert_eq!((studio.text(), studio.undo_steps()), (text, 0));
}

/// Fault 13: a partial replay said "synced", and kept dead entity ids.
#[tokio::test]
async fn a_partial_run_lists_what_it_left_out() {
    let studio = Studio::built().await;
    studio.edit(break_chair);
    let report =
        studio.apply_with(ApplyOptions { allow_partial: true, ..ApplyOptions::default() }).await;
    assert_eq!((report.status, counts(&report)), (ApplyStatus::Partial, [0, 1, OBJECTS - 1]));
    let file = studio.file();
    assert_eq!(file["metadata"]["execution_sync"]["status"], "partial");
    assert_eq!(file["execution"]["skipped_instances"], json!(report.skipped_instances));
    assert_eq!(file["execution"]["skipped_instances"][0]["id"], "chair");
    let chair = &file["components"]["chair"];
    assert_eq!((chair.get("entity_id"), chair.get("execution")), (None, None));
}

#[rstest]
#[case(false, ApplyStatus::Success)]
#[case(true, ApplyStatus::NotExecuted)]
#[tokio::test]
async fn a_warning_refuses_only_a_strict_run(#[case] strict: bool, #[case] status: ApplyStatus) {
    let studio = Studio::new();
    studio.edit(|design| design["components"]["spare"]["position"][0] = json!(2100));
    let report = studio.apply_with(ApplyOptions { strict, ..ApplyOptions::default() }).await;
    assert_eq!((report.status, report.findings[0].code), (status, Code::Collision));
    assert_eq!(sketchrig_apply::check(&studio.project(), strict).unwrap().ok, !strict);
}

/// Fault 2: a failed replay emptied the design's components.
#[tokio::test]
async fn a_trace_that_fails_changes_neither_scene_nor_file() {
    let studio = Studio::built().await;
    let chair = studio.named("chair").await[0].entity_id;
    studio.server.with_model(move |model| {
        let id = model.find(chair).unwrap();
        model.edit_instance(id, |instance| instance.locked = true);
    });
    studio.move_chair();
    let (entities, text) = (studio.entities().await, studio.text());
    assert_eq!(studio.apply().await.conflicts[0].change, "locked");
    let report = studio.apply_with(cleaning(sketchrig_apply::Clean::Conflicts)).await;
    assert_eq!((report.status, report.created), (ApplyStatus::Failed, 0));
    assert!(report.message.contains("locked"), "{}", report.message);
    assert_eq!((studio.entities().await, studio.text()), (entities, text));
}

/// Every object's mark holds the project's id, so a long one fills a frame with few objects.
#[tokio::test]
async fn a_run_past_one_frame_says_what_to_do_and_changes_nothing() {
    let studio = Studio::new();
    let chairs = 100;
    studio.edit(|design| {
        design["metadata"] = json!({"project_id": "x".repeat(FRAME_BYTES_MAX / chairs)});
        for number in 0..chairs {
            design["components"][number.to_string()] =
                json!({"type": "chair", "component_ref": "dining_chair", "position": [number * 900, 9000, 0]});
        }
    });
    let text = studio.text();
    let report = studio.apply().await;
    assert_eq!(report.status, ApplyStatus::Failed);
    assert!(
        report.message.contains("64 MiB that one run can send. Apply a part"),
        "{}",
        report.message
    );
    assert_eq!((studio.text(), studio.undo_steps()), (text, 0));
}

#[tokio::test]
async fn a_bridge_with_no_model_is_a_blocker() {
    let studio = Studio::new();
    let close = || studio.server.inject(Fault::new(FaultKind::NoModel));
    let error = studio.apply_while(Stage::Reading, close).await.unwrap_err();
    assert_eq!(error.blocker().unwrap().kind, BlockerKind::NoModel);
}

#[rstest]
#[case(Stage::Checking, ApplyStatus::Cancelled, 0)]
#[case(Stage::Sending, ApplyStatus::Cancelled, 0)]
#[case(Stage::Auditing, ApplyStatus::Success, OBJECTS)]
#[tokio::test]
async fn a_run_can_be_cancelled_until_it_is_sent(
    #[case] from: Stage,
    #[case] status: ApplyStatus,
    #[case] built: usize,
) {
    let studio = Studio::new();
    let progress =
        |stage| if stage >= from { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let report = apply(&studio.project(), &studio.client, ApplyOptions::default(), progress).await;
    assert_eq!((report.unwrap().status, studio.entities().await.len()), (status, built));
}

#[rstest]
#[case(true, ApplyStatus::Success)]
#[case(false, ApplyStatus::NotExecuted)]
#[tokio::test]
async fn the_simulator_cannot_load_an_asset_and_says_so(
    #[case] allow_fallback: bool,
    #[case] status: ApplyStatus,
) {
    let studio = Studio::new();
    std::fs::write(studio.dir.path().join("chair.skp"), "a model").unwrap();
    studio.edit(|design| {
        design["components"]["chair"]["skp_path"] = json!("chair.skp");
        design["components"]["chair"]["allow_fallback"] = json!(allow_fallback);
    });
    let report = studio.apply().await;
    assert_eq!(report.status, status);
    let reason =
        report.placements.first().map_or(Some(&*report.message), |chair| chair.fallback_reason);
    assert!(reason.unwrap().contains("this bridge cannot load .skp files"));
}
