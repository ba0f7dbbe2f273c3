use sketchrig_compiler::{CompiledDesign, Object};
use sketchrig_project::Project;
use sketchrig_protocol::Bounds;

use super::rooms::Room;
use super::storey::Storey;

/// What is on one storey.
pub(super) struct Plan<'a> {
    pub project: &'a Project,
    pub design: &'a CompiledDesign<'a>,
    pub storey: Storey,
    pub objects: Vec<(&'a Object, Bounds)>,
    pub rooms: Vec<Room<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(project: &'a Project, design: &'a CompiledDesign<'a>, storey: Storey) -> Self {
        let placed = design.objects.iter().map(|object| (object, object.bounds()));
        let objects = placed.filter(|(object, bounds)| storey.shows(object.kind, bounds)).collect();
        Self { project, design, storey, objects, rooms: Room::all(project, design, storey) }
    }
}
