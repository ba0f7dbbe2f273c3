//! What is visible, in triangles and edges: the input of the renderer and of the exporters.

mod build;
mod from_model;
mod section;

use std::sync::Arc;

use indexmap::IndexSet;
use nalgebra::{Matrix3, Matrix4};
use rustc_hash::FxBuildHasher;
use sketchrig_geometry::Vector;
use sketchrig_model::parse_color;
use sketchrig_protocol::Body;
use sketchrig_types::{Bounds, Camera, Mesh, Point};

use build::{EdgeLook, ShapeBuilder};

/// Plain meshes do not say which edges are soft, so those that bend by less than this are.
const SMOOTH_DEGREES: f64 = 23.0;

/// The colour of a face's front if nothing paints it.
pub const UNPAINTED: [u8; 4] = [246, 244, 239, 255];

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub objects: Vec<Object>,
    pub materials: IndexSet<Material, FxBuildHasher>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Material {
    pub name: String,
    pub rgba: [u8; 4],
}

/// An index into [`Scene::materials`], or `None` for unpainted.
pub type Paint = Option<u32>;

/// One placement of a shape.
#[derive(Debug, Clone)]
pub struct Object {
    pub name: String,
    pub shape: Arc<Shape>,
    pub to_world: Matrix4<f64>,
    /// What the shape's unpainted faces show.
    pub paint: Paint,
}

/// The faces and edges of one definition, in its own coordinates.
#[derive(Debug, Clone, Default)]
pub struct Shape {
    pub positions: Vec<Point>,
    pub corners: Vec<Corner>,
    pub triangles: Vec<Triangle>,
    pub faces: Vec<Face>,
    /// Whether any edge is smooth. If not, the corners' normals are just those of their faces.
    pub is_smooth: bool,
    pub(crate) edges: Vec<Edge>,
    /// Closed and consistently wound, so that a section through it can be filled.
    pub(crate) is_closed: bool,
    /// Closed with every face pointing outward, so that no back can be seen from outside.
    pub(crate) hides_backs: bool,
}

/// A vertex with a normal. Faces joined by smooth edges share their corners.
#[derive(Debug, Clone, Copy)]
pub struct Corner {
    pub position: u32,
    pub normal: [f32; 3],
}

#[derive(Debug, Clone, Copy)]
pub struct Triangle {
    pub corners: [u32; 3],
    pub face: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Face {
    pub front: Paint,
    pub back: Paint,
    pub(crate) normal: Vector,
    /// Its plane is where `normal · p` equals this.
    pub(crate) offset: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    pub ends: [u32; 2],
    /// `None` unless there are exactly two.
    pub faces: Option<[u32; 2]>,
    /// Drawn only where it is part of a silhouette.
    pub is_soft: bool,
}

impl Scene {
    /// The visible bodies of a bridge's `get_geometry`.
    pub fn from_bodies<'a>(bodies: impl IntoIterator<Item = &'a Body>) -> Self {
        let mut scene = Self::default();
        for body in bodies.into_iter().filter(|body| !body.hidden) {
            scene.add_mesh(&body.name, &body.mesh, |material| {
                body.colors.get(material?).copied().or_else(|| parse_color(material?))
            });
        }
        scene
    }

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
            builder.add_face(face, [paint; 2], std::iter::repeat(EdgeLook::ByAngle));
        }
        let shape = Arc::new(builder.finish());
        self.objects.push(Object {
            name: name.to_owned(),
            shape,
            to_world: Matrix4::identity(),
            paint: None,
        });
    }

    /// The box that touches what is visible.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.objects.iter().flat_map(Object::world_positions))
    }

    /// As [`crate::zoom_extents`], but fitted to the geometry itself rather than to its box.
    pub fn framed(&self, camera: &Camera, aspect: f64) -> Camera {
        crate::camera::frame(camera, self.objects.iter().flat_map(Object::world_positions), aspect)
    }

    pub fn triangle_count(&self) -> usize {
        self.objects.iter().map(|object| object.shape.triangles.len()).sum()
    }

    pub fn rgba(&self, paint: Paint) -> Option<[u8; 4]> {
        paint.map(|index| self.materials[index as usize].rgba)
    }

    fn paint(&mut self, name: &str, rgba: [u8; 4]) -> u32 {
        self.materials.insert_full(Material { name: name.to_owned(), rgba }).0 as u32
    }
}

impl Object {
    pub fn world_positions(&self) -> impl Iterator<Item = Point> {
        let (linear, shift) = (self.linear(), self.shift());
        self.shape.positions.iter().map(move |&point| (linear * Vector::from(point) + shift).into())
    }

    /// Whether `to_world` turns the shape's triangles the other way round.
    pub fn is_mirrored(&self) -> bool {
        self.linear().determinant() < 0.0
    }

    /// Takes the shape's normals to the world's, though not to unit length.
    pub fn normal_matrix(&self) -> Matrix3<f64> {
        self.linear().try_inverse().unwrap_or_default().transpose()
    }

    pub fn linear(&self) -> Matrix3<f64> {
        self.to_world.fixed_view::<3, 3>(0, 0).into()
    }

    pub(crate) fn shift(&self) -> Vector {
        self.to_world.fixed_view::<3, 1>(0, 3).into()
    }
}

impl Shape {
    /// The triangle's vertices, as indices into `positions`.
    #[inline]
    pub fn vertices(&self, triangle: &Triangle) -> [u32; 3] {
        triangle.corners.map(|corner| self.corners[corner as usize].position)
    }
}
