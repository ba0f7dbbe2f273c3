use proptest::prelude::*;
use serde_json::{Value, json};
use sketchrig_workbench::{Model, Workbench};

use crate::support::{cube, operation, seeded, trace};

/// An edit of one of the entities `existing`, or of what an earlier step made.
fn edit(step: usize, (choice, pick): (u8, usize), existing: &[Value]) -> Value {
    let earlier = (0..step).map(|step| json!(format!("@{step}")));
    let candidates: Vec<Value> = existing.iter().cloned().chain(earlier).collect();
    let (one, other) =
        (&candidates[pick % candidates.len()], &candidates[pick / 7 % candidates.len()]);
    let (kind, payload) = match choice {
        0 => ("delete_entity", json!({ "entity_ids": [one] })),
        1 => ("move_entity", json!({ "entity_ids": [one], "delta": [3, 2, 1] })),
        2 => ("copy_entity", json!({ "entity_ids": [one], "delta": [4, 0, 0] })),
        3 => (
            "set_material",
            json!({ "entity_ids": [one], "material_id": format!("#0000{pick:02}") }),
        ),
        4 => ("create_group", json!({ "entity_ids": [one], "layer": format!("tag {pick}") })),
        5 => ("cleanup_model", json!({ "all_entities": true })),
        6 => (
            "boolean_operation",
            json!({
                "operation": "union", "target_id": one, "tool_id": other, "delete_originals": true,
            }),
        ),
        _ => return cube(&step.to_string()),
    };
    operation(&step.to_string(), kind, payload)
}

fn state(model: &Model) -> String {
    let entities: Vec<_> = model.entities().collect();
    format!("{:?}", (entities, model.summary(sketchrig_workbench::Id::ROOT)))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_failed_trace_leaves_the_model_identical_and_a_good_one_is_one_undo_step(
        edits in prop::collection::vec((0..9_u8, 0..100_usize), 1..8),
        is_doomed: bool,
    ) {
        let mut bench = Workbench::default();
        let made = trace(&mut bench, &[cube("a"), cube("b"), cube("c")]).unwrap();
        let existing: Vec<Value> = made.iter().map(|it| json!(it.entity_ids[0])).collect();
        let before = state(&bench.model);

        let steps = edits.into_iter().enumerate();
        let mut operations: Vec<Value> = steps.map(|(step, it)| edit(step, it, &existing)).collect();
        if is_doomed {
            operations.push(operation("doom", "delete_entity", json!({ "entity_ids": [0] })));
        }
        let succeeded = trace(&mut bench, &operations).is_ok();
        prop_assert_eq!(bench.model.check_integrity(), Ok(()));
        prop_assert!(!(succeeded && is_doomed));
        prop_assert_eq!(bench.model.revision(), 1 + u64::from(succeeded));
        prop_assert_eq!(bench.model.undo_labels().len(), 1 + usize::from(succeeded));
        if succeeded {
            bench.model.undo();
        }
        prop_assert_eq!(state(&bench.model), before);
    }
}
