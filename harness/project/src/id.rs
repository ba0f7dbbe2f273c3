//! What marks a project's geometry in a scene.

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Project;

impl Project {
    /// The stored id, which outlasts a move and a new name. Until the first save stores one, it
    /// depends on the folder, as two projects may have one name.
    pub fn id(&self) -> String {
        let stored = self.model.metadata.project_id.clone();
        stored.unwrap_or_else(|| id_in_folder(self.dir(), &self.id_from_name()))
    }

    /// The id that release 0.1.0 gave a project, and which its scenes still carry.
    pub fn id_from_name(&self) -> String {
        derived_id(&self.model.project_name, self.model.created_at.as_deref())
    }
}

pub(crate) fn derived_id(name: &str, created_at: Option<&str>) -> String {
    short_digest(&format!("{}\n{name}", created_at.unwrap_or_default()))
}

pub(crate) fn id_in_folder(dir: &Path, id_from_name: &str) -> String {
    let dir = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
    short_digest(&format!("{}\n{id_from_name}", dir.display()))
}

fn short_digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..8])
}
