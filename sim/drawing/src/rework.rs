//! Makes a boolean's result out of its target's own contents. Only the features near the tool are
//! read and replaced, so that one more hole does not cost as much as all the others.

use nalgebra::Matrix4;
use sketchrig_geometry::{Plane, bounds};
use sketchrig_model::{Definition, DefinitionKind, Entity, Face, Finishes, Id, Kind, Loop, Model};
use sketchrig_solids::{boolean_of_part, faces_in_plane, reach_of};
use sketchrig_types::{BooleanKind, Bounds, Mesh, MeshFace};

use crate::boolean_result::{SMOOTH_DEGREES, has_soft_edges};
use crate::features::Features;
use crate::outward::turn_outward;

/// A body with no more edges and faces than this is as quickly made anew.
const REMADE_MAX: usize = 128;

/// A solid whose contents could pass for new ones: they face out, and have nothing that a boolean drops.
pub struct PlainSolid {
    definition: Id,
    features: Features,
    soft_edge_count: usize,
    /// Edges and faces.
    geometry_count: usize,
}

/// What a [`PlainSolid`] is cut or joined with.
pub struct Tool<'a> {
    pub instance: Id,
    /// In the coordinates of the solid's parent.
    pub mesh: &'a Mesh,
    pub finishes: &'a mut Finishes,
}

impl PlainSolid {
    /// Whether a result could take over the group's definition: it is the group's own, and unmoved.
    /// An intersection keeps nothing that is far from the tool.
    pub fn may_stand_in(model: &Model, group: Id, kind: BooleanKind) -> bool {
        let definition = model.definition_of(group);
        let bare = Definition { kind: DefinitionKind::Group, ..Definition::default() };
        kind != BooleanKind::Intersection
            && model.geometry(definition).len() > REMADE_MAX
            && model.geometry(definition).len() == model.member_count(definition)
            && model[definition] == Entity::new(None, Kind::Definition(Box::new(bare)))
            && model.instances(definition).len() == 1
            && model.instance(group).transform == Matrix4::identity()
            && !model.edit_path().contains(&group)
    }

    /// Reads the whole definition.
    pub fn of(model: &Model, definition: Id) -> Option<Self> {
        let geometry = model.geometry(definition);
        if !model.is_solid(definition) || !geometry.iter().all(|id| is_plain(&model[id])) {
            return None;
        }
        let mut mesh = model.mesh(definition);
        (!turn_outward(&mut mesh)).then(|| {
            let mut features = Features::default();
            features.add(&mesh, model.faces(definition).map(|id| (id, model.face(id))));
            let soft_edge_count = count_soft(model, model.edges(definition));
            Self { definition, features, soft_edge_count, geometry_count: geometry.len() }
        })
    }

    /// Whether nothing has been erased. Other edits show in the model's feed.
    pub(crate) fn is_whole(&self, model: &Model) -> bool {
        self.geometry_count == model.geometry(self.definition).len()
    }

