//! Dividing a face along the edges that have been drawn in it.

use rustc_hash::FxHashSet;
use sketchrig_model::{Entity, Face, Id, Kind, Loop, Model};
use sketchrig_protocol::Point;

use crate::edges::both_ways;
use crate::outline::{Outline, lies_in, plane_of};
use crate::regions::{Region, regions_around};
use crate::{Canvas, ends};

impl Canvas<'_> {
    /// Divides the faces that any of `edges` runs through.
    pub(crate) fn divide_faces(&mut self, edges: &[Id]) {
        let points = edges.iter().flat_map(|edge| ends(self.model, *edge).map(Point::from));
        for face in self.near(points.collect::<Vec<_>>()) {
            if self.model[face].as_face().is_some()
                && let Some(pieces) = pieces(self.model, face, edges)
            {
                replace(self.model, face, pieces);
            }
        }
    }
}

/// `None` if the face stays whole. Only what the new edges are joined to is traced again.
fn pieces(model: &Model, face: Id, edges: &[Id]) -> Option<Vec<Region>> {
    let plane = plane_of(model, face)?;
    let is_own = |edge: Id| model.users(edge).contains(&face);
    let candidates =
        edges.iter().filter(|edge| !is_own(**edge) && lies_in(&plane, ends(model, **edge)));
    let mut waiting: Vec<Id> = candidates.copied().collect();
    waiting.first()?;
    let outline = Outline::of_face(model, face)?;
    let (mut seen, mut uses) = (FxHashSet::default(), Vec::new());
    while let Some(edge) = waiting.pop() {
        if !seen.insert(edge) || !(is_own(edge) || outline.holds(ends(model, edge))) {
            continue;
        }
        if !is_own(edge) {
            uses.extend(both_ways(edge));
        }
        waiting.extend(model.edge(edge).vertices.iter().flat_map(|end| model.users(*end)));
    }
    uses.first()?;
    let Face { outer, holes, .. } = model.face(face);
    let (reached, islands): (Vec<Loop>, Vec<Loop>) =
        holes.iter().cloned().partition(|hole| seen.contains(&hole[0].edge()));
    uses.splice(..0, outer.iter().chain(reached.iter().flatten()).copied());
    Some(regions_around(model, &plane, uses, islands)).filter(|pieces| pieces.len() > 1)
}

/// The largest piece keeps the face's id. All keep its direction, paint and attributes.
fn replace(model: &mut Model, face: Id, mut pieces: Vec<Region>) {
    pieces.sort_by(|one, other| other.area.total_cmp(&one.area));
    let back_material = model.face(face).back_material;
    let mut shapes = pieces.into_iter().map(|piece| Face { back_material, ..piece.face });
    if let Some(largest) = shapes.next() {
        model.edit_face(face, |face| *face = largest);
    }
    for shape in shapes {
        let attributes = model[face].attributes.clone();
        model.add(Entity { attributes, kind: Kind::Face(shape), ..model[face] });
    }
}
