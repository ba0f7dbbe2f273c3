//! Spaces and walls, and moving anything.

use std::collections::BTreeSet;

use serde_json::json;
use sketchrig_protocol::{Bounds, Point};

use super::editor::{Editor, reach};
use super::request::{ItemFields, MoveFields, Op, SpaceFields, WallFields};
use super::validate::{positive, room_sized};
use crate::error::{Outcome, invalid, required};
use crate::json::overlay;
use crate::placement::moved;
use crate::{Alignment, Kind, Length, Space, SpaceType, Spot};

impl Editor<'_> {
    pub(super) fn write_space(&mut self, id: &str, fields: SpaceFields) -> Outcome<()> {
        let old = self.project.model.spaces.get(id);
        let kind = fields.kind.or(old.is_none().then_some(SpaceType::Other));
        let (bounds, footprint) =
            space_shape(old, &fields, self.project.model.metadata.ceiling_height)?;
        let entry = self.entry(Kind::Space, id);
        if footprint.is_none() {
            entry.shift_remove("footprint");
        }
        overlay(
            entry,
            json!({
                "type": kind,
                "name": fields.name,
                "bounds": bounds,
                "center": bounds.center(),
                "footprint": footprint,
                "open_sides": fields.open_sides,
            }),
        );
        Ok(())
    }

    pub(super) fn write_wall(&mut self, id: &str, fields: WallFields) -> Outcome<()> {
        let (old, metadata) = (self.project.model.walls.get(id), &self.project.model.metadata);
        let path = match old {
            Some(_) => fields.path,
            None => Some(required(fields.path, "path")?),
        };
        let old_base = old.and_then(|wall| wall.path.first()).map(|point| point[2]);
        let path = path.map(|path| wall_path(&path, old_base)).transpose()?;
        let height = fields.height.map(|it| room_sized(it, "height")).transpose()?;
        let thickness = fields.thickness.map(|it| positive(it, "thickness")).transpose()?;
        let patch = json!({
            "path": path,
            "height": height.or(old.is_none().then_some(metadata.ceiling_height)),
            "thickness": thickness.or(old.is_none().then_some(metadata.wall_thickness)),
            "alignment": fields.alignment.or(old.is_none().then_some(Alignment::Center)),
            "layer": fields.layer,
        });
        overlay(self.entry(Kind::Wall, id), patch);
        Ok(())
    }

    pub(super) fn shift(&mut self, kind: Kind, id: &str, fields: MoveFields) -> Outcome<()> {
        let ways = [fields.by.is_some(), fields.to.is_some(), fields.place.is_some()];
        let is_item = matches!(kind, Kind::Component | Kind::Light);
        if !is_item && (fields.place.is_some() || fields.rotation.is_some()) {
            return Err(invalid(
                "",
                format!("a {kind} takes `by` or `to`, not `place` or `rotation`"),
            ));
        }
        if !matches!(
            (ways.iter().filter(|&&way| way).count(), fields.rotation),
            (1, _) | (0, Some(_))
        ) {
            return Err(invalid("", "give one of `by`, `to` and `place`"));
        }
        match kind {
            Kind::Space => self.move_space(id, &fields)?,
            Kind::Wall => self.move_wall(id, &fields),
            Kind::Opening => self.move_opening(id, &fields)?,
            Kind::Component | Kind::Light => {
                let MoveFields { by, to: at, place, rotation, .. } = fields;
                if let Some(by) = by {
                    self.translate_item(kind, id, by.at_height(0.0))?;
                }
                if by.is_none() || rotation.is_some() {
                    self.write_item(
                        kind,
                        id,
                        ItemFields { at, place, rotation, ..Default::default() },
                    )?;
                }
            }
        }
        self.record(Op::Move, kind, id)
    }

    fn move_space(&mut self, id: &str, fields: &MoveFields) -> Outcome<()> {
        let Space { bounds, footprint, .. } = &self.project.model.spaces[id];
        let delta = fields.delta_from(bounds.min);
        let bounds = Bounds { min: moved(bounds.min, delta), max: moved(bounds.max, delta) };
        let footprint: Option<Vec<Point>> =
            footprint.as_ref().map(|corners| corners.iter().map(|&it| moved(it, delta)).collect());
        let contents =
            if fields.with_contents == Some(false) { vec![] } else { self.contents_of(id) };
        for (kind, item) in contents {
            self.translate_item(kind, &item, delta)?;
            self.record(Op::Move, kind, &item)?;
        }
        let patch = json!({"bounds": bounds, "center": bounds.center(), "footprint": footprint});
        overlay(self.entry(Kind::Space, id), patch);
        Ok(())
    }

    fn move_wall(&mut self, id: &str, fields: &MoveFields) {
        let path = &self.project.model.walls[id].path;
        let delta = fields.delta_from(path.first().copied().unwrap_or_default());
        let path: Vec<Point> = path.iter().map(|&point| moved(point, delta)).collect();
        overlay(self.entry(Kind::Wall, id), json!({"path": path}));
    }

    /// The components and lights in a space.
    pub(super) fn contents_of(&self, space_id: &str) -> Vec<(Kind, String)> {
        let space = &self.project.model.spaces[space_id];
        let all =
            self.project.items().flatten().map(|it| ((it.kind, it.id.to_owned()), reach(&it)));
        let near: BTreeSet<_> = self.item_index.meeting(space.extent(), all).collect();
        let near = near.into_iter().filter_map(|(kind, id)| self.project.item_of(*kind, id)?.ok());
        let inside = near.filter(|item| item.space_id() == Some(space_id));
        inside.map(|item| (item.kind.into(), item.id.to_owned())).collect()
    }
}

