//! Geometry in the form that the formats share: triangles grouped by material.

use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra::Matrix4;
use rustc_hash::FxHashMap;
use sketchrig_geometry::Vector;
use sketchrig_types::Point;
use sketchrig_visible::{Corner, Object, Paint, VisibleModel};

use crate::palette::{index_of, written_side};

pub(crate) struct Piece {
    pub positions: Vec<Point>,
    pub corners: Vec<Corner>,
    pub textured_corners: Vec<TexturedCorner>,
    /// If not, normals are left out: readers shade such faces flat, and keep their vertices joined.
    pub is_smooth: bool,
    /// By the material's index in the palette.
    pub batches: BTreeMap<usize, Batch>,
}

#[derive(Clone, Copy)]
pub(crate) struct TexturedCorner {
    pub corner: u32,
    /// In tiles, from the image's bottom left.
    pub uv: [f32; 2],
}

pub(crate) struct Batch {
    /// Whether the triangles index the textured corners, rather than the corners.
    pub is_textured: bool,
    pub triangles: Vec<[u32; 3]>,
}

impl Piece {
    pub fn in_world(visible: &VisibleModel, object: &Object) -> Self {
        let positions = object.world_positions().collect();
        let mut piece = Self { positions, ..Self::local(visible, object) };
        let normals = object.normal_matrix();
        for corner in &mut piece.corners {
            let turned = normals * Vector::from(corner.normal.map(f64::from));
            // A transform that flattens the shape gives no normals.
            corner.normal = turned.try_normalize(0.0).map_or(corner.normal, |it| it.cast().into());
        }
        if object.is_mirrored() {
            let triangles = piece.batches.values_mut().flat_map(|batch| &mut batch.triangles);
            triangles.for_each(|triangle| triangle.reverse());
        }
        piece
    }

    fn local(visible: &VisibleModel, object: &Object) -> Self {
        let shape = &object.shape;
        let mut batches = BTreeMap::new();
        let (mut textured_corners, mut numbers) = (Vec::new(), FxHashMap::default());
        for triangle in &shape.triangles {
            let (paint, side) = written_side(visible, object, &shape.faces[triangle.face as usize]);
            let texture = visible.texture(paint);
            let corners = texture.map_or(triangle.corners, |texture| {
                let uvs = shape.uvqs(triangle, side, texture).map(divided);
                std::array::from_fn(|at| {
                    let (corner, uv) = (triangle.corners[at], uvs[at]);
                    *numbers.entry((corner, uv.map(f32::to_bits))).or_insert_with(|| {
                        textured_corners.push(TexturedCorner { corner, uv });
                        textured_corners.len() as u32 - 1
                    })
                })
            });
            let empty = Batch { is_textured: texture.is_some(), triangles: Vec::new() };
            batches.entry(index_of(paint)).or_insert(empty).triangles.push(corners);
        }
        let (positions, corners) = (shape.positions.clone(), shape.corners.clone());
        Self { positions, corners, textured_corners, is_smooth: shape.is_smooth, batches }
    }

    /// The corner that an index of one of the batch's triangles stands for.
    pub fn corner_of(&self, batch: &Batch, index: u32) -> u32 {
        if batch.is_textured { self.textured_corners[index as usize].corner } else { index }
    }

    pub fn position_of(&self, corner: u32) -> u32 {
        self.corners[corner as usize].position
    }
}

/// A face with no area has no place on its texture.
fn divided([u, v, q]: Point) -> [f32; 2] {
    [u, v].map(|part| Some((part / q) as f32 + 0.0).filter(|it| it.is_finite()).unwrap_or(0.0))
}

/// One use of a piece, for formats that have instances.
pub(crate) struct Node<'a> {
    pub name: &'a str,
    pub piece: usize,
    pub to_world: Matrix4<f64>,
}

/// Objects share a piece where they can. Readers disagree about a node that is mirrored, sheared or
/// flattened, so such an object gets a piece of its own, in world coordinates.
pub(crate) fn instanced(visible: &VisibleModel) -> (Vec<Piece>, Vec<Node<'_>>) {
    let mut shared = FxHashMap::<(*const _, Paint), usize>::default();
    let (mut pieces, mut nodes) = (Vec::new(), Vec::new());
    for object in with_faces(visible) {
        let mut add = |piece| {
            pieces.push(piece);
            pieces.len() - 1
        };
        let (piece, to_world) = if object.is_mirrored() || is_sheared_or_flat(object) {
            (add(Piece::in_world(visible, object)), Matrix4::identity())
        } else {
            let key = (Arc::as_ptr(&object.shape), object.paint);
            (
                *shared.entry(key).or_insert_with(|| add(Piece::local(visible, object))),
                object.to_world,
            )
        };
        nodes.push(Node { name: &object.name, piece, to_world });
    }
    (pieces, nodes)
}

fn is_sheared_or_flat(object: &Object) -> bool {
    let axis = |index: usize| object.linear().column(index % 3).normalize();
    (0..3).any(|index| axis(index).dot(&axis(index + 1)).abs() > 1e-9)
        || object.linear().determinant() == 0.0
}

pub(crate) fn with_faces(visible: &VisibleModel) -> impl Iterator<Item = &Object> {
    visible.objects.iter().filter(|object| !object.shape.triangles.is_empty())
}
