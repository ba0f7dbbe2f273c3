use std::sync::Arc;

use indexmap::IndexSet;
use nalgebra::Matrix4;
use rustc_hash::FxBuildHasher;
use sketchrig_types::{Bounds, Mesh, Point};

use crate::build::{EdgeLook, Finish, ShapeBuilder};
use crate::material::{Material, Paint, Texture};
use crate::object::Object;
use crate::shape::ShadowFlags;

#[derive(Debug, Clone, Default)]
pub struct VisibleModel {
    pub objects: Vec<Object>,
    pub materials: IndexSet<Material, FxBuildHasher>,
}

impl VisibleModel {
    /// Adds a mesh in world coordinates. `color_of` turns each face's `material_id` into RGBA, or
    /// leaves it unpainted. Gentle edges are smoothed, and a face with a bad index is left out.
    pub fn add_mesh(
        &mut self,
        name: &str,
        mesh: &Mesh,
        color_of: impl Fn(Option<&str>) -> Option<[u8; 4]>,
    ) {
        let mut builder = ShapeBuilder::default();
        builder.positions.clone_from(&mesh.vertices);
        let in_range = |&index: &u32| (index as usize) < mesh.vertices.len();
        for face in mesh.faces.iter().filter(|face| face.loops().flatten().all(in_range)) {
            let material = face.material_id.as_deref();
            let paint = color_of(material).map(|rgba| match material {
                Some(name) => self.paint(name, rgba),
                None => self.paint(&format!("#{:08x}", u32::from_be_bytes(rgba)), rgba),
            });
            let finish = Finish { paints: [paint; 2], uv_maps: None, shadows: ShadowFlags::BOTH };
            builder.add_face(face, finish, std::iter::repeat(EdgeLook::ByAngle));
        }
        let shape = Arc::new(builder.finish());
        self.objects.push(Object {
            name: name.to_owned(),
            shape,
            to_world: Matrix4::identity(),
            paint: None,
            shadows: ShadowFlags::BOTH,
        });
    }

    /// The box that touches what is visible.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.positions())
    }

    /// Every vertex, in the world.
    pub fn positions(&self) -> impl Iterator<Item = Point> {
        self.objects.iter().flat_map(Object::world_positions)
    }

    pub fn triangle_count(&self) -> usize {
        self.objects.iter().map(|object| object.shape.triangles.len()).sum()
    }

    pub fn rgba(&self, paint: Paint) -> Option<[u8; 4]> {
        paint.map(|index| self.materials[index as usize].rgba)
    }

    pub fn texture(&self, paint: Paint) -> Option<&Texture> {
        self.materials[paint? as usize].texture.as_deref()
    }

    pub fn has_textures(&self) -> bool {
        self.materials.iter().any(|material| material.texture.is_some())
    }

    /// Adds a plain colour to the materials, unless it is there.
    pub fn paint(&mut self, name: &str, rgba: [u8; 4]) -> u32 {
        self.materials.insert_full(Material { name: name.to_owned(), rgba, texture: None }).0 as u32
    }
}