impl MoveFields {
    pub(super) fn delta_from(&self, from: Point) -> Point {
        match (self.by, self.to.map(|to| to.at_height(from[2]))) {
            (Some(by), _) => by.at_height(0.0),
            (_, Some(to)) => std::array::from_fn(|axis| to[axis] - from[axis]),
            _ => [0.0; 3],
        }
    }
}

/// A footprint is stretched along with its bounds, so that resizing never leaves the old one.
fn space_shape(
    old: Option<&Space>,
    fields: &SpaceFields,
    ceiling_height: f64,
) -> Outcome<(Bounds, Option<Vec<Point>>)> {
    let old_floor = old.map_or(0.0, |space| space.bounds.min[2]);
    let first_z = fields.footprint.iter().flatten().find_map(|corner| corner.z);
    let corners: Vec<Point> = match &fields.footprint {
        Some(corners) if matches!(corners.len(), 1 | 2) => {
            return Err(invalid("footprint", "a room has three or more corners"));
        }
        Some(corners) => {
            corners.iter().map(|it| [it.x, it.y, first_z.unwrap_or(old_floor)]).collect()
        }
        None => old.and_then(|space| space.footprint.clone()).unwrap_or_default(),
    };
    let from = Bounds::around(corners.iter().copied()).or(old.map(|space| space.bounds));
    let floor = first_z.unwrap_or(old_floor);
    let unmoved = from.map_or([0.0; 3], |from| [from.min[0], from.min[1], floor]);
    let min = fields.origin.map_or(unmoved, |origin| origin.at_height(floor));
    let side = |asked: Option<Length>, known: Option<f64>, field| {
        room_sized(required(asked.or(known.map(Length)), field)?, field)
    };
    let size = [
        side(fields.width, from.map(|from| from.size()[0]), "width")?,
        side(fields.depth, from.map(|from| from.size()[1]), "depth")?,
        side(fields.height, Some(old.map_or(ceiling_height, |it| it.bounds.size()[2])), "height")?,
    ];
    let bounds = Bounds { min, max: moved(min, size) };
    let Some(from) = from.filter(|_| !corners.is_empty()) else { return Ok((bounds, None)) };
    if from.size()[..2].iter().any(|&side| side <= 0.0) {
        return Err(invalid("footprint", "its corners lie on one line"));
    }
    let stretch = |at: Point, axis: usize| {
        min[axis] + (at[axis] - from.min[axis]) * (size[axis] / from.size()[axis])
    };
    Ok((
        bounds,
        Some(corners.into_iter().map(|at| [stretch(at, 0), stretch(at, 1), min[2]]).collect()),
    ))
}

fn wall_path(path: &[Spot], old_base: Option<f64>) -> Outcome<Vec<Point>> {
    let base = path.iter().find_map(|point| point.z).or(old_base).unwrap_or(0.0);
    let points: Vec<Point> = path.iter().map(|point| point.at_height(base)).collect();
    let extent = Bounds::around(points.iter().copied()).filter(|_| points.len() > 1);
    let extent = extent.ok_or_else(|| invalid("path", "a wall has two or more points"))?;
    room_sized(Length(extent.diagonal()), "path")?;
    Ok(points)
}
