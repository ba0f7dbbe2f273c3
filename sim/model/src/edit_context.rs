//! Opening groups and components for editing.
//!
//! While an instance is open, SketchUp gives its contents the world's coordinates. So the contents
//! are moved, and every instance of their definition the other way, and nothing seems to move.

use std::borrow::Cow;

use nalgebra::Matrix4;

use crate::{EditContext, Face, Id, Kind, Model};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("Transformation is not invertible")]
pub struct NotInvertible;

impl Model {
    /// The open instances, outermost first.
    pub fn edit_path(&self) -> &[Id] {
        self.document().edit_context.as_ref().map_or(&[], |context| &context.path)
    }

    /// Closes what is open, and opens `path`, each of which is inside the one before.
    pub fn set_edit_path(&mut self, path: &[Id]) -> Result<(), NotInvertible> {
        if !path.iter().all(|id| self.instance(*id).transform.is_invertible()) {
            return Err(NotInvertible);
        }
        let open = self.edit_document(|document| document.edit_context.take()).unwrap_or_default();
        for (instance, moved_by) in open.path.iter().zip(&open.transforms).rev() {
            let back = moved_by.try_inverse().ok_or(NotInvertible)?;
            self.shift_contents(self.definition_of(*instance), &back, moved_by);
        }
        let mut transforms = Vec::new();
        for instance in path {
            let to_world = self.instance(*instance).transform;
            let back = to_world.try_inverse().ok_or(NotInvertible)?;
            self.shift_contents(self.definition_of(*instance), &to_world, &back);
            transforms.push(to_world);
        }
        let context = (!path.is_empty()).then(|| EditContext { path: path.to_vec(), transforms });
        self.edit_document(|document| document.edit_context = context);
        Ok(())
    }

    /// The model with nothing open, in which every definition has its own coordinates.
    pub fn closed(&self) -> Cow<'_, Self> {
        if self.edit_path().is_empty() {
            return Cow::Borrowed(self);
        }
        let mut closed = self.clone();
        closed.set_edit_path(&[]).expect("what was opened can be closed");
        Cow::Owned(closed)
    }

    fn shift_contents(&mut self, definition: Id, matrix: &Matrix4<f64>, back: &Matrix4<f64>) {
        if *matrix == Matrix4::identity() {
            return;
        }
        let edges = self.edges(definition).map(|id| self.edge(id));
        let mut supports: Vec<Id> =
            edges.flat_map(|edge| edge.vertices.into_iter().chain(edge.curve)).collect();
        supports.sort_unstable();
        supports.dedup();
        let mirrors = matrix.fixed_view::<3, 3>(0, 0).determinant() < 0.0;
        for id in supports.into_iter().chain(self.members(definition).collect::<Vec<_>>()) {
            self.transform_entity(id, matrix);
            if mirrors && matches!(self[id].kind, Kind::Face(_)) {
                self.edit_face(id, Face::reverse);
            }
        }
        for instance in self.instances(definition).clone() {
            self.edit_instance(instance, |instance| instance.transform *= back);
        }
    }
}
