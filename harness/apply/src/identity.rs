//! Which objects are the project's, where its id is one that a name alone gives.
//!
//! Scenes and projects from release 0.1.0 carry such ids, and two projects can share one.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use sketchrig_compiler::Object;
use sketchrig_project::Project;
use sketchrig_protocol::{Client, ClientError};

use crate::survey::{Marked, Reading, Survey};

/// The project's objects. A project that has stored no id takes over those that are marked with
/// its name, if they are mostly as it designs them.
pub(crate) async fn survey(
    client: &Client,
    project: &Project,
    objects: &[Object],
) -> Result<Survey, ClientError> {
    let own = Survey::take(client, project.id(), Reading::Inventories).await?;
    if project.model.metadata.project_id.is_some() || !own.marked.is_empty() {
        return Ok(own);
    }
    let by_name = Survey::take(client, project.id_from_name(), Reading::Inventories).await?;
    Ok(if mostly_known(project, objects, &by_name.marked) { by_name } else { own })
}

/// Whether what carries the project's id was built by another project of the same name.
pub(crate) fn is_another_projects(project: &Project, objects: &[Object], survey: &Survey) -> bool {
    project.model.created_at.is_none()
        && survey.project_id == project.id_from_name()
        && !survey.marked.is_empty()
        && !mostly_known(project, objects, &survey.marked)
}

/// Whether most of them are as designed, or as the project's last run recorded them.
fn mostly_known(project: &Project, objects: &[Object], marked: &[Marked]) -> bool {
    if marked.is_empty() {
        return false;
    }
    let designed: HashMap<_, _> = objects.iter().map(|it| (it.subject(), it)).collect();
    let file: Value = serde_json::from_str(project.text()).unwrap_or_default();
    let results = file["execution"]["bridge_operations"].as_object().into_iter().flatten();
    let recorded: HashSet<_> =
        results.map(|(_, result)| &result["spatial_delta"]["bounding_box"]).collect();
    let is_known = |entity: &&Marked| {
        let as_designed = |object: &&Object| object.fingerprint() == entity.fingerprint;
        designed.get(&entity.subject).is_some_and(as_designed)
            || entity.built.iter().any(|it| recorded.contains(&json!(it.delta().bounding_box)))
    };
    2 * marked.iter().filter(is_known).count() > marked.len()
}
