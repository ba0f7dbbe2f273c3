//! All that would go with an entity: its contents, its other placements, and what refers to it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use sketchrig_model::{Attribute, Entity, Id, Kind, Model, Placement, Role};
use sketchrig_protocol::{Attachment, Inventory};

use super::digests::{Digester, HOST_PROPERTIES};

/// The inventories of one request, which reads the model once for all of them.
pub struct Inventories<'a> {
    model: &'a Model,
    digester: Digester<'a>,
    attached: Option<FxHashMap<Id, BTreeSet<Attachment>>>,
}

impl<'a> Inventories<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, digester: Digester::new(model), attached: None }
    }

    pub fn of(&mut self, instance: Id, placement: &Placement) -> Inventory {
        let model = self.model;
        let mut holders = model.first_path(instance).unwrap_or_default();
        holders.pop();
        let holder = holders.last().copied();
        let attached = self.attached.get_or_insert_with(|| attachments(model));
        let attached = [instance, placement.definition].map(|id| attached.get(&id));
        Inventory {
            contents: self.digester.contents(instance, placement),
            holder_id: holder.map(|id| model.entity_id(id)),
            holder_size: holder.map_or(0, |id| model.member_count(model.definition_of(id))),
            in_copies: holders.iter().any(|id| model.instances(model.definition_of(*id)).len() > 1),
            attached: attached.into_iter().flatten().flatten().copied().collect(),
        }
    }
}

/// By the entity that is referred to, and by its definition if the reference comes from outside.
fn attachments(model: &Model) -> FxHashMap<Id, BTreeSet<Attachment>> {
    let mut attached: FxHashMap<Id, BTreeSet<Attachment>> = FxHashMap::default();
    for (_, entity) in model.entities().filter(|(_, it)| !it.attributes.is_empty()) {
        let Some((kind, paths)) = references(entity) else { continue };
        for path in paths.into_iter().map(ids_in) {
            let start = path.first().and_then(|id| model.get(*id)?.parent);
            let outside = start.filter(|_| start != entity.parent && kind != Attachment::Scene);
            for id in path.into_iter().chain(outside) {
                attached.entry(id).or_default().insert(kind);
            }
        }
    }
    attached
}

fn references(entity: &Entity) -> Option<(Attachment, Vec<&Attribute>)> {
    let property = |key| entity.attributes.get(HOST_PROPERTIES, key);
    let path_of = |key| match property(key)? {
        Attribute::Array(anchor) => anchor.first(),
        _ => None,
    };
    let (kind, paths) = match &entity.kind {
        Kind::Instance(_) => (Attachment::Glue, vec![property("glued_to")]),
        Kind::Page => (Attachment::Scene, vec![property("hidden")]),
        Kind::Marker(it) if it.role == Role::Text => (Attachment::Text, vec![path_of("anchor0")]),
        Kind::Marker(_) => {
            (Attachment::Dimension, vec![path_of("anchor0"), path_of("anchor1"), property("arc")])
        }
        _ => return None,
    };
    Some((kind, paths.into_iter().flatten().collect()))
}

fn ids_in(value: &Attribute) -> Vec<Id> {
    match value {
        Attribute::Integer(id) => Vec::from_iter(u32::try_from(*id).ok().and_then(Id::new)),
        Attribute::Array(items) => items.iter().flat_map(ids_in).collect(),
        _ => Vec::new(),
    }
}
