//! Random hand edits through Ruby, then a random edit of the design: either all the work survives
//! the run, or the run is refused, changes nothing and names all that is at stake.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Desk, Serving};

const WALLS: [&str; 4] = ["room_south", "room_east", "room_north", "room_west"];
const ITEMS: [&str; 2] = ["desk", "spot"];

fn design() -> Value {
    json!({
        "version": "1.0",
        "project_name": "Study",
        "spaces": {"room": {"type": "office", "bounds": {"min": [0, 0, 0], "max": [4000, 3000, 2400]}}},
        "components": {"desk": {"type": "desk", "component_ref": "desk", "position": [1500, 2100, 0]}},
        "lighting": {"spot": {"type": "spotlight", "position": [2500, 1000, 2400]}},
    })
}

/// A design in which `name`, and perhaps more, has to be built again or removed.
fn changed_design(name: &str, random: &mut ChaCha8Rng) -> Value {
    let mut design = design();
    let collection = if name == "desk" { "components" } else { "lighting" };
    match (ITEMS.contains(&name), random.random()) {
        (true, true) => design[collection] = json!({}),
        (true, false) => {
            design[collection][name]["position"][0] = random.random_range(900..1400).into()
        }
        (false, true) => design["metadata"] = json!({"wall_thickness": 150}),
        (false, false) => design["spaces"]["room"]["bounds"]["max"][2] = 2600.into(),
    }
    design
}

struct Rig {
    bridge: Serving,
    desk: Desk,
}

impl Rig {
    async fn ruby(&self, code: &str) -> String {
        let reply = self.bridge.client.call_tool("eval_ruby", &json!({"code": code})).await;
        reply.unwrap_or_else(|error| panic!("{code}: {error}"))
    }

    async fn ruby_json<T: serde::de::DeserializeOwned>(&self, code: &str) -> T {
        serde_json::from_str(&self.ruby(code).await).unwrap()
    }

    fn apply(&self, design: &Value, more: &[&str]) -> Value {
        std::fs::write(self.desk.path("design_model.json"), design.to_string()).unwrap();
        let ran =
            self.desk.run(&[&["apply", "--json", "--bridge", &self.bridge.address], more].concat());
        serde_json::from_str(&ran.stdout).unwrap()
    }

    async fn objects_with_lost_work(&self) -> BTreeSet<String> {
        let lost: Vec<[String; 2]> = self.ruby_json("HandEdits.lost").await;
        lost.into_iter().map(|[_, object]| object).collect()
    }
}

fn objects_in(edits: &Value) -> BTreeSet<String> {
    let name = |edit: &Value| edit["subject"].as_str().unwrap().split_once(':').unwrap().1.into();
    edits.as_array().unwrap().iter().map(name).collect()
}

#[rstest]
#[case::simulator(&["sim", "--port", "0"], 1)]
#[case::extension(&["ruby", "--bridge-port", "0"], 2)]
#[tokio::test]
async fn hand_work_survives_or_the_run_is_refused(#[case] command: &[&str], #[case] seed: u64) {
    let desk = Desk::new();
    let rig = Rig { bridge: desk.serve(command), desk };
    std::fs::write(rig.desk.path("edits.rb"), include_str!("edits.rb")).unwrap();
    let edits: Vec<String> = rig.ruby_json("load 'edits.rb'; HandEdits.names").await;
    let objects = [WALLS.as_slice(), &ITEMS, &ITEMS].concat();
    let random = &mut ChaCha8Rng::seed_from_u64(seed);

    // Each edit is once in the design's way, so that none passes by being left alone.
    for (round, first_edit) in edits.iter().enumerate() {
        rig.ruby("HandEdits.reset").await;
        assert_eq!(rig.apply(&design(), &[])["created"], 7);
        let target = *objects.choose(random).unwrap();
        let mut work = vec![(first_edit, target)];
        for _ in 0..random.random_range(0..3) {
            let other = *objects.choose(random).unwrap();
            if work.iter().all(|(_, object)| *object != other) {
                work.push((edits.choose(random).unwrap(), other));
            }
        }
        for (edit, object) in &work {
            rig.ruby(&format!("HandEdits.perform({edit:?}, {object:?}, {round})")).await;
        }
        let touched: BTreeSet<String> = work.iter().map(|(_, it)| it.to_string()).collect();
        let changed = changed_design(target, random);

        let refusal = rig.apply(&changed, &[]);

        let context = format!("round {round}: {work:?}\n{}", refusal["message"]);
        assert_eq!(rig.objects_with_lost_work().await, BTreeSet::new(), "{context}");
        let conflicts = objects_in(&refusal["conflicts"]);
        let at_stake = &conflicts | &objects_in(&refusal["clean_would_also_discard"]);
        if refusal["status"] == "not_executed" {
            assert!(!conflicts.is_empty() && at_stake.is_subset(&touched), "{context}");
            let (scope, named) =
                if random.random() { ("conflicts", conflicts) } else { ("managed", at_stake) };
            assert_eq!(rig.apply(&changed, &["--clean", scope])["status"], "success", "{context}");
            assert!(rig.objects_with_lost_work().await.is_subset(&named), "{context}");
        } else {
            assert_eq!(refusal["status"], "success", "{context}");
        }
    }
}
