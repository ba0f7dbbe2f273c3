//! Checks, from the bridge's own answers, that a run did what was rehearsed.

use std::collections::HashSet;

use serde::Serialize;
use sketchrig_protocol::SpatialDelta;

use crate::changes::Changes;
use crate::survey::Marked;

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
    /// `sent` was to change what stood `before`; `remaining` is what a further run would change
    /// of what stands `after`.
    pub(crate) fn of(
        sent: &Changes,
        before: &[Marked],
        remaining: &Changes,
        after: &[Marked],
    ) -> Self {
        let created: HashSet<&str> =
            sent.create.iter().map(|it| it.operation_id.as_str()).collect();
        let new =
            remaining.keep.iter().filter(|(it, _)| created.contains(it.operation_id.as_str()));
        let mismatches = new
            .filter(|(_, entity)| !entity.built.iter().any(|built| built.agrees_with(&entity.row)))
            .map(|(object, entity)| Mismatch {
                subject: object.subject(),
                rehearsed: entity.built.as_ref().map(|built| built.delta()),
                observed: entity.delta(),
            });
        let id = |entity: &Marked| entity.row.entity_id;
        let mut wanted: HashSet<_> = before.iter().map(id).collect();
        wanted.extend(remaining.keep.iter().map(|(_, entity)| id(entity)));
        sent.delete.iter().for_each(|entity| _ = wanted.remove(&id(entity)));
        let stale = after.iter().filter(|entity| !wanted.contains(&id(entity)));
        Self {
            leftovers: stale.map(|entity| entity.subject.clone()).collect(),
            missing: remaining.create.iter().map(|object| object.subject()).collect(),
            mismatches: mismatches.collect(),
        }
    }

    /// After everything was cleaned, the project's objects must be all that there is.
    pub(crate) fn expect_only(&mut self, ours: usize, total: usize) {
        if total > ours {
            self.leftovers.push(format!("what is not the project's ({} in all)", total - ours));
        }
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
