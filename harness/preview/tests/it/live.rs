use std::time::SystemTime;

use sketchrig_preview::{Occasion, PreviewError, Recipe, Source};
use sketchrig_sim::{Fault, FaultKind};

use crate::studio::{Studio, desk, small};

fn edit() -> Occasion {
    Occasion::since("apply", SystemTime::now())
}

#[tokio::test]
async fn a_session_records_while_it_is_active_and_resumes_after_its_history() {
    let studio = Studio::new();
    let (producer, session) = (&studio.producer, studio.producer.store().default_session());
    assert!(matches!(
        producer.push(&session, Source::Sim, None).await,
        Err(PreviewError::NotActive(_))
    ));
    assert!(!studio.dir().join(".cli-anything").exists());

    producer.start(&session, Source::Sim, &small(Recipe::Cutaway), None).await.unwrap();
    studio.edit(|model| model["components"]["one"] = desk(300.0, 200.0));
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
    let studio = Studio::new();
    let (producer, session) = (&studio.producer, studio.producer.store().default_session());
    let first =
        producer.start(&session, studio.source(), &small(Recipe::Quick), None).await.unwrap();
    studio.bridge.inject(Fault::new(FaultKind::NoModel));
    assert!(producer.push(&session, studio.source(), None).await.is_err());
    assert!(producer.record(studio.source(), &edit()).await[0].error.is_some());

    let status = session.status().unwrap();
    let (count, step) =
        (status.trajectory_summary.total_commands, status.trajectory_summary.latest.unwrap());
    assert_eq!((count, &*step.status, step.bundle), (2, "error", None));
    assert!(step.note.unwrap().starts_with("The capture failed"));
    assert_eq!(status.current_bundle.as_deref(), first.dir.to_str());
    assert_eq!(producer.latest(None).unwrap().dir, first.dir);
}
