//! An entry of the design in a line: what an agent needs to place the next thing.

use serde_json::{Value, json};
use sketchrig_compiler::Finding;
use sketchrig_project::{ItemKind, Kind, Object, Project, Space};

use crate::paging::compact;

/// `None` if there is no such entry.
pub fn row(project: &Project, kind: Kind, id: &str) -> Option<Object> {
    let model = &project.model;
    let row = match kind {
        Kind::Space => space(id, model.spaces.get(id)?),
        Kind::Wall => model.walls.get(id).map(|wall| {
            json!({
                "id": id,
                "path": wall.path,
                "height": wall.height,
                "thickness": wall.thickness,
                "alignment": wall.alignment,
                "import_id": wall.source.import_id,
            })
        })?,
        Kind::Opening => model.openings.get(id).map(|opening| {
            json!({
                "id": id,
                "type": opening.kind,
                "host_wall": opening.host_wall,
                "offset": opening.offset,
                "width": opening.width,
                "height": opening.height,
                "sill_height": opening.sill_height,
                "swing_direction": opening.swing_direction,
                "open_side": opening.open_side,
            })
        })?,
        Kind::Component => item(project, ItemKind::Component, id)?,
        Kind::Light => item(project, ItemKind::Light, id)?,
    };
    Some(compact(row))
}

fn space(id: &str, space: &Space) -> Value {
    let side =
        |edge: &sketchrig_project::Edge| (edge.name().to_string(), json!([edge.start, edge.end]));
    let sides =
        space.footprint.as_ref().map(|_| space.edges().iter().map(side).collect::<Object>());
    json!({
        "id": id,
        "type": space.kind,
        "name": space.name,
        "bounds": space.bounds,
        "area_m2": (space.floor_area_mm2() / 1e4).round() / 100.0,
        "sides": sides,
        "open_sides": space.open_sides,
        "import_id": space.source.import_id,
    })
}

fn item(project: &Project, kind: ItemKind, id: &str) -> Option<Value> {
    Some(match project.item_of(kind, id)? {
        Err(unresolved) => json!({"id": id, "problem": unresolved.reason}),
        Ok(item) => {
            let bounds = item.placement.bounds();
            let [min, max] =
                [bounds.min, bounds.max].map(|it| it.map(|mm| (mm * 10.0).round() / 10.0));
            json!({
                "id": id,
                "component_id": item.entry.id,
                "name": (item.name() != item.entry.name).then(|| item.name()),
                "space_id": item.space_id(),
                "bounds": {"min": min, "max": max},
                "rotation": item.placement.rotation,
            })
        }
    })
}

/// A finding without its place in the file, which an agent that edits through tools does not use.
pub fn finding(finding: &Finding) -> Object {
    let mut row = compact(finding);
    row.retain(|key, _| {
        !["file", "line", "field", "subject_kind", "location"].contains(&key.as_str())
    });
    row
}

pub fn counts(project: &Project) -> Value {
    let model = &project.model;
    json!({
        "spaces": model.spaces.len(),
        "walls": model.walls.len(),
        "openings": model.openings.len(),
        "components": model.components.len(),
        "lighting": model.lighting.len(),
    })
}
