//! A snapshot of a bridge's model.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use sketchrig_apply::{mark_text, unapplied_count};
use sketchrig_compiler::{Assets, MARK_SUBJECT, compile};
use sketchrig_model::parse_color;
use sketchrig_project::Project;
use sketchrig_protocol::MARK_PROJECT;
use sketchrig_protocol::{Action, Body, ClientError, EntityId, EntityRow, GeometryQuery, Query};
use sketchrig_visible::VisibleModel;

use super::{Label, Ownership, Snapshot};
use crate::Result;
use crate::subject::BridgeModel;
use crate::wording::counted;

const PAGE_ROWS: usize = 5000;
const LOOSE_ID: &str = "loose_faces";

impl Snapshot {
    /// A model too large to send still has its pictures, so a refusal only leaves the geometry out.
    pub async fn of_bridge(remote: &BridgeModel<'_>, project: Option<&Project>) -> Result<Self> {
        match read(remote, project).await {
            Err(ClientError::Refused(error)) if error.blocker().is_none() => {
                let left_out =
                    vec![format!("The geometry is left out, as the bridge said: {error}")];
                Ok(Self { has_only_pictures: true, left_out, ..Self::default() })
            }
            outcome => Ok(outcome?),
        }
    }
}

impl Ownership {
    /// Reads no geometry, so loose faces do not count.
    pub async fn ask(remote: &BridgeModel<'_>, project: &Project) -> Result<Self, ClientError> {
        let rows = rows(remote).await?;
        Ok(Self::of(project, &rows, !rows.is_empty()))
    }

    fn of(project: &Project, rows: &[EntityRow], has_content: bool) -> Self {
        let id = project.id();
        let built = rows.iter().filter(|row| mark_text(row, MARK_SUBJECT).is_some());
        let (own, others): (Vec<_>, Vec<_>) =
            built.partition(|row| mark_text(row, MARK_PROJECT) == Some(&id));
        // What is drawn by hand beside an empty design is all that the project has.
        let has_design = || !compile(project, Assets::Loadable).objects.is_empty();
        Self {
            other_projects_objects: others.len(),
            lacks_project: own.is_empty() && (!others.is_empty() || has_content && has_design()),
            is_unknown: false,
        }
    }
}

async fn read(
    remote: &BridgeModel<'_>,
    project: Option<&Project>,
) -> Result<Snapshot, ClientError> {
    let rows = rows(remote).await?;
    let marked = rows.iter().filter(|row| mark_text(row, MARK_SUBJECT).is_some());
    let stand_ins = sketchrig_apply::stand_ins(remote.client, marked.cloned()).await?;
    let everything = Action::Geometry(GeometryQuery { entity_ids: None });
    let mut bodies = remote.ask(everything).await?.bodies.unwrap_or_default();

    let project_id = project.map(Project::id);
    let mut owners = Owners::of(&rows, project_id.as_deref(), &stand_ins);
    bodies.iter_mut().for_each(|body| body.name = owners.take(body).to_owned());
    let mut snapshot = Snapshot::new(owners.labels, visible_model(&bodies));
    let hidden: BTreeSet<_> = bodies.iter().filter(|it| it.hidden).map(|it| &it.name).collect();
    snapshot.left_out.extend(hidden.iter().map(|id| format!("{id} is hidden, or part of it is")));
    if let Some(project) = project {
        snapshot.warnings.extend(unapplied(project, &rows));
        snapshot.ownership = Ownership::of(project, &rows, !bodies.is_empty());
    }
    Ok(snapshot)
}

async fn rows(remote: &BridgeModel<'_>) -> Result<Vec<EntityRow>, ClientError> {
    let mut rows = Vec::new();
    loop {
        let offset = rows.len();
        let query = Query { recursive: true, limit: PAGE_ROWS, offset, ..Query::default() };
        let page = remote.ask(Action::Query(query)).await?;
        rows.extend(page.entities.unwrap_or_default());
        if rows.len() == offset || rows.len() >= page.total.unwrap_or_default() {
            return Ok(rows);
        }
    }
}

/// The object that each body is part of: the nearest entity with the project's mark, as a designer
/// may have grouped ours with theirs, else the top-level one.
struct Owners {
    labels: Vec<Label>,
    /// By top-level entity and own. One inside a shared definition occurs several times.
    places: HashMap<[Option<EntityId>; 2], VecDeque<usize>>,
}

impl Owners {
    fn of(rows: &[EntityRow], project: Option<&str>, stand_ins: &BTreeSet<EntityId>) -> Self {
        let (id, name, layer) = (LOOSE_ID.to_owned(), "Loose faces".to_owned(), String::new());
        let mut labels = vec![Label { id, name, layer, fallback_shape: false }];
        let (mut places, mut taken) = (HashMap::<_, VecDeque<_>>::new(), HashSet::new());
        let (mut root, mut path) = (None, Vec::new());
        for row in rows {
            path.truncate(row.depth);
            root = if row.depth == 0 { Some(row.entity_id) } else { root };
            let is_ours = project.is_none() || mark_text(row, MARK_PROJECT) == project;
            let subject = mark_text(row, MARK_SUBJECT).filter(|_| is_ours);
            let owner = path.last().copied().filter(|_| subject.is_none()).unwrap_or_else(|| {
                // A copy made by hand carries its original's mark.
                let id = subject.filter(|subject| taken.insert(*subject)).map(str::to_owned);
                labels.push(Label {
                    id: id.unwrap_or_else(|| format!("entity:{}", row.persistent_id)),
                    name: row.name.clone(),
                    layer: row.layer.clone(),
                    fallback_shape: stand_ins.contains(&row.entity_id),
                });
                labels.len() - 1
            });
            path.push(owner);
            places.entry([root, Some(row.entity_id)]).or_default().push_back(owner);
        }
        Self { labels, places }
    }

    fn take(&mut self, body: &Body) -> &str {
        let owner =
            self.places.get_mut(&[body.root_id, body.entity_id]).and_then(VecDeque::pop_front);
        &self.labels[owner.unwrap_or(0)].id
    }
}

/// A picture of a model that is behind its design must not pass for a picture of the design.
fn unapplied(project: &Project, rows: &[EntityRow]) -> Option<String> {
    let id = project.id();
    let ours = rows.iter().filter(|row| mark_text(row, MARK_PROJECT) == Some(&id));
    let built = ours.filter(|row| mark_text(row, MARK_SUBJECT).is_some());
    let differing =
        |assets| unapplied_count(&compile(project, assets).objects, built.clone().cloned());
    // The last run may or may not have been allowed to load assets.
    let count = Some(differing(Assets::Loadable)).filter(|&count| count > 0)?;
    let count = Some(count.min(differing(Assets::Unloadable))).filter(|&count| count > 0)?;
    Some(format!(
        "The design has changes to {} that are not applied yet.",
        counted(count, "object")
    ))
}

fn visible_model(bodies: &[Body]) -> VisibleModel {
    let mut visible = VisibleModel::default();
    for body in bodies.iter().filter(|body| !body.hidden) {
        visible.add_mesh(&body.name, &body.mesh, |material| {
            body.colors.get(material?).copied().or_else(|| parse_color(material?))
        });
    }
    visible
}
