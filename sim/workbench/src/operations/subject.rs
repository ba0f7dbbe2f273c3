//! From ids on the wire to the groups and instances that they name.

use nalgebra::Matrix4;
use rustc_hash::FxHashSet;
use sketchrig_model::{Id, Model, Placement, transformed_bounds};
use sketchrig_protocol::{Bounds, EntityId, EntityRef, RpcError};

use super::Results;
use crate::WireIds;

/// A group or instance, at its first placement.
#[derive(Debug, Clone)]
pub struct Subject {
    pub id: Id,
    pub placement: Placement,
    pub parent: Placement,
    /// The instances around it, outermost first.
    pub ancestors: Vec<Id>,
}

impl Subject {
    pub fn of(model: &Model, id: Id) -> Option<Self> {
        model.get(id)?.as_instance()?;
        let mut ancestors = model.first_path(id)?;
        ancestors.pop();
        let parent = model.placement_along(&ancestors);
        Some(Self { id, placement: model.enter(&parent, id), parent, ancestors })
    }

    pub fn find(model: &Model, field: &str, entity_id: EntityId) -> Result<Self, RpcError> {
        let refuse = |problem| RpcError::invalid(field, format_args!("{entity_id} {problem}"));
        let id =
            model.find(entity_id).ok_or_else(|| refuse("is not in the model; list it again"))?;
        Self::of(model, id).ok_or_else(|| refuse("is not a placed group or component instance"))
    }

    /// The entity, unless it or one around it is locked.
    pub fn unlocked(self, model: &Model, field: &str) -> Result<Self, RpcError> {
        let mut path = self.ancestors.iter().copied().chain(std::iter::once(self.id));
        let Some(locked) = path.find(|id| model.instance(*id).locked) else { return Ok(self) };
        let problem = format_args!("{} is locked; unlock it first", model.entity_id(locked));
        Err(RpcError::invalid(field, problem))
    }

    /// SketchUp's own box, carried into the world.
    pub fn bounds(&self, model: &Model) -> Option<Bounds> {
        world_bounds(model, &self.parent.to_world, self.id)
    }
}

pub fn world_bounds(model: &Model, parent_to_world: &Matrix4<f64>, id: Id) -> Option<Bounds> {
    model.bounds(id).map(|bounds| transformed_bounds(&bounds, parent_to_world))
}

/// The entities that a payload's field names, for reading.
pub fn listed(
    model: &Model,
    field: &str,
    references: &[EntityRef],
    results: &Results,
) -> Result<Vec<Subject>, RpcError> {
    let mut subjects = Vec::with_capacity(references.len());
    for reference in references {
        match reference {
            EntityRef::Id(id) => subjects.push(Subject::find(model, field, *id)?),
            EntityRef::Result(name) => {
                let unknown = || format!("\"@{name}\" is no earlier operation of this trace");
                for id in results.get(name).ok_or_else(|| RpcError::invalid(field, unknown()))? {
                    subjects.push(Subject::find(model, field, model.entity_id(*id))?);
                }
            }
        }
    }
    if subjects.is_empty() {
        return Err(RpcError::invalid(field, "names no entity"));
    }
    Ok(subjects)
}

/// The entities of `entity_ids`, for editing: distinct, unlocked, and none inside another.
pub fn editable(
    model: &Model,
    references: &[EntityRef],
    results: &Results,
) -> Result<Vec<Subject>, RpcError> {
    const FIELD: &str = "entity_ids";
    let subjects = listed(model, FIELD, references, results)?;
    check_apart(model, FIELD, &subjects)?;
    subjects.into_iter().map(|subject| subject.unlocked(model, FIELD)).collect()
}

pub fn check_apart(model: &Model, field: &str, subjects: &[Subject]) -> Result<(), RpcError> {
    let refuse = |subject: &Subject, problem| {
        Err(RpcError::invalid(field, format_args!("{} {problem}", model.entity_id(subject.id))))
    };
    let mut ids = FxHashSet::default();
    if let Some(repeated) = subjects.iter().find(|subject| !ids.insert(subject.id)) {
        return refuse(repeated, "is named twice");
    }
    match subjects.iter().find(|subject| subject.ancestors.iter().any(|id| ids.contains(id))) {
        Some(inner) => refuse(inner, "is inside another entity that is named"),
        None => Ok(()),
    }
}

/// The one entity that a payload's field names.
pub fn single(
    model: &Model,
    field: &str,
    reference: &EntityRef,
    results: &Results,
) -> Result<Subject, RpcError> {
    let subjects = listed(model, field, std::slice::from_ref(reference), results)?;
    let count = subjects.len();
    let [subject] = subjects.try_into().map_err(|_| {
        RpcError::invalid(field, format_args!("stands for {count} entities, but takes one"))
    })?;
    Ok(subject)
}
