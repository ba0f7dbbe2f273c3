//! Walls for the stretches of each space's outline that no drawn wall covers.

use std::collections::BTreeSet;

use sketchrig_project::{DesignModel, Metadata};
use smallvec::{SmallVec, smallvec};

use super::{Segment, Wall};
use crate::finding::{Finding, Subject, SubjectKind};
use crate::rooms::{Room, Rooms};
use crate::shape::{HalfPlane, Index, Located, SNAP_MM, Span, TOUCH_MM};
use crate::sizes::LENGTH_MIN_MM;

type Spans = SmallVec<[Span; 2]>;

/// One edge of a room's outline.
#[derive(Debug)]
pub(crate) struct Side {
    pub room: usize,
    /// `south`, or `south_2` for the second edge that faces south.
    pub name: String,
    /// Anticlockwise round the room, as thick as a generated wall, and outside.
    pub path: Segment,
    /// The stretches that no wall stands on.
    pub gaps: Spans,
    open: bool,
    generates: bool,
}

pub(super) fn generate<'a>(
    model: &'a DesignModel,
    rooms: &Rooms<'a>,
    drawn: &Located<Segment>,
    errors: &mut Vec<Finding>,
) -> (Vec<Side>, Vec<Wall<'a>>) {
    let setting = Subject(SubjectKind::Metadata, "wall_thickness");
    let sound = setting.check_size("value", "wall_thickness", model.metadata.wall_thickness);
    let thickness = match sound {
        Ok(()) => model.metadata.wall_thickness,
        Err(_) => Metadata::default().wall_thickness,
    };
    let imports: BTreeSet<_> = model.walls.values().flat_map(|it| &it.source.import_id).collect();
    let mut sides = Vec::with_capacity(4 * rooms.all.len());
    for (number, room) in rooms.all.iter().enumerate() {
        let has_walls = room.space.source.import_id.iter().any(|id| imports.contains(id));
        add_sides(number, room, thickness, sound.is_ok() && !has_walls, &mut sides);
    }
    errors.extend(sound.err().map(|finding| *finding));

    let index = Index::new(sides.iter().map(|side| side.path.bounds()));
    let mut walls = Vec::new();
    for number in 0..sides.len() {
        let near = index.near(sides[number].path.bounds(), TOUCH_MM);
        let (segments, gaps) = sides[number].divide(drawn, near.iter().map(|&other| &sides[other]));
        sides[number].gaps = gaps;
        if !segments.is_empty() {
            walls.push(wall_of(&sides[number], &rooms.all[sides[number].room], segments, model));
        }
    }
    (sides, walls)
}

fn add_sides(number: usize, room: &Room, thickness: f64, generates: bool, sides: &mut Vec<Side>) {
    for edge in &room.edges {
        let name = edge.name().to_string();
        let outside = Span::new(-thickness, 0.0);
        let path = Segment::between(edge.start.into(), edge.end.into(), outside, room.heights);
        sides.push(Side {
            room: number,
            name,
            path,
            gaps: Spans::new(),
            open: edge.open,
            generates,
        });
    }
}

fn wall_of<'a>(
    side: &Side,
    room: &Room<'a>,
    segments: Vec<Segment>,
    model: &DesignModel,
) -> Wall<'a> {
    let mut id = side.id(room);
    while model.walls.contains_key(&id) {
        id.push_str("_generated");
    }
    let side = Some(side.name.clone());
    Wall { id, subject: room.subject(), side, layer: None, segments, cells: Vec::new() }
}

impl Side {
    /// What an opening names as its `host_wall`.
    pub fn id(&self, room: &Room) -> String {
        [room.id, "_", &self.name].concat()
    }

    /// The wall segments that this side is to build, and the stretches that stay open.
    fn divide<'s>(
        &self,
        drawn: &Located<Segment>,
        near: impl Iterator<Item = &'s Side>,
    ) -> (Vec<Segment>, Spans) {
        let (mut segments, mut gaps) = (Vec::new(), Spans::new());
        let mut bare = self.uncovered(drawn);
        for other in near {
            let Some((facing, middle)) = self.facing(other) else { continue };
            for stretch in long_enough(bare.iter().map(|span| span.shared(facing))) {
                if self.open || other.open || !(self.generates || other.generates) {
                    gaps.push(stretch);
                } else if self.generates && (self.room < other.room || !other.generates) {
                    let across = Span::new(middle, middle).widened(self.path.thickness() / 2.0);
                    let heights = self.path.heights.hull(other.path.heights);
                    segments.push(Segment { across, heights, ..self.path.part(stretch) });
                }
            }
            bare = without(&bare, facing);
        }
        if self.open || !self.generates {
            gaps.extend(bare);
        } else {
            segments.extend(bare.iter().map(|&stretch| self.path.part(stretch)));
        }
        segments.sort_by(|a, b| self.path.along(a.start).total_cmp(&self.path.along(b.start)));
        (segments, gaps)
    }

    fn uncovered(&self, drawn: &Located<Segment>) -> Spans {
        let path = &self.path;
        let mut bare = long_enough([path.whole()].into_iter());
        let mut crossing: SmallVec<[&Segment; 4]> = smallvec![];
        for wall in drawn.near(path.bounds(), path.thickness()) {
            let lower = wall.heights.length().min(path.heights.length());
            if wall.heights.shared(path.heights).length() < lower / 2.0 {
                continue;
            }
            match self.covered_by(wall) {
                Some(covered) => bare = without(&bare, covered),
                None => crossing.push(wall),
            }
        }
        // Where drawn walls stop at each other's faces, the end of a side is inside one of them.
        let inside = |wall: &Segment, along: f64| {
            let point = path.point(along, 0.0);
            wall.across.widened(TOUCH_MM).holds(wall.offset(point))
                && wall.whole().widened(wall.thickness()).holds(wall.along(point))
        };
        bare.retain(|span| !crossing.iter().any(|it| inside(it, span.from) && inside(it, span.to)));
        bare
    }

    /// The stretch along which `wall` runs less than a generated wall's thickness away.
    fn covered_by(&self, wall: &Segment) -> Option<Span> {
        let path = &self.path;
        let limit =
            |outward| HalfPlane { through: path.start + outward * path.thickness(), outward };
        let band = [limit(path.left()), limit(-path.left())];
        let close = wall.runs_alongside(path).then(|| wall.outline().clipped_by(band))??;
        Some(path.along_of(&close))
    }

    /// The stretch shared with another room's side, and the offset of the line midway between
    /// them. Rooms drawn up to a wall's thickness apart share the wall that stands in the gap.
    fn facing(&self, other: &Side) -> Option<(Span, f64)> {
        let (path, theirs) = (&self.path, &other.path);
        if other.room == self.room
            || path.direction.dot(&theirs.direction) > -0.9999
            || path.heights.shared(theirs.heights).length() <= TOUCH_MM
        {
            return None;
        }
        let stretch = Span::new(path.along(theirs.end()), path.along(theirs.start));
        let middle = path.point(stretch.shared(path.whole()).middle(), 0.0);
        let gap = -theirs.offset(middle);
        (-TOUCH_MM..=path.thickness() + SNAP_MM).contains(&gap).then_some((stretch, -gap / 2.0))
    }
}

fn without(spans: &Spans, taken: Span) -> Spans {
    long_enough(spans.iter().flat_map(|span| span.without(taken)))
}

fn long_enough(spans: impl Iterator<Item = Span>) -> Spans {
    spans.filter(|span| span.length() >= LENGTH_MIN_MM).collect()
}
