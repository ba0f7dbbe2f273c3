//! Geometry in the form that the formats share: triangles grouped by material.

use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra::Matrix4;
use rustc_hash::FxHashMap;
use sketchrig_geometry::Vector;
use sketchrig_render::Scene;
use sketchrig_render::scene::{Corner, Object, Paint, UNPAINTED};
use sketchrig_types::Point;

pub(crate) struct Piece {
    pub positions: Vec<Point>,
    pub corners: Vec<Corner>,
    /// If not, normals are left out: readers shade such faces flat, and keep their vertices joined.
    pub is_smooth: bool,
    /// Triples of corners, by position in [`palette`].
    pub batches: BTreeMap<usize, Vec<[u32; 3]>>,
}

impl Piece {
    pub fn in_world(object: &Object) -> Self {
        let mut piece =
            Self { positions: object.world_positions().collect(), ..Self::local(object) };
        let normals = object.normal_matrix();
        for corner in &mut piece.corners {
            let turned = normals * Vector::from(corner.normal.map(f64::from));
            corner.normal = turned.normalize().cast::<f32>().into();
        }
        if object.is_mirrored() {
            piece.batches.values_mut().flatten().for_each(|triangle| triangle.reverse());
        }
        piece
    }

    fn local(object: &Object) -> Self {
        let shape = &object.shape;
        let mut batches = BTreeMap::<usize, Vec<_>>::new();
        for triangle in &shape.triangles {
            let paint = shape.faces[triangle.face as usize].front.or(object.paint);
            batches
                .entry(paint.map_or(0, |index| index as usize + 1))
                .or_default()
                .push(triangle.corners);
        }
        let (positions, corners) = (shape.positions.clone(), shape.corners.clone());
        Self { positions, corners, is_smooth: shape.is_smooth, batches }
    }

    pub fn position_of(&self, corner: u32) -> u32 {
        self.corners[corner as usize].position
    }
}

/// One use of a piece, for formats that have instances.
pub(crate) struct Node<'a> {
    pub name: &'a str,
    pub piece: usize,
    pub to_world: Matrix4<f64>,
}

/// Objects share a piece where they can. Readers disagree about a node that is mirrored or sheared,
/// so such an object gets a piece of its own, in world coordinates.
pub(crate) fn instanced(scene: &Scene) -> (Vec<Piece>, Vec<Node<'_>>) {
    let mut shared = FxHashMap::<(*const _, Paint), usize>::default();
    let (mut pieces, mut nodes) = (Vec::new(), Vec::new());
    for object in with_faces(scene) {
        let mut add = |piece| {
            pieces.push(piece);
            pieces.len() - 1
        };
        let (piece, to_world) = if object.is_mirrored() || is_sheared(object) {
            (add(Piece::in_world(object)), Matrix4::identity())
        } else {
            let key = (Arc::as_ptr(&object.shape), object.paint);
            (*shared.entry(key).or_insert_with(|| add(Piece::local(object))), object.to_world)
        };
        nodes.push(Node { name: &object.name, piece, to_world });
    }
    (pieces, nodes)
}

fn is_sheared(object: &Object) -> bool {
    let axis = |index: usize| object.linear().column(index % 3).normalize();
    (0..3).any(|index| axis(index).dot(&axis(index + 1)).abs() > 1e-9)
}

pub(crate) fn with_faces(scene: &Scene) -> impl Iterator<Item = &Object> {
    scene.objects.iter().filter(|object| !object.shape.triangles.is_empty())
}

/// Names and colours from 0 to 1: first that of unpainted faces, then the scene's materials.
pub(crate) fn palette(scene: &Scene) -> impl Iterator<Item = (&str, [f32; 4])> {
    let painted = scene.materials.iter().map(|material| (material.name.as_str(), material.rgba));
    let all = [("Unpainted", UNPAINTED)].into_iter().chain(painted);
    all.map(|(name, rgba)| (name, rgba.map(|value| f32::from(value) / 255.0)))
}

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut $text, format_args!($($format)*));
    }};
}
pub(crate) use put;
