//! Where instances are in the world, and walking through them.

use nalgebra::Matrix4;

use crate::{Id, Model};

/// One occurrence of a group or instance. One inside a shared definition has several.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    /// `None` for the model itself.
    pub instance: Option<Id>,
    pub definition: Id,
    /// How many instances lead here, this one included: 1 at the top level.
    pub level: usize,
    /// From the definition's coordinates to the world's.
    pub to_world: Matrix4<f64>,
    /// What unpainted faces inside show: the nearest enclosing instance's material.
    pub material: Option<Id>,
    /// False if this or an enclosing instance is hidden, or on a hidden tag.
    pub visible: bool,
}

impl Model {
    /// The placement of the top level.
    pub fn root(&self) -> Placement {
        Placement {
            instance: None,
            definition: Id::ROOT,
            level: 0,
            to_world: Matrix4::identity(),
            material: None,
            visible: true,
        }
    }

    /// The placement of `instance`, which is directly inside `parent`.
    pub fn enter(&self, parent: &Placement, instance: Id) -> Placement {
        let entity = &self[instance];
        let own = self.instance(instance);
        Placement {
            instance: Some(instance),
            definition: own.definition,
            level: parent.level + 1,
            to_world: if parent.level == 0 {
                own.transform
            } else {
                parent.to_world * own.transform
            },
            material: entity.material.or(parent.material),
            visible: parent.visible && self.is_visible(entity),
        }
    }

    /// The instances from the top level down to `instance`, taking the oldest where a definition has
    /// several. `None` if it is only in definitions that are not placed.
    pub fn first_path(&self, instance: Id) -> Option<Vec<Id>> {
        self.path_avoiding(instance, &mut Vec::new())
    }

    fn path_avoiding(&self, instance: Id, unplaced: &mut Vec<Id>) -> Option<Vec<Id>> {
        let parent = self[instance].parent?;
        if parent == Id::ROOT {
            return Some(vec![instance]);
        }
        if unplaced.contains(&parent) {
            return None;
        }
        let mut holders = self.instances(parent).iter();
        let Some(mut path) = holders.find_map(|holder| self.path_avoiding(*holder, unplaced))
        else {
            unplaced.push(parent);
            return None;
        };
        path.push(instance);
        Some(path)
    }

    pub fn placement_along(&self, path: &[Id]) -> Placement {
        path.iter().fold(self.root(), |parent, instance| self.enter(&parent, *instance))
    }

    /// Visits `start` and everything in it, depth first, parents first. Where `visit` returns
    /// false, the walk does not go inside.
    pub fn walk(&self, start: &Placement, visit: &mut impl FnMut(&Placement) -> bool) {
        if visit(start) {
            for child in self.children(start.definition) {
                self.walk(&self.enter(start, *child), visit);
            }
        }
    }
}
