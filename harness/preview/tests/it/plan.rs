use rstest::rstest;
use serde_json::json;
use sketchrig_bundles::Bundle;
use sketchrig_preview::{Recipe, Request, Source};
use sketchrig_project::Project;
use sketchrig_sim::{Fault, FaultKind};

use crate::fixture::{Fixture, bytes, desk, parsed, places_of, small};

async fn plan(fixture: &Fixture) -> Bundle {
    fixture.producer.capture(Source::Sim, &Recipe::FloorPlan.into()).await.unwrap()
}

#[tokio::test]
async fn the_findings_of_check_are_listed_and_pinned_where_they_are() {
    let fixture = Fixture::new();
    let amber_on_plan = |bundle: &Bundle| {
        let places = places_of([201, 112, 8], &bytes(bundle, "hero"));
        places.into_iter().filter(|[x, _]| *x < 940).collect::<Vec<_>>()
    };
    assert!(amber_on_plan(&plan(&fixture).await).is_empty());
    fixture.edit(|model| model["components"]["two"] = desk(3300.0, 300.0));
    let bundle = plan(&fixture).await;
    let checked =
        sketchrig_apply::check(&Project::open_with_profile(fixture.dir(), None).unwrap(), false);
    let expected: Vec<_> =
        checked.unwrap().findings.into_iter().map(|it| json!(it.message)).collect();
    let listed = parsed(&bundle, "findings")["findings"].take();
    assert_eq!(
        listed.as_array().unwrap().iter().map(|it| it["message"].clone()).collect::<Vec<_>>(),
        expected
    );
    // The desk stands in the door's way, in the south-east quarter.
    let marks = amber_on_plan(&bundle);
    assert!(marks.len() > 200 && marks.iter().all(|&[x, y]| x > 476 && y > 460), "{}", marks.len());
}

#[tokio::test]
async fn it_is_drawn_from_the_design_whatever_the_bridge_does() {
    let fixture = Fixture::new();
    fixture.bridge.inject(Fault::new(FaultKind::NoModel));
    let bundle =
        fixture.producer.capture(fixture.source(), &Recipe::FloorPlan.into()).await.unwrap();
    assert!(
        bundle.summary.facts["picture"].as_str().unwrap().starts_with("Drawn from project data")
    );
    assert_eq!(bundle.manifest.source.bridge, None);
    assert!(
        bundle.summary.warnings.is_empty() && !bundle.manifest.context.contains_key("system_fonts")
    );

    // Boxes in place of characters would give two names of one length the same picture.
    fixture.edit(|model| model["spaces"]["room"]["name"] = json!("臥室"));
    assert_ne!(bytes(&bundle, "hero"), bytes(&plan(&fixture).await, "hero"));
}

#[tokio::test]
async fn up_to_eight_storeys_are_drawn_and_any_can_be_chosen() {
    let fixture = Fixture::new();
    for (storeys, status) in [(8, "ok"), (9, "partial")] {
        fixture.edit(|model| {
            for level in 1..storeys {
                let bounds =
                    json!({"min": [0, 0, 2600 * level], "max": [5000, 4000, 2600 * level + 2400]});
                model["spaces"][format!("level{level}")] =
                    json!({"type": "office", "bounds": bounds});
            }
        });
        let bundle =
            fixture.producer.capture(Source::Sim, &small(Recipe::FloorPlan)).await.unwrap();
        let pictures = bundle.manifest.artifacts.iter().filter(|it| it.is_picture()).count();
        assert_eq!((pictures, &*bundle.manifest.status), (8, status));
    }
    let top = Request { storey: Some(9), ..small(Recipe::FloorPlan) };
    let bundle = fixture.producer.capture(Source::Sim, &top).await.unwrap();
    assert_eq!(bundle.manifest.context["temporary_section_z"], 8.0 * 2600.0 + 1200.0);
}

#[tokio::test]
async fn a_name_with_no_room_on_the_plan_is_owned_up_to() {
    let fixture = Fixture::new();
    let far = json!({"type": "storage", "bounds": {"min": [900_000, 0, 0], "max": [901_000, 1000, 2400]}});
    fixture.edit(|model| model["spaces"]["far"] = far);
    assert!(plan(&fixture).await.summary.warnings[0].contains("no space for the names of 2 rooms"));
}

#[tokio::test]
async fn a_name_is_left_out_rather_than_broken_to_pieces() {
    let fixture = Fixture::new();
    // The plan is 75 m wide, which leaves the first room some 45 pixels.
    let far =
        json!({"type": "garden", "bounds": {"min": [55_000, 0, 0], "max": [75_000, 9000, 2400]}});
    fixture.edit(|model| model["spaces"]["far"] = far);
    fixture.edit(|model| model["spaces"]["room"]["name"] = json!("WC"));
    assert_eq!(plan(&fixture).await.manifest.status, "ok");
    fixture.edit(|model| model["spaces"]["room"]["name"] = json!("Dressing room"));
    assert!(plan(&fixture).await.summary.warnings[0].contains("no space for the names of 1 room"));
}

#[rstest]
#[case(200, true)]
#[case(201, false)]
#[tokio::test]
async fn up_to_200_findings_are_pinned(#[case] count: usize, #[case] is_last_pinned: bool) {
    let fixture = Fixture::new();
    // Each light is outside the room: one finding. All are to its west but the last.
    let light = |index: usize| {
        let x = if index == count { 7000 } else { -2000 };
        (
            format!("light{index:03}"),
            json!({"type": "recessed_light", "position": [x, 2000, 2400 - 150 * index as i32]}),
        )
    };
    fixture.edit(|model| model["lighting"] = (1..=count).map(light).collect());
    let bundle = plan(&fixture).await;
    assert_eq!(bundle.summary.facts["findings"], count);
    let amber = places_of([201, 112, 8], &bytes(&bundle, "hero"));
    assert_eq!(amber.iter().any(|[x, _]| (700..940).contains(x)), is_last_pinned);
    assert_eq!(bundle.summary.warnings.iter().all(|it| !it.contains("first 200")), is_last_pinned);
}
