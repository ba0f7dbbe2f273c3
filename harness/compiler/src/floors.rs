//! A slab under each room.

use sketchrig_project::Metadata;

use crate::finding::{Finding, Subject, SubjectKind};
use crate::items::Furnishing;
use crate::object::{Body, Object, ObjectKind};
use crate::rooms::{Room, Rooms};
use crate::shape::{Degenerate, Located, Prism, SNAP_MM, Solid, Span, TOUCH_MM, slab};
use crate::sizes::keep_valid;
use crate::walls::Walls;

/// A storey drawn straight on top of another still gets this much floor.
const THICKNESS_MIN_MM: f64 = 10.0;

pub(crate) fn build(
    metadata: &Metadata,
    rooms: &Rooms,
    walls: &Walls,
    items: &[Furnishing],
    errors: &mut Vec<Finding>,
) -> Vec<Object> {
    let setting = Subject(SubjectKind::Metadata, "floor_thickness");
    if let Err(finding) = setting.check_size("value", "floor_thickness", metadata.floor_thickness) {
        errors.push(*finding);
        return Vec::new();
    }
    let stairs = items.iter().filter(|item| item.is_stairs()).map(|item| item.prism.clone());
    let stairs = Located::new(stairs.collect(), Prism::bounds);
    let floors = rooms.all.iter().filter_map(|room| {
        let heights = slab_heights(room, rooms, metadata.floor_thickness);
        let bounds = heights.bounds_over(&room.outline);
        let cutters: Vec<&Prism> = walls
            .bodies_in(bounds)
            .chain(stairs.near(bounds, -SNAP_MM).filter(|it| it.heights.from < heights.from))
            .collect();
        floor(room, heights, &cutters)
            .map_err(|Degenerate(reason)| room.subject().not_solid(reason).into())
            .transpose()
    });
    keep_valid(floors, errors)
}

/// Below the room, and no deeper than the ceiling of a room under it.
fn slab_heights(room: &Room, rooms: &Rooms, thickness: f64) -> Span {
    let level = room.heights.from;
    let full = Span::new(level - thickness, level);
    let underside = rooms
        .near(full.bounds_over(&room.outline), -SNAP_MM)
        .filter(|(_, below)| below.heights.to <= level + TOUCH_MM)
        .filter(|(_, below)| below.overlaps_in_plan(room, TOUCH_MM))
        .fold(full.from, |underside, (_, below)| underside.max(below.heights.to));
    Span::new(underside.min(level - THICKNESS_MIN_MM.min(thickness)), level)
}

fn floor(room: &Room, heights: Span, cutters: &[&Prism]) -> Result<Option<Object>, Degenerate> {
    let mesh = if cutters.is_empty() {
        Some(slab(&room.outline, heights)?)
    } else {
        let tiles = room.tiles.all.iter().map(|tile| Prism { outline: tile.clone(), heights });
        Solid::build(&tiles.collect::<Vec<_>>(), cutters)?.map(|solid| solid.mesh)
    };
    Ok(mesh.map(|mesh| Object {
        name: format!("{} floor", room.id),
        ..Object::new(ObjectKind::Floor, room.id, None, Body::Solid(mesh))
    }))
}