    /// Changes the contents into the result, and returns that if it is a solid too. `Err`, with
    /// nothing changed, if the boolean needs the whole body. [`Self::may_stand_in`] must hold.
    pub fn combine(
        mut self,
        model: &mut Model,
        kind: BooleanKind,
        tool: Tool<'_>,
    ) -> Result<Option<Self>, NeedsWholeBody> {
        let is_smooth = self.soft_edge_count > 0 || has_soft_edges(model, tool.instance);
        let near = self.features.take_near(&reach_of(bounds(tool.mesh).ok_or(NeedsWholeBody)?));
        if self.features.is_empty() {
            return Err(NeedsWholeBody);
        }
        let mut part =
            model.mesh_with_holes(near.iter().map(|(face, holes)| (*face, holes.iter())));
        model.name_finishes(&mut part, near.iter().map(|(face, _)| *face), tool.finishes);
        let result = boolean_of_part(kind, &part, tool.mesh).ok_or(NeedsWholeBody)?;
        // By the result's face: the old one that stays in its place, for the sake of its far holes.
        let mut stand_ins = vec![None; result.faces.len()];
        for (old @ (id, holes), face) in near.iter().zip(&part.faces) {
            if holes.len() < model.face(*id).holes.len() {
                let heir = heir(&part, face, &result).filter(|it| stand_ins[*it].is_none());
                stand_ins[heir.ok_or(NeedsWholeBody)?] = Some(old);
            }
        }

        let old_edges = edges_of(model, &near);
        self.soft_edge_count -= count_soft(model, old_edges.iter().copied());
        let first_new = model.next_id();
        let made = model.add_mesh_with_finishes(self.definition, &result, tool.finishes);
        let new_ids = (first_new..model.next_id()).filter_map(Id::new);
        let new_edges: Vec<Id> = new_ids.filter(|id| model[*id].as_edge().is_some()).collect();
        let ids = made.iter().zip(&stand_ins).map(|(id, old)| old.map_or(*id, |(old, _)| *old));
        self.features.add(&result, ids.zip(made.iter().map(|id| model.face(*id))));
        for (new, stand_in) in made.into_iter().zip(stand_ins) {
            if let Some((old, near_holes)) = stand_in {
                let Face { outer, holes, .. } = model.face(new).clone();
                model.remove(new);
                model.replace_loops(*old, outer, near_holes, holes);
            }
        }
        // The other old faces go with their edges.
        model.erase_all(old_edges);
        if is_smooth {
            model.soften_edges(new_edges.clone(), SMOOTH_DEGREES);
        }
        self.soft_edge_count += count_soft(model, new_edges.iter().copied());
        self.geometry_count = model.geometry(self.definition).len();
        Ok(new_edges.iter().all(|edge| model.users(*edge).len() == 2).then_some(self))
    }
}

#[derive(Debug)]
pub struct NeedsWholeBody;

fn is_plain(entity: &Entity) -> bool {
    let is_plain_edge = entity.as_edge().is_none_or(|edge| {
        edge.soft == edge.smooth && edge.curve.is_none() && entity.material.is_none()
    });
    let is_shown = !entity.hidden && entity.casts_shadows && entity.receives_shadows;
    is_plain_edge && is_shown && entity.layer.is_none() && entity.attributes.is_empty()
}

fn count_soft(model: &Model, edges: impl Iterator<Item = Id>) -> usize {
    edges.filter(|edge| model.edge(*edge).soft).count()
}

/// Of the faces' outer loops, and of these holes in them.
fn edges_of(model: &Model, faces: &[(Id, Vec<Loop>)]) -> Vec<Id> {
    let loops = faces.iter().flat_map(|(id, holes)| holes.iter().chain([&model.face(*id).outer]));
    let mut edges: Vec<Id> = loops.flatten().map(|used| used.edge()).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// The face of `result` that is sure to have all the far holes of `old`: the one with the same
/// outline, or else the only one in its place.
fn heir(part: &Mesh, old: &MeshFace, result: &Mesh) -> Option<usize> {
    let outline = |mesh: &Mesh, face: &MeshFace| {
        let mut corners: Vec<_> = face.outer.iter().map(|at| mesh.vertices[*at as usize]).collect();
        corners.sort_by(|one, other| one.partial_cmp(other).expect("coordinates are finite"));
        corners
    };
    let before = outline(part, old);
    let around = Bounds::around(before.iter().copied())?;
    let mut in_its_place = Vec::new();
    for face in faces_in_plane(result, &Plane::of_face(&part.vertices, old)?, old) {
        let after = outline(result, &result.faces[face]);
        if after == before {
            return Some(face);
        }
        in_its_place.extend(Bounds::around(after).filter(|it| it.meets(&around)).map(|_| face));
    }
    in_its_place.pop().filter(|_| in_its_place.is_empty())
}
