//! From a design to the objects that show it.

use sketchrig_project::{PlanPoint, Project};

use crate::finding::{Finding, Skipped, locate};
use crate::items::{Assets, Furnishing};
use crate::object::Object;
use crate::openings::{Aperture, DoorSwing};
use crate::rooms::Rooms;
use crate::shape::{Located, Prism, Vec2};
use crate::sizes::keep_valid;
use crate::walls::Walls;
use crate::{floors, items, openings};

/// The objects that a design comes to, and the errors that left anything out.
#[derive(Debug)]
pub struct CompiledDesign<'a> {
    /// Walls, floors, leaves and panes, components, then lights; each group by id.
    pub objects: Vec<Object>,
    /// Each of these has left its subject out.
    pub errors: Vec<Finding>,
    pub(crate) project: &'a Project,
    pub(crate) rooms: Rooms<'a>,
    pub(crate) walls: Walls<'a>,
    pub(crate) apertures: Vec<Aperture<'a>>,
    pub(crate) items: Vec<Furnishing<'a>>,
}

/// Builds all of the design that can be built. The same design always gives the same objects.
pub fn compile(project: &Project, assets: Assets) -> CompiledDesign<'_> {
    let model = &project.model;
    let mut errors = Vec::new();
    let rooms = Rooms::read(&model.spaces, &mut errors);
    let items = items::read(project, assets, &mut errors);
    let mut walls = Walls::read(model, &rooms, &mut errors);
    let apertures = openings::read(model, &rooms, &walls, &items, &mut errors);

    let voids = Located::new(apertures.iter().flat_map(Aperture::voids).collect(), Prism::bounds);
    let mut objects = walls.build(&voids, &mut errors);
    objects.extend(floors::build(&model.metadata, &rooms, &walls, &items, &mut errors));
    objects
        .extend(keep_valid(apertures.iter().filter_map(|it| it.infill().transpose()), &mut errors));
    objects.extend(items.iter().map(|item| item.object(project)));

    locate(&mut errors, project);
    CompiledDesign { objects, errors, project, rooms, walls, apertures, items }
}

impl CompiledDesign<'_> {
    pub fn skipped(&self) -> Vec<Skipped> {
        let skipped = |error: &Finding| Skipped {
            kind: error.subject_kind,
            id: error.subject.clone(),
            reason: error.message.clone(),
        };
        self.errors.iter().map(skipped).collect()
    }

    /// The id and the anticlockwise outline of each space that could be built.
    pub fn room_outlines(&self) -> impl Iterator<Item = (&str, Vec<PlanPoint>)> {
        let corners = |outline: &[Vec2]| outline.iter().map(|&corner| corner.into()).collect();
        self.rooms.all.iter().map(move |room| (room.id, corners(&room.outline)))
    }

    pub fn door_swings(&self) -> impl Iterator<Item = DoorSwing> {
        self.apertures.iter().filter_map(|door| Some(door.hinge?.swing(door.subject.1)))
    }
}
