use std::time::SystemTime;

use sketchrig_preview::{PreviewError, Recipe, Source, StepCause};
use sketchrig_sim::{Fault, FaultKind};

use crate::fixture::{Fixture, desk, small};

fn edit() -> StepCause {
    StepCause::since("apply", SystemTime::now())
}

#[tokio::test]
async fn a_session_records_while_it_is_active_and_resumes_after_its_history() {
    let fixture = Fixture::new();
    let (producer, session) = (&fixture.producer, fixture.producer.store().default_session());
    assert!(matches!(
        producer.push(&session, Source::Sim, None).await,
        Err(PreviewError::NotActive(_))
    ));
    assert!(!fixture.dir().join(".cli-anything").exists());

    producer.start(&session, Source::Sim, &small(Recipe::Cutaway), None).await.unwrap();
    fixture.edit(|model| model["components"]["one"] = desk(300.0, 200.0));
    assert_eq!(producer.record(Source::Sim, &edit()).await[0].changes.as_deref(), Some("1 moved"));
    let pushed = producer.push(&session, Source::Sim, None).await.unwrap();
    assert_eq!((&*pushed.manifest.recipe, pushed.manifest.cached), ("cutaway", true));

    producer.stop(&session).unwrap();
    assert!(
        producer.record(Source::Sim, &edit()).await.is_empty() && !session.status().unwrap().active
    );
    producer.start(&session, Source::Sim, &small(Recipe::Quick), None).await.unwrap();
    let reasons: Vec<_> =
        session.steps().unwrap().into_iter().map(|it| it.publish_reason).collect();
    assert_eq!(reasons, ["live-start", "apply", "manual-push", "live-start"]);
}

#[tokio::test]
async fn an_edit_whose_capture_fails_is_a_step_without_a_picture() {
    let fixture = Fixture::new();
    let (producer, session) = (&fixture.producer, fixture.producer.store().default_session());
    let first =
        producer.start(&session, fixture.source(), &small(Recipe::Quick), None).await.unwrap();
    fixture.bridge.inject(Fault::new(FaultKind::NoModel));
    assert!(producer.push(&session, fixture.source(), None).await.is_err());
    assert!(producer.record(fixture.source(), &edit()).await[0].error.is_some());

    let status = session.status().unwrap();
    let (count, step) =
        (status.trajectory_summary.total_commands, status.trajectory_summary.latest.unwrap());
    assert_eq!((count, &*step.status, step.bundle), (2, "error", None));
    assert!(step.note.unwrap().starts_with("The capture failed"));
    assert_eq!(status.current_bundle.as_deref(), first.dir.to_str());
    assert_eq!(producer.latest(None).unwrap().dir, first.dir);
}

#[tokio::test]
async fn what_was_changed_by_hand_is_not_put_down_to_the_next_command() {
    let fixture = Fixture::new();
    let (producer, session) = (&fixture.producer, fixture.producer.store().default_session());
    producer.start(&session, fixture.source(), &small(Recipe::Quick), None).await.unwrap();
    for is_edited_by_hand in [false, true] {
        if is_edited_by_hand {
            fixture.bridge.inject(Fault::new(FaultKind::UserEdit));
        }
        let mut cause = edit();
        producer.look_before(fixture.source(), &mut cause).await;
        fixture.apply().await;
        producer.record(fixture.source(), &cause).await;
    }
    let steps = session.steps().unwrap();
    let told: Vec<_> =
        steps[1..].iter().map(|it| (&*it.publish_reason, it.changes.as_deref().unwrap())).collect();
    assert_eq!(told, [("apply", "8 added"), ("outside-edit", "1 added"), ("apply", "no changes")]);
}

#[tokio::test]
async fn a_floor_plan_does_not_say_that_an_edit_on_the_bridge_changed_nothing() {
    let fixture = Fixture::new();
    let (producer, session) = (&fixture.producer, fixture.producer.store().default_session());
    producer.start(&session, fixture.source(), &small(Recipe::FloorPlan), None).await.unwrap();
    fixture.apply().await;
    let step = producer.record(fixture.source(), &edit()).await.remove(0);
    assert_eq!((step.step_id.as_deref(), step.changes), (Some("step-0002"), None));
}
