//! Builds objects on the simulator, with no wire, before any bridge sees them.

use sketchrig_compiler::{Assets, CompiledDesign, Object};
use sketchrig_protocol::{Action, EntityId, Operation, Outcome, Query, SpatialDelta};
use sketchrig_workbench::{Model, Workbench};

use crate::ApplyError;
use crate::as_built::AsBuilt;
use crate::survey::PAGE_ROWS;

/// Some objects of a design, built in an empty model.
#[derive(Debug)]
pub struct Rehearsal {
    bench: Workbench,
    outcomes: Vec<Outcome>,
}

impl Rehearsal {
    /// Loads each item's asset. A simple shape stands in for one that the simulator cannot read,
    /// whatever the design allows, as SketchUp may still read it.
    pub fn run<'o>(
        design: &CompiledDesign,
        objects: impl IntoIterator<Item = &'o Object, IntoIter: Clone>,
    ) -> Result<Self, ApplyError> {
        let objects = objects.into_iter();
        let with_fallback = |(mut operation, object): (Operation, &Object)| {
            if let (Action::PlaceComponent(place), Some(definition)) =
                (&mut operation.action, object.definition())
                && place.shape.skp_path.is_some()
            {
                place.shape.procedural_fallback.clone_from(&definition.parts);
            }
            operation
        };
        let operations = design.operations(objects.clone(), Assets::Loadable);
        Self::of(operations.zip(objects).map(with_fallback))
    }

    fn of(operations: impl Iterator<Item = Operation>) -> Result<Self, ApplyError> {
        let mut bench = Workbench::new(Model::new());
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

    /// For each object in the order given: if it is an item that has a simple shape, why.
    pub fn fallback_reasons(&self) -> impl Iterator<Item = Option<&str>> {
        self.outcomes.iter().map(|it| it.placement_info.as_ref()?.fallback_reason.as_deref())
    }

    /// A mark has the measures of an item's simple shape, by which a bridge's fallback is known.
    pub(crate) fn as_built(
        design: &CompiledDesign,
        objects: &[&Object],
    ) -> Result<Vec<AsBuilt>, ApplyError> {
        let mut built = Self::of(design.operations(objects.iter().copied(), Assets::Unloadable))?;
        let ids: Vec<EntityId> = built.entity_ids().collect();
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
                built.bench.execute_operation(&Operation::new("measure", Action::Query(query)));
            rows.extend(answer.map_err(ApplyError::Rehearsal)?.entities.unwrap_or_default());
        }
        Ok(objects.iter().zip(rows).map(|(object, row)| AsBuilt::new(object, row)).collect())
    }
}
