//! `set_material`.

use rustc_hash::FxHashMap;
use sketchrig_model::{Id, Kind, Model};
use sketchrig_protocol::{RpcError, SetMaterial};

use super::{Results, create, subject, validate};

pub fn set_material(
    model: &mut Model,
    request: &SetMaterial,
    results: &Results,
) -> Result<Vec<Id>, RpcError> {
    let subjects = subject::editable(model, &request.entity_ids, results)?;
    let material = validate::material(model, "material_id", &request.material_id)?;
    subjects.iter().map(|it| paint(model, it.id, material).map(|()| it.id)).collect()
}

/// Makes all of an entity show the material: it is painted, with the fronts of its own faces and
/// whatever inside has other paint. The rest inherits, and so may stay shared.
pub fn paint(model: &mut Model, id: Id, material: Id) -> Result<(), RpcError> {
    let mut painter =
        Painter { model, material, is_covered: FxHashMap::default(), copies: FxHashMap::default() };
    painter.coat(id);
    let Some(shown) = painter.model[id].as_instance().map(|it| it.definition) else {
        return Ok(());
    };
    let is_bare = painter.model.faces(shown).any(|face| painter.model[face].material.is_none());
    if is_bare || !painter.is_covered(shown) {
        validate::walkable(painter.model, shown)?;
        let inside = painter.repaint(id)?;
        let faces: Vec<Id> = painter.model.faces(inside).collect();
        faces.into_iter().for_each(|face| painter.coat(face));
    }
    Ok(())
}

struct Painter<'a> {
    model: &'a mut Model,
    material: Id,
    is_covered: FxHashMap<Id, bool>,
    /// The painted form of each nested component, so that parts that were alike stay alike.
    copies: FxHashMap<Id, Id>,
}

impl Painter<'_> {
    /// Replaces other paint inside an instance, at any depth. Returns its definition, now its own.
    fn repaint(&mut self, instance: Id) -> Result<Id, RpcError> {
        let inside = create::make_unique(self.model, instance)?;
        for face in self.model.faces(inside).collect::<Vec<_>>() {
            self.replace_paint(face);
        }
        for child in self.model.children(inside).iter().copied().collect::<Vec<_>>() {
            self.replace_paint(child);
            self.repaint_part(child)?;
        }
        Ok(inside)
    }

    fn repaint_part(&mut self, part: Id) -> Result<(), RpcError> {
        let shared = self.model.definition_of(part);
        if let Some(&copy) = self.copies.get(&shared) {
            self.model.edit_instance(part, |instance| instance.definition = copy);
        } else if !self.is_covered(shared) {
            let copy = self.repaint(part)?;
            if !self.model.is_group(part) {
                self.copies.insert(shared, copy);
            }
        }
        Ok(())
    }

    /// Whether nothing in a definition has other paint.
    fn is_covered(&mut self, definition: Id) -> bool {
        if let Some(&known) = self.is_covered.get(&definition) {
            return known;
        }
        let children: Vec<Id> = self.model.children(definition).iter().copied().collect();
        let members = self.model.faces(definition).chain(children.iter().copied());
        let is_covered = members.collect::<Vec<_>>().iter().all(|id| !self.has_other_paint(*id))
            && children.iter().all(|child| self.is_covered(self.model.definition_of(*child)));
        self.is_covered.insert(definition, is_covered);
        is_covered
    }

    fn has_other_paint(&self, id: Id) -> bool {
        let entity = &self.model[id];
        let back = entity.as_face().and_then(|face| face.back_material);
        entity.material.into_iter().chain(back).any(|paint| paint != self.material)
    }

    fn replace_paint(&mut self, id: Id) {
        let material = self.material;
        if self.has_other_paint(id) {
            self.model.edit(id, |entity| {
                entity.material = entity.material.and(Some(material));
                if let Kind::Face(face) = &mut entity.kind {
                    face.back_material = face.back_material.and(Some(material));
                }
            });
        }
    }

    fn coat(&mut self, id: Id) {
        let material = Some(self.material);
        if self.model[id].material != material {
            self.model.edit(id, |entity| entity.material = material);
        }
    }
}
