use sketchrig_geometry::Vector;
use sketchrig_render::Scene;
use stl_io::{Normal, Triangle, Vertex};

use crate::piece::{Piece, with_faces};

/// Binary STL, in millimetres with Z up.
pub fn stl(scene: &Scene) -> Vec<u8> {
    let mut triangles = Vec::with_capacity(scene.triangle_count());
    for piece in with_faces(scene).map(Piece::in_world) {
        let at = |corner| Vector::from(piece.positions[piece.position_of(corner) as usize]);
        triangles.extend(piece.batches.values().flatten().map(|corners| {
            let [a, b, c] = corners.map(at);
            let normal = (b - a).cross(&(c - a)).try_normalize(0.0).unwrap_or_default();
            Triangle {
                normal: Normal::new(normal.cast::<f32>().into()),
                vertices: [a, b, c].map(|point| Vertex::new(point.cast::<f32>().into())),
            }
        }));
    }
    let mut bytes = Vec::new();
    stl_io::write_stl(&mut bytes, triangles.iter()).expect("memory takes every write");
    bytes
}
