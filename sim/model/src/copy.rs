//! Copying entities within a model, and between models.

use rustc_hash::FxHashMap;

use crate::{Entity, Id, Kind, Model, Reference, Registry, Target};

/// What is to be copied, in an order in which each entity comes after those that it needs.
struct Plan<'a> {
    from: &'a Model,
    /// The model to copy into, if it is another.
    other: Option<&'a Model>,
    next_id: u32,
    copies: FxHashMap<Id, Id>,
    order: Vec<Id>,
}

impl Model {
    /// Copies entities into a definition, unmoved and merging with nothing, along with the edges
    /// and vertices that they stand on. Returns the copy of each, in order.
    pub fn copy_into(&mut self, definition: Id, originals: &[Id]) -> Vec<Id> {
        let copies = self.copy_all(definition, originals);
        originals.iter().map(|id| copies[id]).collect()
    }

    fn copy_all(&mut self, definition: Id, originals: &[Id]) -> FxHashMap<Id, Id> {
        let mut plan = Plan::new(self, None);
        originals.iter().for_each(|id| plan.include(*id));
        let Plan { copies, order, .. } = plan;
        for original in order {
            let mut entity = self.with_current_anchors(original);
            let left = entity.parent.filter(|parent| *parent != definition);
            entity.remap(|Reference { id, target }| match copies.get(&id) {
                _ if target == Target::Parent => Some(definition),
                Some(copy) => Some(*copy),
                None => (left.is_none() || self[id].parent != left).then_some(id),
            });
            self.add(entity);
        }
        copies
    }

    /// Gives an instance a definition of its own, if it shares one, and returns that definition.
    pub fn make_unique(&mut self, instance: Id) -> Id {
        let shared = self.definition_of(instance);
        if self.instances(shared).len() == 1 {
            return shared;
        }
        let mut entity = self[shared].clone();
        self.give_unused_name(&mut entity);
        let own = self.add(entity);
        let copies = self.copy_all(own, &self.members(shared).collect::<Vec<_>>());
        let copy_of = |id: Id| copies.get(&id).copied().unwrap_or(id);
        self.edit(own, |entity| entity.remap(|it| Some(copy_of(it.id))));
        self.edit_instance(instance, |instance| instance.definition = own);
        let follow = |path: &mut Vec<Id>| {
            let inside = path.iter_mut().skip_while(|id| **id != instance).skip(1);
            inside.for_each(|id| *id = copy_of(*id));
        };
        self.edit_attachments(instance, |attachment| follow(&mut attachment.path));
        if self.edit_path().contains(&instance) {
            self.edit_document(|it| it.edit_context.iter_mut().for_each(|it| follow(&mut it.path)));
        }
        self.extend_scenes_to(&copies);
        own
    }

    /// Fills the empty definition `into` with a copy of a definition of another model. Materials
    /// and tags that this model has by name are used, and others are copied.
    pub fn import(&mut self, from: &Model, definition: Id, into: Id) {
        let mut plan = Plan::new(from, Some(self));
        plan.copies.insert(definition, into);
        from.members(definition).for_each(|id| plan.include(id));
        let Plan { copies, order, .. } = plan;
        let copy = |original: Id| {
            let mut entity = from.with_current_anchors(original);
            entity.remap(|it| copies.get(&it.id).copied());
            entity
        };
        for original in order {
            let mut entity = copy(original);
            self.give_unused_name(&mut entity);
            self.add(entity);
        }
        let Entity { attributes, kind: Kind::Definition(mut fields), .. } = copy(definition) else {
            panic!("{definition:?} is no definition");
        };
        let own = self.definition(into).clone();
        (fields.name, fields.kind, fields.source) = (own.name, own.kind, own.source);
        fields.document = own.document;
        self.edit(into, |it| (it.attributes, it.kind) = (attributes, Kind::Definition(fields)));
    }

    fn give_unused_name(&self, entity: &mut Entity) {
        match &mut entity.kind {
            Kind::Definition(it) if !it.name.is_empty() => {
                it.name = self.unique_name(Registry::Definitions, &it.name, "#");
            }
            Kind::Material(it) => it.name = self.unique_name(Registry::Materials, &it.name, ""),
            _ => {}
        }
    }
}

impl<'a> Plan<'a> {
    fn new(from: &'a Model, other: Option<&'a Model>) -> Self {
        let next_id = other.unwrap_or(from).next_id();
        Self { from, other, next_id, copies: FxHashMap::default(), order: Vec::new() }
    }

    fn include(&mut self, id: Id) {
        if self.copies.contains_key(&id) {
            return;
        }
        let entity = &self.from[id];
        if let Some(namesake) = self.other.and_then(|other| namesake_in(other, entity)) {
            self.copies.insert(id, namesake);
            return;
        }
        entity.for_each_reference(|reference| {
            if self.brings_along(entity, reference.target) {
                self.include(reference.id);
            }
        });
        let copy = Id::new(self.next_id).expect("check_capacity leaves ids to spare");
        self.next_id += 1;
        self.copies.insert(id, copy);
        self.order.push(id);
        if entity.as_definition().is_some() {
            self.from.members(id).for_each(|member| self.include(member));
        }
    }

    fn brings_along(&self, entity: &Entity, target: Target) -> bool {
        match target {
            Target::Vertex | Target::Edge => true,
            Target::Curve => entity.as_edge().is_some(),
            Target::Definition | Target::Material | Target::Layer => self.other.is_some(),
            _ => false,
        }
    }
}

/// An image's material is its own, whatever its name.
fn namesake_in(model: &Model, entity: &Entity) -> Option<Id> {
    match &entity.kind {
        Kind::Material(material) if !material.belongs_to_image => model
            .named(Registry::Materials, &material.name)
            .filter(|id| !model.material(*id).belongs_to_image),
        Kind::Layer(tag) => model.named(Registry::Layers, &tag.name),
        _ => None,
    }
}
