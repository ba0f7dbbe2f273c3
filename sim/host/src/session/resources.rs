//! Commands on materials, tags, scenes and the selection, and on the plain fields of any entity.

use rustc_hash::FxHashSet;
use sketchrig_model::{Entity, Id, Kind, Layer, Material, Registry};

use super::{Answer, Call, Raise};
use crate::marshal::Value;

impl Call<'_> {
    pub(super) fn resources(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "set" => self.set().map(Value::from),
            "list" => self.registry().map(|registry| self.handles(self.listed(registry))),
            "named" => self.named(),
            "unique_name" => self.unique_name(),
            "add_definition" | "add_material" | "add_tag" | "add_folder" | "add_page" => {
                self.add_resource(name)
            }
            "remove" => self.entity().and_then(|id| self.remove(id)),
            "remove_tag" => self.remove_tag(),
            "purge" => self.registry().map(|registry| self.purge(registry).into()),
            "active_tag" => Ok(self.handle(self.active_tag().unwrap_or(Id::DEFAULT_LAYER))),
            "activate_tag" => self.tag().map(|tag| self.session.active_tag = tag).map(Value::from),
            "selection" => Ok(self.selection()),
            "selected" => self.entity().map(|id| self.session.selected.contains(&id).into()),
            "select" => self.select(),
            _ => return None,
        })
    }

    fn registry(&mut self) -> Result<Registry, Raise> {
        Ok(match self.arguments.text()?.as_str() {
            "definition" => Registry::Definitions,
            "material" => Registry::Materials,
            "tag" => Registry::Layers,
            "folder" => Registry::Folders,
            _ => Registry::Pages,
        })
    }

    /// `None` for the default tag.
    fn tag(&mut self) -> Result<Option<Id>, Raise> {
        Ok(self.optional(Entity::as_layer)?.filter(|tag| *tag != Id::DEFAULT_LAYER))
    }

    /// Without the materials of images.
    fn listed(&self, registry: Registry) -> Vec<Id> {
        let mut ids = self.model.registered(registry);
        ids.retain(|id| registry != Registry::Materials || !self.model[*id].hidden);
        ids
    }

    fn named(&mut self) -> Answer {
        let (registry, name) = (self.registry()?, self.arguments.text()?);
        let unnamed_group = || {
            let id = self.find(name.strip_prefix("Group#")?.parse::<u32>().ok()?.into())?;
            let is_it =
                self.model[id].as_definition().is_some() && self.model.definition_name(id) == name;
            (registry == Registry::Definitions && id != Id::ROOT && is_it).then_some(id)
        };
        let found =
            self.model.named(registry, &name).filter(|_| !name.is_empty()).or_else(unnamed_group);
        Ok(found.map(|id| self.handle(id)).into())
    }

    fn unique_name(&mut self) -> Answer {
        let (registry, base) = (self.registry()?, self.arguments.text()?);
        let separator = if registry == Registry::Definitions { "#" } else { "" };
        Ok(self.model.unique_name(registry, &base, separator).into())
    }

    fn add_resource(&mut self, command: &str) -> Answer {
        let name = self.arguments.text().unwrap_or_default();
        self.model.check_capacity(1).map_err(Raise::runtime)?;
        let id = match command {
            "add_definition" => self.model.add_definition(&name),
            "add_material" => {
                let name = self.model.unique_name(Registry::Materials, &name, "");
                self.model.add_material(Material { name, color: [0; 3], alpha: 1.0 })
            }
            "add_tag" => self.model.layer_for(&name),
            "add_folder" => {
                self.model.add(Entity::new(None, Kind::Folder(Box::new(Layer::new(&name)))))
            }
            _ => self.model.add(Entity::new(None, Kind::Page)),
        };
        Ok(self.handle(id))
    }

    fn remove(&mut self, id: Id) -> Answer {
        if [Id::ROOT, Id::DEFAULT_LAYER].contains(&id) {
            return Err(Raise::argument("That cannot be removed"));
        }
        // Observed by others (SketchUp/api-issue-tracker#75).
        if self.model.has_open_changes_in(id) {
            self.model.corrupt_on_undo();
        }
        self.model.erase(id);
        Ok(Value::Nil)
    }

    fn remove_tag(&mut self) -> Answer {
        let (tag, erase_geometry) = (self.one(Entity::as_layer)?, self.arguments.flag());
        if erase_geometry {
            let tagged = self
                .model
                .entities()
                .filter(|(_, it)| it.layer == Some(tag) && it.parent.is_some());
            self.model.erase_all(tagged.map(|(id, _)| id).collect());
        }
        self.remove(tag)
    }

    /// Returns how many went. Definitions that only unused ones hold go too.
    fn purge(&mut self, registry: Registry) -> usize {
        let before = self.listed(registry).len();
        let mut used =
            FxHashSet::from_iter([Id::DEFAULT_LAYER].into_iter().chain(self.active_tag()));
        let mut placed = vec![Id::ROOT];
        while let Some(definition) = placed.pop().filter(|_| registry == Registry::Definitions) {
            let inside =
                self.model.children(definition).iter().map(|it| self.model.definition_of(*it));
            placed.extend(inside.filter(|inner| used.insert(*inner)));
        }
        for (_, entity) in self.model.entities() {
            let back = entity.as_face().and_then(|face| face.back_material);
            used.extend([entity.layer, entity.material, back].into_iter().flatten());
        }
        for id in self.listed(registry).into_iter().filter(|id| !used.contains(id)) {
            // Nothing uses a material or a tag here, so there is no need to look for what does.
            if registry == Registry::Definitions {
                self.model.erase(id)
            } else {
                self.model.remove(id)
            }
        }
        before - self.listed(registry).len()
    }

    fn set(&mut self) -> Result<(), Raise> {
        let (id, field) = (self.entity()?, self.arguments.text()?);
        let mut entity = self.model[id].clone();
        match (field.as_str(), &mut entity.kind) {
            ("hidden", Kind::Layer(tag) | Kind::Folder(tag)) => {
                tag.visible = !self.arguments.flag()
            }
            ("hidden", Kind::Definition(_)) => {}
            ("hidden", _) => entity.hidden = self.arguments.flag(),
            ("tag", _) => entity.layer = self.tag()?,
            ("material", _) => entity.material = self.optional(Entity::as_material)?,
            ("back_material", Kind::Face(face)) => {
                face.back_material = self.optional(Entity::as_material)?
            }
            ("soft", Kind::Edge(edge)) => edge.soft = self.arguments.flag(),
            ("smooth", Kind::Edge(edge)) => edge.smooth = self.arguments.flag(),
            ("locked", Kind::Instance(instance)) => instance.locked = self.arguments.flag(),
            ("name", Kind::Instance(instance)) => instance.name = self.arguments.text()?,
            ("name", Kind::Definition(definition)) => definition.name = self.arguments.text()?,
            ("name", Kind::Material(material)) => material.name = self.arguments.text()?,
            ("name", Kind::Layer(tag) | Kind::Folder(tag)) => tag.name = self.arguments.text()?,
            ("folder", Kind::Layer(tag) | Kind::Folder(tag)) => {
                tag.folder = self.optional(Entity::as_folder)?
            }
            ("color", Kind::Layer(tag)) => tag.color = self.arguments.color()?,
            ("color", Kind::Material(material)) => material.color = self.arguments.color()?,
            ("alpha", Kind::Material(material)) => material.alpha = self.arguments.number()?,
            _ => return Err(Raise::wrong_type(format_args!("this entity has no {field}"))),
        }
        if entity != self.model[id] {
            self.model.edit(id, |old| *old = entity);
        }
        Ok(())
    }

    fn selection(&self) -> Value {
        self.handles(
            self.model.selection.iter().copied().filter(|id| self.model.get(*id).is_some()),
        )
    }

    /// Returns how many entities joined or left.
    fn select(&mut self) -> Answer {
        let (how, ids) = (self.arguments.text()?, self.entities()?);
        if self.model.selection.len() > 2 * self.model.entity_count() {
            // Most of it is entities that were erased while selected.
            self.session.selected.retain(|id| self.model.get(*id).is_some());
        }
        let (selected, selection) = (&mut self.session.selected, &mut self.model.selection);
        let mut changed = 0_usize;
        for id in ids {
            if how != "remove" && selected.insert(id) {
                selection.push(id);
                changed += 1;
            } else if how != "add" && selected.remove(&id) {
                changed += 1;
            }
        }
        if selected.len() < selection.len() {
            let mut kept = FxHashSet::default();
            selection.retain(|id| selected.contains(id) && kept.insert(*id));
        }
        Ok(changed.into())
    }
}
