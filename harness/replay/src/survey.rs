//! What of a project stands in a bridge's model.

use std::collections::BTreeSet;

use sketchrig_compiler::{MARK_FINGERPRINT, MARK_SUBJECT};
use sketchrig_protocol::{Action, Backend, Blocker, BlockerKind, Client, ClientError, EntityRow};
use sketchrig_protocol::{
    MARK_DICTIONARY, Operation, OperationResult, Query, SceneQuery, SpatialDelta,
};

use crate::seal::{MARK_SEAL, Seal};

/// A reply of this many rows is a few megabytes, and holds up SketchUp only briefly.
pub(crate) const PAGE_ROWS: usize = 5000;

#[derive(Debug)]
pub(crate) struct Survey {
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
    pub seal: Option<Seal>,
    /// How someone has changed it since it was built.
    pub edit: Option<&'static str>,
}

impl Survey {
    pub async fn take(client: &Client, project: &str) -> Result<Self, ClientError> {
        let first = page(client, project, 0).await?;
        let (total, revision) = (first.outcome.total.unwrap_or_default(), first.model_revision);
        let mut rows = first.outcome.entities.unwrap_or_default();
        for offset in (PAGE_ROWS..total).step_by(PAGE_ROWS) {
            let next = page(client, project, offset).await?;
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
        Ok(Self { backend, model_id, revision, marked: marked.collect() })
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
    offset: usize,
) -> Result<OperationResult, ClientError> {
    let query = Query {
        // A designer may have grouped our objects with their own.
        recursive: true,
        project: Some(project.to_owned()),
        measure: true,
        limit: PAGE_ROWS,
        offset,
        ..Query::default()
    };
    client.execute_operation(&Operation::new("survey", Action::Query(query))).await
}

impl From<EntityRow> for Marked {
    fn from(mut row: EntityRow) -> Self {
        let mark = row.attributes.remove(MARK_DICTIONARY).unwrap_or_default();
        let text = |key: &str| mark.get(key).and_then(|value| value.as_str());
        let seal = text(MARK_SEAL).and_then(Seal::read);
        let edit = match (&seal, text(MARK_SEAL)) {
            (Some(seal), _) => seal.breach(&row),
            (None, Some(_)) => Some("given a mark that cannot be read"),
            (None, None) => None,
        };
        let owned = |key| text(key).unwrap_or_default().to_owned();
        Self { subject: owned(MARK_SUBJECT), fingerprint: owned(MARK_FINGERPRINT), seal, edit, row }
    }
}

impl Marked {
    pub fn holds_asset(&self) -> bool {
        self.seal.iter().any(|seal| seal.holds_asset(&self.row))
    }

    pub fn delta(&self) -> SpatialDelta {
        let volume_mm3 = self.row.measures.as_ref().map_or(0.0, |measures| measures.volume_mm3);
        SpatialDelta { bounding_box: self.row.bounding_box, volume_mm3 }
    }
}
