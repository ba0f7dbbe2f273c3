//! Checks what every method of the model relies on.

use sketchrig_types::NESTING_MAX;

use crate::{EdgeUse, Entity, Id, Kind, Loop, Model, Reference, Registry, Target};

impl Model {
    /// References lead to live entities of the right kind, loops close, and nesting ends.
    pub fn check_integrity(&self) -> Result<(), String> {
        let has = |id, target| self.resolves(Reference { id, target });
        let has_document =
            has(Id::ROOT, Target::Definition) && self.definition(Id::ROOT).document.is_some();
        if !has_document || !has(Id::DEFAULT_LAYER, Target::Layer) {
            return Err("the top level or the default tag is missing".to_owned());
        }
        if self.registered(Registry::Styles).is_empty() {
            return Err("it has no style".to_owned());
        }
        let is_broken =
            |(id, entity): &(Id, &Entity)| id.get() >= self.next_id() || !self.is_sound(entity);
        match self.entities().find(is_broken) {
            Some((id, _)) => Err(format!("entity {} has a broken reference", id.get())),
            None => self.check_depths(),
        }
    }

    /// Whether `entity` could stand in this model.
    pub fn is_sound(&self, entity: &Entity) -> bool {
        let mut resolves = true;
        entity.for_each_reference(|reference| {
            let is_support = matches!(reference.target, Target::Vertex | Target::Edge)
                || (reference.target == Target::Curve && entity.as_edge().is_some());
            resolves &= self.resolves(reference)
                && (!is_support || self[reference.id].parent == entity.parent);
        });
        let is_drawn = entity.is_annotation()
            || matches!(
                entity.kind,
                Kind::Vertex(_)
                    | Kind::Edge(_)
                    | Kind::Face(_)
                    | Kind::Curve(_)
                    | Kind::Instance(_)
            );
        resolves
            && entity.parent.is_some() == is_drawn
            && match &entity.kind {
                Kind::Face(face) => face.loops().all(|uses| self.closes(uses)),
                Kind::Instance(instance) => instance.definition != Id::ROOT,
                Kind::Folder(folder) => self.folders_end(folder.folder),
                Kind::Definition(definition) => {
                    let context =
                        definition.document.as_ref().and_then(|it| it.edit_context.as_ref());
                    context.iter().flat_map(|it| &it.transforms).all(|it| it.is_invertible())
                }
                _ => true,
            }
    }

    fn closes(&self, uses: &Loop) -> bool {
        let meets = |[this, next]: [EdgeUse; 2]| self.end_of(this) == self.start_of(next);
        uses.len() >= 3 && sketchrig_geometry::loop_edges(uses).all(meets)
    }

    /// Whether none of the folders from this one up is inside itself.
    fn folders_end(&self, folder: Option<Id>) -> bool {
        let mut above = std::iter::successors(folder, |id| self.get(*id)?.as_folder()?.folder);
        above.nth(self.entity_count()).is_none()
    }

    fn check_depths(&self) -> Result<(), String> {
        let mut level: Vec<Id> = self.holders().collect();
        for _ in 0..=NESTING_MAX {
            let children = level.iter().flat_map(|definition| self.children(*definition));
            level = children.map(|child| self.definition_of(*child)).collect();
            level.sort_unstable();
            level.dedup();
        }
        match level.first() {
            None => Ok(()),
            Some(id) => Err(format!("definition {} nests over {NESTING_MAX} deep", id.get())),
        }
    }
}
