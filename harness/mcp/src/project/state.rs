use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use sketchrig_project::{Cause, Kind, Object, Project, ProjectError, SyncState};

use super::rows;
use crate::paging::{RowsAsked, compact};
use crate::{Call, Effect, Failure, Reply, Spec};

pub const STATE: Spec = Spec::new(
    "get_project_state",
    "Read the project",
    Effect::Reads,
    "Reads a project: its spaces, walls, openings, components and lights with their real bounds in \
     mm, its imports and quality flags, and whether the scene is in sync. Needs no bridge.",
);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    /// Default: all. [] gives only the summary.
    include: Option<Vec<Section>>,
    /// Only this space, its items and the openings in its own sides.
    space_id: Option<String>,
    /// Only these entries.
    ids: Option<BTreeSet<String>>,
    /// Entries in all. Default 100.
    #[schemars(range(min = 1, max = 500))]
    limit: Option<usize>,
    offset: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Section {
    QualityFlags,
    Imports,
    Spaces,
    Walls,
    Openings,
    Components,
    #[serde(alias = "lights")]
    Lighting,
}

/// An entry that has not been turned into a row yet, as it may not be on the page.
enum Listed<'a> {
    Flag(&'a Value),
    Import(&'a str, &'a Value),
    Entry(Kind, &'a str),
}

pub async fn state(call: Call, arguments: Arguments) -> Result<Reply, Failure> {
    let server = call.server().clone();
    call.in_project(move |project| {
        if let Some(id) =
            arguments.space_id.as_ref().filter(|id| !project.model.spaces.contains_key(*id))
        {
            let (field, message) = ("space_id".to_owned(), format!("there is no space `{id}`"));
            return Err(ProjectError::Refused { cause: Cause::UnknownId, field, message }.into());
        }
        let listed =
            entries(&project).filter(|(section, entry)| arguments.wants(&project, *section, entry));
        let window = RowsAsked::new(arguments.limit.unwrap_or(100), arguments.offset)?;
        let (shown, page) = window.page(&listed.collect::<Vec<_>>(), |(_, entry)| match *entry {
            Listed::Flag(flag) => ("quality_flags", flag.clone()),
            Listed::Import(id, session) => ("imports", import(id, session).into()),
            Listed::Entry(kind, id) => (kind.collection(), rows::row(&project, kind, id).into()),
        });
        let mut state = summary(&project, &server.sync_state(&project));
        for (key, row) in shown {
            if let Value::Array(rows) = state.entry(key).or_insert(json!([])) {
                rows.push(row);
            }
        }
        state.insert("page".into(), json!(page));
        Ok(Reply::json(state))
    })
    .await
}

pub fn summary(project: &Project, sync: &SyncState) -> Object {
    let (model, mut counts) = (&project.model, rows::counts(project));
    counts["imports"] = model.import_sessions.len().into();
    counts["quality_flags"] = model.quality_flags.len().into();
    compact(json!({
        "project_path": project.dir().to_string_lossy(),
        "project_name": model.project_name,
        "style": model.metadata.style.as_ref().filter(|style| !style.is_empty()),
        "ceiling_height": model.metadata.ceiling_height,
        "wall_thickness": model.metadata.wall_thickness,
        "sync": sync,
        "counts": counts,
    }))
}

fn entries(project: &Project) -> impl Iterator<Item = (Section, Listed<'_>)> {
    fn of<'a, T>(
        section: Section,
        kind: Kind,
        entries: &'a BTreeMap<String, T>,
    ) -> impl Iterator<Item = (Section, Listed<'a>)> {
        entries.keys().map(move |id| (section, Listed::Entry(kind, id)))
    }
    let model = &project.model;
    let flags = model.quality_flags.iter().map(|flag| (Section::QualityFlags, Listed::Flag(flag)));
    flags
        .chain(
            model.import_sessions.iter().map(|(id, it)| (Section::Imports, Listed::Import(id, it))),
        )
        .chain(of(Section::Spaces, Kind::Space, &model.spaces))
        .chain(of(Section::Walls, Kind::Wall, &model.walls))
        .chain(of(Section::Openings, Kind::Opening, &model.openings))
        .chain(of(Section::Components, Kind::Component, &model.components))
        .chain(of(Section::Lighting, Kind::Light, &model.lighting))
}

impl Arguments {
    fn wants(&self, project: &Project, section: Section, entry: &Listed<'_>) -> bool {
        let id = match entry {
            Listed::Flag(_) => None,
            Listed::Import(id, _) | Listed::Entry(_, id) => Some(*id),
        };
        self.include.as_ref().is_none_or(|sections| sections.contains(&section))
            && self.ids.as_ref().is_none_or(|ids| id.is_some_and(|id| ids.contains(id)))
            && self.space_id.as_deref().is_none_or(|space| space_of(project, entry) == Some(space))
    }
}

fn space_of<'a>(project: &'a Project, entry: &Listed<'a>) -> Option<&'a str> {
    match *entry {
        Listed::Entry(Kind::Space, id) => Some(id),
        Listed::Entry(Kind::Opening, id) => {
            Some(project.space_side(&project.model.openings[id].host_wall)?.0)
        }
        Listed::Entry(Kind::Component | Kind::Light, id) => project.item(id)?.ok()?.space_id(),
        _ => None,
    }
}

fn import(id: &str, session: &Value) -> Object {
    let keys = ["source_file", "source_type", "status", "scale", "quality_flags", "manifest_path"];
    let fields =
        keys.into_iter().filter_map(|key| Some((key.to_owned(), session.get(key)?.clone())));
    std::iter::once(("id".to_owned(), id.into())).chain(fields).collect()
}
