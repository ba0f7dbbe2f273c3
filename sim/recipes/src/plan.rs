use serde_json::{Value, json};
use sketchrig_protocol::{
    Action, Entities, EntityRef, Operation, Outcome, Query, Reshape, RpcError, Shift, SolidShape,
};

use crate::arguments::Input;

/// The edit that a recipe has worked out.
#[derive(Debug, Clone)]
pub struct Plan {
    /// To be run as one trace.
    pub operations: Vec<Operation>,
    inputs: Vec<Input>,
    /// The keys of the result that are known before the edit runs.
    report: Value,
}

/// Whether a body goes on under its id. Clients of these tools expect a new one after a cut.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Identity {
    Kept,
    Renewed,
}

impl Plan {
    pub(crate) fn new(
        changes: impl IntoIterator<Item = (Input, SolidShape, Identity)>,
        report: Value,
    ) -> Self {
        let mut plan = Self { operations: Vec::new(), inputs: Vec::new(), report };
        for (input, solid, identity) in changes {
            plan.reshape(input, solid, identity);
        }
        plan
    }

    /// The tool's result, from the outcomes of `operations`. Boxes are in world coordinates.
    pub fn result(&self, outcomes: &[Outcome]) -> Result<Value, RpcError> {
        let mut result = json!({});
        for input in &self.inputs {
            let row =
                input.answer(outcomes, "result", |outcome| outcome.entities.as_ref()?.first())?;
            let entity = json!({
                "id": row.entity_id.0,
                "name": row.name,
                "type": row.entity_type,
                "bbox_mm": row.bounding_box,
            });
            // A lone body is the result itself; a board goes under its role, as `tenon` for `tenon_id`.
            match self.inputs.len() {
                1 => result = entity,
                _ => result[input.key.trim_end_matches("_id")] = entity,
            }
        }
        for (key, value) in self.report.as_object().into_iter().flatten() {
            result[key] = value.clone();
        }
        Ok(result)
    }

    fn reshape(&mut self, input: Input, solid: SolidShape, identity: Identity) {
        let mut add = |step, action| self.operations.push(input.operation(step, action));
        let mut entity_id = EntityRef::Id(input.id);
        if identity == Identity::Renewed {
            // A copy has the name, tag, material and attributes, and stands in the same parent.
            add(
                "copy",
                Action::Copy(Shift { entity_ids: vec![entity_id.clone()], delta: [0.0; 3] }),
            );
            add("delete", Action::Delete(Entities { entity_ids: vec![entity_id] }));
            entity_id = EntityRef::Result(input.operation_id("copy"));
        }
        add("reshape", Action::Reshape(Reshape { entity_id: entity_id.clone(), solid }));
        add(
            "result",
            Action::Query(Query { entity_ids: Some(vec![entity_id]), ..Query::default() }),
        );
        self.inputs.push(input);
    }
}
