use sketchrig_geometry::Vector;
use sketchrig_model::{Side, UvMap, UvMaps};
use sketchrig_types::Point;

use crate::material::{Paint, Texture};

/// The faces and edges of one definition, in its own coordinates.
#[derive(Debug, Clone, Default)]
pub struct Shape {
    pub positions: Vec<Point>,
    pub corners: Vec<Corner>,
    pub triangles: Vec<Triangle>,
    pub faces: Vec<Face>,
    /// Those of the faces whose textures have been positioned, by rising index of the face.
    pub(crate) uv_maps: Vec<(u32, UvMaps)>,
    /// Whether any edge is smooth. If not, the corners' normals are just those of their faces.
    pub is_smooth: bool,
    pub edges: Vec<Edge>,
    /// Closed and consistently wound, so that a section through it can be filled.
    pub is_closed: bool,
    /// Closed with every face pointing outward, so that no back can be seen from outside.
    pub hides_backs: bool,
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
    pub shadows: ShadowFlags,
    /// Zero if the face has no area.
    pub normal: Vector,
    /// Its plane is where `normal · p` equals this.
    pub offset: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub ends: [u32; 2],
    /// `None` unless there are exactly two.
    pub faces: Option<[u32; 2]>,
    /// Drawn only where it is part of a silhouette.
    pub is_soft: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ShadowFlags {
    pub casts: bool,
    pub receives: bool,
}

impl ShadowFlags {
    pub const BOTH: Self = Self { casts: true, receives: true };

    /// What is turned off on an instance is off for all that it holds.
    #[must_use]
    pub fn within(self, outer: Self) -> Self {
        Self { casts: self.casts && outer.casts, receives: self.receives && outer.receives }
    }
}

impl Shape {
    /// U, V and the weight that divides them, at each corner of a triangle that shows `texture`.
    pub fn uvqs(&self, triangle: &Triangle, side: Side, texture: &Texture) -> [Point; 3] {
        let map = self.uv_map(triangle.face, side);
        self.vertices(triangle).map(|at| map.uvq(self.positions[at as usize], texture.tile_size))
    }

    /// From the shape's coordinates to a texture on one side of a face.
    fn uv_map(&self, face: u32, side: Side) -> UvMap {
        let found = self.uv_maps.binary_search_by_key(&face, |(face, _)| *face).ok();
        let own = found.and_then(|index| match side {
            Side::Front => self.uv_maps[index].1.front.clone(),
            Side::Back => self.uv_maps[index].1.back.clone(),
        });
        own.unwrap_or_else(|| UvMap::unpositioned(self.faces[face as usize].normal.into()))
    }

    /// The triangle's vertices, as indices into `positions`.
    #[inline]
    pub fn vertices(&self, triangle: &Triangle) -> [u32; 3] {
        triangle.corners.map(|corner| self.corners[corner as usize].position)
    }
}
