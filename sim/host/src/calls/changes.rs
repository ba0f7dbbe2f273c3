//! What a transaction did to each entity. Ruby turns that into observers' callbacks.

use std::collections::BTreeMap;

use sketchrig_model::{Data, Entity, Field, Id, Kind, Meaning, Model};

use super::records::handle_of;
use crate::marshal::Value;

/// An entity, before and after. `None` where it is not in the model.
pub(super) type Change<'a> = (Id, Option<&'a Entity>, Option<&'a Entity>);

/// Oldest entity first, each as the members of Ruby's `SketchrigHost::Events::Change`.
pub(super) fn describe<'a>(
    model: &'a Model,
    changes: impl Iterator<Item = Change<'a>>,
) -> Vec<Value> {
    let mut states: BTreeMap<_, _> = changes.map(|(id, old, new)| (id, (old, new))).collect();
    let is_moved_vertex = |(old, new): &(Option<&Entity>, Option<&Entity>)| {
        old.zip(*new)
            .is_some_and(|(old, new)| matches!(old.kind, Kind::Vertex(_)) && old.kind != new.kind)
    };
    let moved = states.iter().filter(|(_, state)| is_moved_vertex(state));
    // An edge that bounds no face moves unreported (SketchUp/api-issue-tracker#1057).
    let edges = moved.flat_map(|(id, _)| model.users(*id));
    let bounding = edges.filter(|edge| !model.users(**edge).is_empty());
    let reshaped: Vec<Id> =
        bounding.flat_map(|edge| model.users(*edge).iter().chain([edge])).copied().collect();
    for id in reshaped {
        states.entry(id).or_insert((model.get(id), model.get(id)));
    }
    let described = states.into_iter().filter_map(|(id, (old, new))| {
        let entity = new.or(old).filter(|_| id != Id::ROOT)?;
        let both = old.zip(new);
        Some(Value::from([
            handle_of(model, id, entity).into(),
            old.map(links).into(),
            new.map(links).into(),
            Value::list(both.map(changed_fields).unwrap_or_default()),
            Value::list(both.map(changed_dictionaries).unwrap_or_default()),
        ]))
    });
    described.collect()
}

/// The ids of its parent, definition, material and back material. Only what is drawn has a parent here.
fn links(entity: &Entity) -> Value {
    let ids = [
        entity.parent.filter(|_| !matches!(entity.kind, Kind::Vertex(_) | Kind::Curve(_))),
        entity.as_instance().map(|instance| instance.definition),
        entity.material,
        entity.as_face().and_then(|face| face.back_material),
    ];
    ids.map(|id| id.map(Id::get)).into()
}

/// Only for the kinds whose observers hear of some fields and not of others.
fn changed_fields((old, new): (&Entity, &Entity)) -> Vec<Value> {
    if !matches!(old.kind, Kind::Definition(_) | Kind::Layer(_) | Kind::Folder(_) | Kind::Scene(_))
    {
        return Vec::new();
    }
    let [Data::Record(old), Data::Record(new)] =
        [old, new].map(|entity| entity.kind.to_data(Meaning::Plain))
    else {
        return Vec::new();
    };
    let differing = old.into_iter().zip(new).filter(|(old, new)| old != new);
    differing.map(|((name, _), _)| Value::Symbol(name)).collect()
}

fn changed_dictionaries((old, new): (&Entity, &Entity)) -> Vec<Value> {
    let changed = new.attributes.dictionaries().filter(|dictionary| {
        old.attributes.dictionary(&dictionary.name).is_some_and(|before| before != *dictionary)
    });
    changed.map(|dictionary| dictionary.name.as_str().into()).collect()
}
