//! Commands on scenes, and on what is open for editing.

use sketchrig_model::{Entity, SceneParts};

use super::arguments::packed_matrix;
use super::{Answer, Call, Raise};
use crate::marshal::Value;

impl Call<'_> {
    pub(super) fn scenes(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "add_scene" => self.add_scene(),
            "update_scene" => self.update_scene(),
            "select_scene" => {
                self.one(Entity::as_scene).map(|id| self.model.select_scene(id)).map(Value::from)
            }
            "selected_scene" => Ok(self.model.selected_scene().map(|id| self.handle(id)).into()),
            "selected_style" => Ok(self.handle(self.model.selected_style())),
            "set_edit_path" => self.many(Entity::as_instance).and_then(|path| {
                self.model.set_edit_path(&path).map(Value::from).map_err(Raise::argument)
            }),
            "edit_transform" => {
                let context = self.model.document().edit_context.as_ref();
                Ok(context.and_then(|it| it.transforms.last()).map(packed_matrix).into())
            }
            _ => return None,
        })
    }

    fn add_scene(&mut self) -> Answer {
        let (name, flags, position) =
            (self.arguments.text()?, self.arguments.integer()?, self.arguments.count()?);
        self.model.check_capacity(1).map_err(Raise::runtime)?;
        let scene = self.model.add_scene(name, SceneParts::from_flags(flags), position as usize);
        Ok(self.handle(scene))
    }

    fn update_scene(&mut self) -> Answer {
        let (scene, flags) = (self.one(Entity::as_scene)?, self.arguments.integer()?);
        self.model.update_scene(scene, SceneParts::from_flags(flags));
        Ok(Value::Nil)
    }
}
