//! Deleting and reshaping.

use sketchrig_geometry::{transformed, validate_solid};
use sketchrig_model::{Id, Model};
use sketchrig_protocol::{
    Cleanup, CleanupInfo, Entities, MARK_DICTIONARY, Reshape, RpcError, SolidShape,
};

use super::component::FALLBACK_REASON;
use super::subject::{self, Subject};
use super::{Results, create, query, transform, validate};

pub fn delete(model: &mut Model, entities: &Entities, results: &Results) -> Result<(), RpcError> {
    for subject in subject::editable(model, &entities.entity_ids, results)? {
        erase(model, subject.id);
    }
    Ok(())
}

/// Erases an entity, the groups and components that this leaves empty, and fallback definitions left unused.
pub fn erase(model: &mut Model, id: Id) {
    let Some(entity) = model.get(id) else { return };
    let parent = entity.parent.unwrap_or(Id::ROOT);
    let mut inside = Vec::new();
    collect_definitions(model, id, &mut inside);
    model.erase(id);
    for definition in inside {
        let is_fallback = model.get(definition).is_some_and(|definition| {
            definition.attributes.get(MARK_DICTIONARY, FALLBACK_REASON).is_some()
        });
        if is_fallback && model.instances(definition).is_empty() {
            model.erase(definition);
        }
    }
    if parent != Id::ROOT && model.members(parent).next().is_none() {
        model.instances(parent).clone().into_iter().for_each(|holder| erase(model, holder));
    }
}

/// The component definitions that lose an instance if `id` is erased.
fn collect_definitions(model: &Model, id: Id, found: &mut Vec<Id>) {
    let Some(definition) = model[id].as_instance().map(|it| it.definition) else { return };
    if !model.is_group(id) {
        found.push(definition);
    } else if model.instances(definition).len() == 1 {
        model.children(definition).iter().for_each(|id| collect_definitions(model, *id, found));
    }
}

pub fn cleanup(model: &mut Model, cleanup: &Cleanup) -> Result<CleanupInfo, RpcError> {
    validate::name("project", cleanup.project.as_deref())?;
    let doomed: Vec<Id> = match (&cleanup.project, cleanup.all_entities) {
        (Some(project), false) => owned_by(model, project)?,
        (None, true) => model.members(Id::ROOT).collect(),
        _ => return Err(RpcError::invalid("project", "give either this or all_entities: true")),
    };
    doomed.iter().for_each(|id| erase(model, *id));
    Ok(CleanupInfo { deleted_count: doomed.len() })
}

/// The outermost entities that carry the project's mark.
fn owned_by(model: &Model, project: &str) -> Result<Vec<Id>, RpcError> {
    validate::walkable(model, Id::ROOT)?;
    let mut owned = std::collections::BTreeSet::new();
    model.walk(&model.root(), &mut |placement| {
        let marked = placement.instance.filter(|id| query::owner(model, *id) == Some(project));
        owned.extend(marked);
        marked.is_none()
    });
    let subjects = owned.into_iter().filter_map(|id| Subject::of(model, id));
    subjects.map(|subject| Ok(subject.unlocked(model, "project")?.id)).collect()
}

pub fn reshape(
    model: &mut Model,
    reshape: &Reshape,
    results: &Results,
) -> Result<Vec<Id>, RpcError> {
    validate::solid("", &reshape.solid)?;
    let subject = subject::single(model, "entity_id", &reshape.entity_id, results)?
        .unlocked(model, "entity_id")?;
    let from_world = transform::inverse(&subject.placement.to_world)?;
    let mesh = transformed(&reshape.solid.mesh, &from_world);
    if !transform::is_rigid(&from_world) {
        validate_solid(&mesh).map_err(|flaw| {
            let problem = format_args!(
                "is scaled so that it cannot hold this shape; make a new solid. In its own coordinates, {flaw}"
            );
            RpcError::invalid("entity_id", problem)
        })?;
    }
    let inside = create::make_unique(model, subject.id)?;
    model.erase_all(model.edges(inside).collect());
    create::fill(model, inside, "", &SolidShape { mesh, ..reshape.solid })?;
    Ok(vec![subject.id])
}
