use rustc_hash::FxHashMap;
use sketchrig_types::polygon::loop_edges;
use sketchrig_types::{Bounds, Mesh, MeshFace, Point};

use crate::Vector;

/// The volume that a closed mesh encloses; negative if it is inside-out.
pub fn volume(mesh: &Mesh) -> f64 {
    enclosed_volume(&mesh.vertices, mesh.faces.iter())
}

/// The area of all faces, less their holes.
pub fn area(mesh: &Mesh) -> f64 {
    mesh.faces.iter().map(|face| face_area(&mesh.vertices, face)).sum()
}

pub fn face_area(vertices: &[Point], face: &MeshFace) -> f64 {
    let loop_area = |indices: &[u32]| area_vector(vertices, indices).norm();
    face.holes.iter().fold(loop_area(&face.outer), |left, hole| left - loop_area(hole))
}

/// A face's normal, as long as its area less its holes is large, and the centroid of that area.
/// `None` if it has none. Over fans of signed triangles, so a warped face has one answer.
pub fn area_and_centroid(vertices: &[Point], face: &MeshFace) -> Option<(Vector, Point)> {
    let normal = area_vector(vertices, &face.outer).try_normalize(0.0)?;
    let (mut total, mut moment) = (0.0, Vector::zeros());
    for (&apex, rim) in face.loops().filter_map(<[u32]>::split_first) {
        for side in rim.windows(2) {
            let corners = [apex, side[0], side[1]];
            let area = area_vector(vertices, &corners).dot(&normal);
            let sum: Vector = corners.iter().map(|&at| Vector::from(vertices[at as usize])).sum();
            (total, moment) = (total + area, moment + sum * (area / 3.0));
        }
    }
    (total > 0.0).then(|| (normal * total, (moment / total).into()))
}

/// The unit normal by the right-hand rule, or zero if the face has no area.
pub fn face_normal(vertices: &[Point], face: &MeshFace) -> Point {
    area_vector(vertices, &face.outer).try_normalize(0.0).unwrap_or_default().into()
}

/// The box around the vertices, or `None` for an empty mesh.
pub fn bounds(mesh: &Mesh) -> Option<Bounds> {
    Bounds::around(mesh.vertices.iter().copied())
}

/// Whether there are faces and every edge has exactly two, which is SketchUp's test of a solid.
pub fn is_closed(mesh: &Mesh) -> bool {
    let counts = edge_face_counts(mesh);
    !counts.is_empty() && counts.values().all(|&count| count == 2)
}

/// How many faces each edge has. Its lower vertex is first.
pub fn edge_face_counts(mesh: &Mesh) -> FxHashMap<[u32; 2], u32> {
    let mut uses = FxHashMap::<[u32; 2], u32>::default();
    uses.reserve(mesh.vertices.len() + mesh.faces.len());
    for [from, to] in mesh.faces.iter().flat_map(MeshFace::loops).flat_map(loop_edges) {
        *uses.entry([from.min(to), from.max(to)]).or_default() += 1;
    }
    uses
}

pub(crate) fn enclosed_volume<'a>(
    vertices: &[Point],
    faces: impl Iterator<Item = &'a MeshFace>,
) -> f64 {
    // Measuring from a vertex keeps the digits of a small solid far from the origin.
    let mut apex = None;
    let of_loop = |indices: &[u32]| {
        let corner = Vector::from(vertices[*indices.first()? as usize]);
        Some(area_vector(vertices, indices).dot(&(corner - *apex.get_or_insert(corner))))
    };
    faces.flat_map(MeshFace::loops).filter_map(of_loop).fold(0.0, |sum, part| sum + part) / 3.0
}

/// The loop's normal, as long as its area is large.
pub fn area_vector(vertices: &[Point], indices: &[u32]) -> Vector {
    let Some((&first, rest)) = indices.split_first() else { return Vector::zeros() };
    let origin = Vector::from(vertices[first as usize]);
    let spoke = |index: u32| Vector::from(vertices[index as usize]) - origin;
    rest.windows(2).map(|pair| spoke(pair[0]).cross(&spoke(pair[1]))).sum::<Vector>() / 2.0
}
