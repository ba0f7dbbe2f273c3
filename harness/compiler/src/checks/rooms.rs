//! Rooms that overlap or are too narrow, and walls that vanish.

use std::collections::BTreeSet;

use sketchrig_project::Edge;

use super::layout::{Layout, SLACK_MM};
use super::rules::CIRCULATION;
use crate::finding::{Code, Finding, Mm, Subject};
use crate::rooms::Room;
use crate::shape::{TOUCH_MM, at_height, left_of};
use crate::walls::Wall;

const OVERLAPS_PER_ROOM_MAX: usize = 8;

pub(super) fn check(layout: &Layout, findings: &mut Vec<Finding>) {
    let design = layout.design;
    for (number, room) in design.rooms.all.iter().enumerate() {
        let later =
            design.rooms.near(room.bounds(), -TOUCH_MM).filter(|&(other, _)| other > number);
        let overlaps = later.filter_map(|(_, other)| overlap(room, other));
        findings.extend(overlaps.take(OVERLAPS_PER_ROOM_MAX));
        findings.extend(narrow(layout, room));
    }
    let failed: BTreeSet<_> =
        design.errors.iter().map(|it| Subject(it.subject_kind, &it.subject)).collect();
    let empty = design.walls.all.iter().filter(|wall| wall.side.is_none() && wall.cells.is_empty());
    findings
        .extend(empty.filter(|wall| !failed.contains(&wall.subject)).map(wall_with_nothing_left));
}

fn overlap(room: &Room, other: &Room) -> Option<Finding> {
    if !room.overlaps_in_plan(other, TOUCH_MM) {
        return None;
    }
    let shared: Vec<_> = other.tiles.all.iter().flat_map(|tile| room.share_of(tile)).collect();
    let area: f64 = shared.iter().map(|piece| piece.area()).sum();
    let problem = format!("overlaps {} by {:.2} m²", other.subject(), area / 1e6);
    let fix = "Move or resize one of them, or give it a footprint that goes round the other.";
    let finding = room.subject().finding(Code::RoomOverlap, problem, fix).covering(area);
    Some(finding.with(other.id).at(at_height(shared.first()?.center(), room.heights.from)))
}

fn narrow(layout: &Layout, room: &Room) -> Option<Finding> {
    let rule = layout.rule(Some(room), CIRCULATION)?;
    // No room is narrower than its area over its diagonal, which spares most the search below.
    if room.area() >= rule.required_mm * room.bounds().diagonal() {
        return None;
    }
    let breadth_from = |edge: &Edge| {
        let inward = left_of(edge.direction().into());
        let depths = room.outline.iter().map(|corner| corner.dot(&inward));
        depths.clone().fold(f64::MIN, f64::max) - depths.fold(f64::MAX, f64::min)
    };
    let width = room.edges.iter().map(breadth_from).fold(f64::MAX, f64::min);
    (width < rule.required_mm - SLACK_MM).then(|| {
        let problem = format!("is {} wide; {rule}", Mm(width));
        let fix = format!("Widen it by {}.", Mm(rule.required_mm - width));
        let finding = room.subject().finding(Code::NarrowPassage, problem, fix);
        finding.measuring(width).under(rule).at(room.spot())
    })
}

fn wall_with_nothing_left(wall: &Wall) -> Finding {
    let problem = "lies wholly within other walls or openings, so nothing of it is built";
    let finding = wall.subject.finding(Code::WallSwallowed, problem, "Move or remove it.");
    let length = wall.segments.iter().map(|segment| segment.length).sum();
    finding.measuring(length).at(wall.segments[0].bounds().center())
}
