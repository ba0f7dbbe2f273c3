//! Builds objects on the simulator, with no wire, before any bridge sees them.

use sketchrig_compiler::{Assets, CompiledDesign, Object};
use sketchrig_protocol::{Action, EntityId, Operation, Outcome, Query, SpatialDelta};
use sketchrig_workbench::{Model, Workbench};

use crate::ApplyError;
use crate::as_built::AsBuilt;
use crate::survey::PAGE_ROWS;

/// Some objects of a design, built in an empty model. A simple shape stands in for each asset.
#[derive(Debug)]
pub struct Rehearsal {
    bench: Workbench,
    outcomes: Vec<Outcome>,
}

impl Rehearsal {
    pub fn run<'o>(
        design: &CompiledDesign,
        objects: impl IntoIterator<Item = &'o Object>,
    ) -> Result<Self, ApplyError> {
        let mut bench = Workbench::new(Model::new());
        let operations = design.operations(objects, Assets::Unloadable);
        let outcomes =
            bench.execute_trace("Rehearsal", operations).map_err(ApplyError::Rehearsal)?;
        Ok(Self { bench, outcomes })
    }

    pub fn model(&self) -> &Model {
        &self.bench.model
    }

    /// The entity of each object, in the order given.
    pub fn entity_ids(&self) -> impl Iterator<Item = EntityId> {
        self.outcomes.iter().flat_map(|outcome| outcome.entity_ids.iter().copied())
    }

    /// The bounds and volume of each object, in the order given.
    pub fn deltas(&self) -> impl Iterator<Item = SpatialDelta> {
        self.outcomes.iter().map(|outcome| outcome.spatial_delta)
    }

    /// `objects` are those that were rehearsed.
    pub(crate) fn as_built(mut self, objects: &[&Object]) -> Result<Vec<AsBuilt>, ApplyError> {
        let ids: Vec<EntityId> = self.entity_ids().collect();
        let mut rows = Vec::with_capacity(ids.len());
        for page in ids.chunks(PAGE_ROWS) {
            let entity_ids = Some(page.iter().map(|&id| id.into()).collect());
            let query = Query {
                entity_ids,
                measure: true,
                inventory: true,
                limit: PAGE_ROWS,
                ..Query::default()
            };
            let answer =
                self.bench.execute_operation(&Operation::new("measure", Action::Query(query)));
            rows.extend(answer.map_err(ApplyError::Rehearsal)?.entities.unwrap_or_default());
        }
        Ok(objects.iter().zip(rows).map(|(object, row)| AsBuilt::new(object, row)).collect())
    }
}
