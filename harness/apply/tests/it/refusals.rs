use std::ops::ControlFlow;

use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_apply::{ApplyOptions, ApplyStatus, Stage, apply};
use sketchrig_compiler::Code;
use sketchrig_protocol::BlockerKind;
use sketchrig_protocol::limits::FRAME_BYTES_MAX;
use sketchrig_sim::WireIds;
use sketchrig_sim::{Fault, FaultKind};

use crate::fixture::*;

fn break_chair(design: &mut Value) {
    design["components"]["chair"]["component_ref"] = json!("throne");
}

/// Fault 11: execution never validated first.
#[tokio::test]
async fn an_error_refuses_the_run_before_a_bridge_is_asked() {
    let fixture = Fixture::new();
    fixture.server.inject(Fault::new(FaultKind::NoModel));
    fixture.edit(|design| design["openings"]["view"]["sill_height"] = json!(2000));
    let text = fixture.text();
    let report = fixture.apply().await;
    assert_eq!(
        (report.status, &*report.skipped_instances[0].id),
        (ApplyStatus::NotExecuted, "view")
    );
    assert_eq!((fixture.text(), fixture.undo_steps()), (text, 0));
}

/// Fault 13: a partial replay said "synced", and kept dead entity ids.
#[tokio::test]
async fn a_partial_run_lists_what_it_left_out() {
    let fixture = Fixture::built().await;
    fixture.edit(break_chair);
    let report =
        fixture.apply_with(ApplyOptions { allow_partial: true, ..ApplyOptions::default() }).await;
    assert_eq!((report.status, counts(&report)), (ApplyStatus::Partial, [0, 1, OBJECTS - 1]));
    let file = fixture.file();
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
    let fixture = Fixture::new();
    fixture.edit(|design| design["components"]["spare"]["position"][0] = json!(2100));
    let report = fixture.apply_with(ApplyOptions { strict, ..ApplyOptions::default() }).await;
    assert_eq!((report.status, report.findings[0].code), (status, Code::Collision));
    assert_eq!(sketchrig_apply::check(&fixture.project(), strict).unwrap().ok, !strict);
}

/// Fault 2: a failed replay emptied the design's components.
#[tokio::test]
async fn a_trace_that_fails_changes_neither_scene_nor_file() {
    let fixture = Fixture::built().await;
    let chair = fixture.named("chair").await[0].entity_id;
    fixture.server.with_model(move |model| {
        let id = model.find(chair).unwrap();
        model.edit_instance(id, |instance| instance.locked = true);
    });
    fixture.move_chair();
    let (entities, text) = (fixture.entities().await, fixture.text());
    assert_eq!(fixture.apply().await.conflicts[0].change, "locked");
    let report = fixture.apply_with(cleaning(sketchrig_apply::Clean::Conflicts)).await;
    assert_eq!((report.status, report.created), (ApplyStatus::Failed, 0));
    assert!(report.message.contains("locked"), "{}", report.message);
    assert_eq!((fixture.entities().await, fixture.text()), (entities, text));
}

/// Every object's mark holds the project's id, so a long one fills a frame with few objects.
#[tokio::test]
async fn a_run_past_one_frame_says_what_to_do_and_changes_nothing() {
    let fixture = Fixture::new();
    let chairs = 100;
    fixture.edit(|design| {
        design["metadata"] = json!({"project_id": "x".repeat(FRAME_BYTES_MAX / chairs)});
        for number in 0..chairs {
            design["components"][number.to_string()] =
                json!({"type": "chair", "component_ref": "dining_chair", "position": [number * 900, 9000, 0]});
        }
    });
    let text = fixture.text();
    let report = fixture.apply().await;
    assert_eq!(report.status, ApplyStatus::Failed);
    assert!(
        report.message.contains("64 MiB that one run can send. Apply a part"),
        "{}",
        report.message
    );
    assert_eq!((fixture.text(), fixture.undo_steps()), (text, 0));
}

#[tokio::test]
async fn a_bridge_with_no_model_is_a_blocker() {
    let fixture = Fixture::new();
    let close = || fixture.server.inject(Fault::new(FaultKind::NoModel));
    let error = fixture.apply_while(Stage::Reading, close).await.unwrap_err();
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
    let fixture = Fixture::new();
    let progress =
        |stage| if stage >= from { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let report =
        apply(&fixture.project(), &fixture.client, ApplyOptions::default(), progress).await;
    assert_eq!((report.unwrap().status, fixture.entities().await.len()), (status, built));
}

#[rstest]
#[case(true, ApplyStatus::Success)]
#[case(false, ApplyStatus::Failed)]
#[tokio::test]
async fn an_asset_that_cannot_be_loaded_is_named(
    #[case] allow_fallback: bool,
    #[case] status: ApplyStatus,
) {
    let fixture = Fixture::new();
    std::fs::write(fixture.dir.path().join("chair.skp"), "a model").unwrap();
    fixture.edit(|design| {
        design["components"]["chair"]["skp_path"] = json!("chair.skp");
        design["components"]["chair"]["allow_fallback"] = json!(allow_fallback);
    });
    let report = fixture.apply().await;
    assert_eq!(report.status, status);
    let reason =
        report.placements.first().map_or(Some(&*report.message), |chair| chair.fallback_reason);
    assert!(reason.unwrap().contains("load"), "{report:?}");
    assert_eq!(fixture.entities().await.is_empty(), !allow_fallback);
}
