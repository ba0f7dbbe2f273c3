//! Checks, from the bridge's own answers, that a run did what was rehearsed.

use std::collections::HashSet;

use serde::Serialize;
use sketchrig_compiler::Object;
use sketchrig_protocol::{Action, Client, ClientError, Operation, SceneQuery, SpatialDelta};

use crate::changes::Changes;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Audit {
    /// What should have gone and is still there.
    pub leftovers: Vec<String>,
    /// What should have been built and is not there.
    pub missing: Vec<String>,
    pub mismatches: Vec<Mismatch>,
}

/// An object whose bounds or volume differ from the rehearsal's.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mismatch {
    pub subject: String,
    pub rehearsed: Option<SpatialDelta>,
    pub observed: SpatialDelta,
}

impl Audit {
    /// `remaining` is what a further run would change, which should be nothing.
    pub(crate) fn of(created: &[&Object], remaining: &Changes) -> Self {
        let created: HashSet<&str> = created.iter().map(|it| it.operation_id.as_str()).collect();
        let new =
            remaining.keep.iter().filter(|(it, _)| created.contains(it.operation_id.as_str()));
        let mismatches = new
            .filter(|(_, entity)| !entity.seal.iter().any(|seal| seal.agrees_with(&entity.row)))
            .map(|(object, entity)| Mismatch {
                subject: object.subject(),
                rehearsed: entity.seal.as_ref().map(|seal| seal.delta()),
                observed: entity.delta(),
            });
        let stale = remaining.delete.iter().chain(&remaining.conflicts);
        Self {
            leftovers: stale.map(|entity| entity.subject.clone()).collect(),
            missing: remaining.create.iter().map(|object| object.subject()).collect(),
            mismatches: mismatches.collect(),
        }
    }

    /// After everything was cleaned, the project's `count` objects must be all that there is.
    pub(crate) async fn expect_only(
        &mut self,
        count: usize,
        client: &Client,
    ) -> Result<(), ClientError> {
        let question = Operation::new("audit", Action::SceneInfo(SceneQuery {}));
        let answer = client.execute_operation(&question).await?.outcome.scene_info;
        let counts = answer.map(|info| info.entity_counts).unwrap_or_default();
        let total = counts.groups + counts.components + counts.faces + counts.edges;
        if total > count {
            self.leftovers.push(format!("{} entities that are not the project's", total - count));
        }
        Ok(())
    }

    pub fn is_clean(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn faults(&self) -> impl Iterator<Item = String> {
        let leftovers = self.leftovers.iter().map(|subject| format!("{subject} is left over"));
        let missing = self.missing.iter().map(|subject| format!("{subject} is missing"));
        let differing =
            self.mismatches.iter().map(|it| format!("{} differs from the rehearsal", it.subject));
        leftovers.chain(missing).chain(differing)
    }
}
