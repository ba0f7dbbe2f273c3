//! Doors, windows and plain openings.

use serde_json::json;

use super::editor::Editor;
use super::request::{MoveFields, OpeningFields};
use super::validate::{not_negative, room_sized};
use crate::error::{Outcome, invalid, required};
use crate::json::overlay;
use crate::outline::{distance, nearest_on_segment};
use crate::{Cause, Kind, Length, OpeningKind, PlanPoint};

impl Editor<'_> {
    pub(super) fn write_opening(&mut self, id: &str, fields: OpeningFields) -> Outcome<()> {
        let old = self.project.model.openings.get(id);
        let kind = required(fields.kind.or(old.map(|it| it.kind)), "type")?;
        let host =
            required(fields.host_wall.as_ref().or(old.map(|it| &it.host_wall)), "host_wall")?;
        let (width, height, sill) = match old {
            Some(old) if old.kind == kind => (old.width, old.height, old.sill_height),
            _ if kind == OpeningKind::Window => (old.map_or(1200.0, |it| it.width), 1200.0, 900.0),
            _ => (old.map_or(900.0, |it| it.width), 2100.0, 0.0),
        };
        let width = room_sized(fields.width.unwrap_or(Length(width)), "width")?;
        let path = self.host_path(host)?;
        let kept = old.filter(|old| old.host_wall == *host).map(|old| old.offset);
        let offset = match (fields.offset, fields.at) {
            (Some(_), Some(_)) => return Err(invalid("at", "give `offset` or `at`, not both")),
            (Some(offset), None) => not_negative(offset, "offset")?,
            (None, Some(at)) => distance_along(&path, [at.x, at.y]) - width / 2.0,
            (None, None) => kept.unwrap_or_else(|| middle_of_longest(&path) - width / 2.0),
        };
        check_fit(host, &path, offset, width)?;
        let patch = json!({
            "type": kind,
            "host_wall": host,
            "offset": offset,
            "width": width,
            "height": room_sized(fields.height.unwrap_or(Length(height)), "height")?,
            "sill_height": not_negative(fields.sill_height.unwrap_or(Length(sill)), "sill_height")?,
            "swing_direction": fields.swing_direction,
            "open_side": fields.open_side,
            "layer": fields.layer,
        });
        let turns =
            fields.open_side.is_some() && fields.open_side != old.and_then(|it| it.open_side);
        let entry = self.entry(Kind::Opening, id);
        if turns {
            // It names the room that the door opened to until now.
            entry.shift_remove("open_to_space");
        }
        overlay(entry, patch);
        Ok(())
    }

    /// Slides it along its host, to the point nearest to the one asked for.
    pub(super) fn move_opening(&mut self, id: &str, fields: &MoveFields) -> Outcome<()> {
        let opening = &self.project.model.openings[id];
        let path = self.host_path(&opening.host_wall)?;
        let [x, y] = point_along(&path, opening.offset + opening.width / 2.0);
        let [dx, dy, _] = fields.delta_from([x, y, 0.0]);
        let offset = distance_along(&path, [x + dx, y + dy]) - opening.width / 2.0;
        check_fit(&opening.host_wall, &path, offset, opening.width)?;
        let sill = opening.sill_height + fields.by.and_then(|by| by.z).unwrap_or(0.0);
        let patch = json!({"offset": offset, "sill_height": not_negative(Length(sill), "by")?});
        overlay(self.entry(Kind::Opening, id), patch);
        Ok(())
    }

    fn host_path(&self, host: &str) -> Outcome<Vec<Segment>> {
        if let Some(wall) = self.project.model.walls.get(host) {
            let plan = |[x, y, _]: [f64; 3]| [x, y];
            return Ok(wall.path.windows(2).map(|ends| (plan(ends[0]), plan(ends[1]))).collect());
        }
        let (_, edge) = self.project.space_side(host).ok_or_else(|| {
            let message =
                format!("`{host}` is neither a wall nor a side such as `<space id>_north`");
            Cause::UnknownId.at("host_wall", message)
        })?;
        Ok(vec![(edge.start, edge.end)])
    }
}

type Segment = (PlanPoint, PlanPoint);

fn check_fit(host: &str, path: &[Segment], offset: f64, width: f64) -> Outcome<()> {
    let length: f64 = path.iter().map(|&(start, end)| distance(start, end)).sum();
    let end = offset + width;
    if offset > -1e-6 && end < length + 1e-6 {
        return Ok(());
    }
    let message = format!(
        "it would span {offset:.0} to {end:.0} mm of `{host}`, which is {length:.0} mm long"
    );
    Err(Cause::DoesNotFit.at("offset", message))
}

/// Each segment, with the distance along the path at which it starts.
fn stations(path: &[Segment]) -> impl Iterator<Item = (f64, Segment)> {
    path.iter().scan(0.0, |reached, &(start, end)| {
        let station = *reached;
        *reached += distance(start, end);
        Some((station, (start, end)))
    })
}

fn distance_along(path: &[Segment], point: PlanPoint) -> f64 {
    let candidates = stations(path).map(|(station, (start, end))| {
        let nearest = nearest_on_segment(point, start, end);
        (distance(point, nearest), station + distance(start, nearest))
    });
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, along)| along)
}

fn point_along(path: &[Segment], along: f64) -> PlanPoint {
    let begun = stations(path).filter(|&(station, (start, end))| station <= along && start != end);
    begun.last().map_or([0.0; 2], |(station, (start, end))| {
        let share = (along - station) / distance(start, end);
        std::array::from_fn(|axis| start[axis] + share * (end[axis] - start[axis]))
    })
}

/// The middle of a whole path may well be a corner.
fn middle_of_longest(path: &[Segment]) -> f64 {
    let spans = stations(path).map(|(station, (start, end))| (distance(start, end), station));
    let longest = spans.reduce(|longest, span| if span.0 > longest.0 { span } else { longest });
    longest.map_or(0.0, |(length, station)| station + length / 2.0)
}
