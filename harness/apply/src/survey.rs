//! What of a project stands in a bridge's model.

use std::collections::BTreeSet;

use sketchrig_compiler::{MARK_FINGERPRINT, MARK_SUBJECT};
use sketchrig_protocol::{Action, Backend, Blocker, BlockerKind, Client, ClientError, EntityRow};
use sketchrig_protocol::{Operation, OperationResult, Query, SceneQuery, SpatialDelta};

use crate::as_built::{AsBuilt, MARK_AS_BUILT};
use crate::hand_edit::{self, HandEdit, mark_text};

/// A reply of this many rows is a few megabytes, and holds up SketchUp only briefly.
pub(crate) const PAGE_ROWS: usize = 5000;

#[derive(Debug)]
pub(crate) struct Survey {
    pub project_id: String,
    pub backend: Backend,
    pub model_id: String,
    pub revision: u64,
    /// Parents come before what they contain.
    pub marked: Vec<Marked>,
}

/// An entity that carries the project's mark.
#[derive(Debug)]
pub(crate) struct Marked {
    pub row: EntityRow,
    pub subject: String,
    pub fingerprint: String,
    pub built: Option<AsBuilt>,
    /// How someone has changed it since it was built.
    pub edits: Vec<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    Measures,
    /// Measures too. It is slower, and needed before anything is deleted.
    Inventories,
}

impl Survey {
    pub async fn take(
        client: &Client,
        project_id: String,
        reading: Reading,
    ) -> Result<Self, ClientError> {
        let first = page(client, &project_id, reading, 0).await?;
        let (total, revision) = (first.outcome.total.unwrap_or_default(), first.model_revision);
        let mut rows = first.outcome.entities.unwrap_or_default();
        for offset in (PAGE_ROWS..total).step_by(PAGE_ROWS) {
            let next = page(client, &project_id, reading, offset).await?;
            if (next.model_revision, &next.model_id) != (revision, &first.model_id) {
                let message = "the model changed while it was being read";
                return Err(Blocker::new(BlockerKind::ModelChanged, message).into());
            }
            rows.extend(next.outcome.entities.unwrap_or_default());
        }
        // Inside a definition that is placed twice, one entity is listed twice.
        let mut seen = BTreeSet::new();
        let marked = rows.into_iter().filter(|row| seen.insert(row.entity_id)).map(Marked::from);
        let (backend, model_id) = (first.backend, first.model_id);
        Ok(Self { project_id, backend, model_id, revision, marked: marked.collect() })
    }
}

/// How many entities, of anyone's, stand at the model's top level.
pub(crate) async fn top_level_count(client: &Client) -> Result<usize, ClientError> {
    let question = Operation::new("count", Action::SceneInfo(SceneQuery {}));
    let answer = client.execute_operation(&question).await?.outcome.scene_info;
    let counts = answer.map(|info| info.entity_counts).unwrap_or_default();
    Ok(counts.groups + counts.components + counts.faces + counts.edges)
}

async fn page(
    client: &Client,
    project: &str,
    reading: Reading,
    offset: usize,
) -> Result<OperationResult, ClientError> {
    let query = Query {
        // A designer may have grouped our objects with their own.
        recursive: true,
        project: Some(project.to_owned()),
        measure: true,
        inventory: reading == Reading::Inventories,
        limit: PAGE_ROWS,
        offset,
        ..Query::default()
    };
    match client.execute_operation(&Operation::new("survey", Action::Query(query))).await {
        Err(ClientError::Refused(error))
            if error.data.get("field") == Some(&"inventory".into()) =>
        {
            let message = "this bridge is too old to say what was added by hand, so nothing ran";
            Err(Blocker::new(BlockerKind::Unsupported, message).into())
        }
        answer => answer,
    }
}

impl From<EntityRow> for Marked {
    fn from(row: EntityRow) -> Self {
        let built = mark_text(&row, MARK_AS_BUILT).and_then(AsBuilt::read);
        let edits = hand_edit::edits(&row, built.as_ref());
        let owned = |key| mark_text(&row, key).unwrap_or_default().to_owned();
        let (subject, fingerprint) = (owned(MARK_SUBJECT), owned(MARK_FINGERPRINT));
        Self { row, subject, fingerprint, built, edits }
    }
}

impl Marked {
    pub fn holds_asset(&self) -> bool {
        self.built.iter().any(|built| built.holds_asset(&self.row))
    }

    /// `None` if there are no `changes`.
    pub fn hand_edit(&self, changes: &[&str]) -> Option<HandEdit> {
        let (subject, entity_id) = (self.subject.clone(), self.row.entity_id);
        (!changes.is_empty()).then(|| HandEdit { subject, entity_id, change: changes.join(", ") })
    }

    pub fn delta(&self) -> SpatialDelta {
        let volume_mm3 = self.row.measures.as_ref().map_or(0.0, |measures| measures.volume_mm3);
        SpatialDelta { bounding_box: self.row.bounding_box, volume_mm3 }
    }
}
