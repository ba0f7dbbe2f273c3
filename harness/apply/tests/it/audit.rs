//! The bridge is made to look faulty by changing its model between the trace and the audit.

use serde_json::{Value, json};
use sketchrig_apply::{ApplyReport, ApplyStatus, Clean, Stage, apply};
use sketchrig_sim::{Fault, FaultKind, Workbench};

use crate::fixture::*;

async fn spoiled(fixture: &Fixture, operation_type: &'static str, payload: Value) -> ApplyReport {
    let spoil = || {
        let mut payload = payload.clone();
        fixture.server.with_model(move |model| {
            let mut bench = Workbench::new(std::mem::take(model));
            let found = bench.execute_operation(&operation("query_entities", json!({}))).unwrap();
            let screen = found.entities.unwrap().into_iter().find(|row| row.name == "screen");
            payload["entity_ids"] = json!([screen.unwrap().entity_id]);
            bench.execute_operation(&operation(operation_type, payload)).unwrap();
            *model = bench.model;
        });
    };
    let report = fixture.apply_while(Stage::Auditing, spoil).await.unwrap();
    assert_eq!(report.status, ApplyStatus::PostExecutionAuditFailed);
    assert_eq!(fixture.file()["metadata"]["execution_sync"]["reason"], "audit_failed");
    report
}

#[tokio::test]
async fn a_volume_that_differs_from_the_rehearsal_fails_it() {
    let stretch = json!({"center": [0, 0, 0], "scale": [1, 1, 2]});
    let audit = spoiled(&Fixture::new(), "scale_entity", stretch).await.audit.unwrap();
    let [mismatch] = &audit.mismatches[..] else { panic!("{audit:?}") };
    let volumes = [mismatch.rehearsed.unwrap(), mismatch.observed].map(|it| it.volume_mm3.round());
    assert_eq!((&*mismatch.subject, volumes), ("wall:screen", [96e6, 192e6]));
}

#[tokio::test]
async fn a_missing_object_fails_it() {
    let audit = spoiled(&Fixture::new(), "delete_entity", json!({})).await.audit.unwrap();
    assert_eq!(audit.missing, ["wall:screen"]);
}

#[tokio::test]
async fn a_leftover_fails_it() {
    let fixture = Fixture::new();
    let audit = spoiled(&fixture, "copy_entity", json!({"delta": [0, 0, 0]})).await.audit.unwrap();
    assert_eq!(audit.leftovers, ["wall:screen"]);
}

#[tokio::test]
async fn anything_else_is_a_leftover_after_cleaning_all() {
    let fixture = Fixture::new();
    let progress = |stage| {
        if stage == Stage::Auditing {
            fixture.server.inject(Fault::new(FaultKind::UserEdit));
        }
        std::ops::ControlFlow::Continue(())
    };
    let options = cleaning(Clean::All);
    let report = apply(&fixture.project(), &fixture.client, options, progress).await.unwrap();
    assert_eq!(
        (report.status, report.audit.unwrap().leftovers.len()),
        (ApplyStatus::PostExecutionAuditFailed, 1)
    );
}
