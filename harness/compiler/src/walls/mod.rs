//! Walls: those that are drawn, and those generated around spaces.

mod generated;
mod joints;
mod segment;
mod wall;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use sketchrig_project::DesignModel;
use sketchrig_protocol::Bounds;

pub(crate) use generated::Side;
pub(crate) use joints::{Run, corner_filler, join};
pub(crate) use segment::Segment;
pub(crate) use wall::Wall;

use crate::finding::Finding;
use crate::object::{Body, Object};
use crate::rooms::Rooms;
use crate::shape::{Degenerate, Located, Prism, SNAP_MM, Solid};
use crate::sizes::keep_valid;

#[derive(Debug)]
pub(crate) struct Walls<'a> {
    /// In order of precedence: where two overlap, the first keeps the volume.
    pub all: Vec<Wall<'a>>,
    pub sides: Vec<Side>,
    /// Every wall's body, joined but not yet cut, with the wall's number.
    bodies: Located<(usize, Prism)>,
    /// Made on first use, as only openings need it.
    segments: OnceLock<Located<Segment>>,
    drawn_by_id: BTreeMap<&'a str, usize>,
}

impl<'a> Walls<'a> {
    pub fn read(model: &'a DesignModel, rooms: &Rooms<'a>, errors: &mut Vec<Finding>) -> Self {
        let mut all = keep_valid(model.walls.iter().map(|(id, wall)| Wall::read(id, wall)), errors);
        all.sort_by(|one, other| other.rank().partial_cmp(&one.rank()).expect("sizes are finite"));
        let drawn_by_id = all.iter().enumerate().map(|(at, wall)| (wall.subject.1, at)).collect();

        let (sides, generated) = generated::generate(model, rooms, &segments_of(&all), errors);
        all.extend(generated);
        let run = |wall| Run { segments: Wall::segments(wall), generated: wall.side.is_some() };
        let joined = join(&all.iter().map(run).collect::<Vec<_>>()).into_iter().enumerate();
        let bodies = joined.flat_map(|(wall, body)| body.into_iter().map(move |it| (wall, it)));
        Self {
            bodies: Located::new(bodies.collect(), |(_, prism)| prism.bounds()),
            segments: OnceLock::new(),
            all,
            sides,
            drawn_by_id,
        }
    }

    pub fn drawn(&self, id: &str) -> Option<&Wall<'a>> {
        self.drawn_by_id.get(id).map(|&number| &self.all[number])
    }

    pub fn segments_near(&self, bounds: Bounds, margin: f64) -> impl Iterator<Item = &Segment> {
        self.segments.get_or_init(|| segments_of(&self.all)).near(bounds, margin)
    }

    /// The bodies that reach into `bounds`, as they are before anything cuts them.
    pub fn bodies_in(&self, bounds: Bounds) -> impl Iterator<Item = &Prism> {
        self.bodies.near(bounds, -SNAP_MM).map(|(_, prism)| prism)
    }

    /// Cuts `voids`, and the walls that come before it, out of each wall.
    pub fn build(&mut self, voids: &Located<Prism>, errors: &mut Vec<Finding>) -> Vec<Object> {
        let mut objects = Vec::with_capacity(self.all.len());
        for own in self.bodies.all.chunk_by(|one, other| one.0 == other.0) {
            let wall = &mut self.all[own[0].0];
            match cut(own, &self.bodies, voids) {
                Ok(Some(Solid { mesh, cells })) => {
                    wall.cells = cells;
                    objects.push(wall.object(Body::Solid(mesh)));
                }
                Ok(None) => {}
                Err(Degenerate(reason)) => errors.push(wall.subject.not_solid(reason)),
            }
        }
        objects.sort_unstable_by(|one, other| one.id.cmp(&other.id));
        objects
    }
}

fn cut(
    own: &[(usize, Prism)],
    bodies: &Located<(usize, Prism)>,
    voids: &Located<Prism>,
) -> Result<Option<Solid>, Degenerate> {
    let mut cutters: Vec<&Prism> = Vec::new();
    for (wall, body) in own {
        let earlier = bodies.near(body.bounds(), -SNAP_MM).filter(|(other, _)| other < wall);
        let near = earlier.map(|(_, prism)| prism).chain(voids.near(body.bounds(), -SNAP_MM));
        cutters.extend(near.filter(|cutter| cutter.overlap(body) > SNAP_MM));
    }
    let own: Vec<Prism> = own.iter().map(|(_, prism)| prism.clone()).collect();
    Solid::build(&own, &cutters)
}

fn segments_of(walls: &[Wall]) -> Located<Segment> {
    Located::new(walls.iter().flat_map(Wall::segments).copied().collect(), Segment::bounds)
}
