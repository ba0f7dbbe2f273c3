use nalgebra::Matrix4;
use sketchrig_types::{Mesh, MeshFace, Point};

use crate::Vector;

/// The mesh under an affine transform. Faces that pointed outward still do after a mirror.
pub fn transformed(mesh: &Mesh, matrix: &Matrix4<f64>) -> Mesh {
    let place = |&point: &Point| matrix.transform_point(&point.into()).into();
    let mut faces = mesh.faces.clone();
    if matrix.fixed_view::<3, 3>(0, 0).determinant() < 0.0 {
        faces.iter_mut().for_each(flip);
    }
    Mesh { vertices: mesh.vertices.iter().map(place).collect(), faces }
}

pub fn translated(mesh: &Mesh, offset: Point) -> Mesh {
    transformed(mesh, &Matrix4::new_translation(&Vector::from(offset)))
}

/// Swaps a face's front and back.
pub fn flip(face: &mut MeshFace) {
    face.outer.reverse();
    face.holes.iter_mut().for_each(|hole| hole.reverse());
}

/// Adds the faces of `other` to `mesh`, on vertices of their own.
pub fn append(mesh: &mut Mesh, other: &Mesh) {
    let base = mesh.vertices.len() as u32;
    mesh.vertices.extend(&other.vertices);
    mesh.faces.extend(other.faces.iter().map(|face| renumbered(face, |index| index + base)));
}

pub(crate) fn renumbered(face: &MeshFace, mut new_index: impl FnMut(u32) -> u32) -> MeshFace {
    let mut face = face.clone();
    for index in face.outer.iter_mut().chain(face.holes.iter_mut().flatten()) {
        *index = new_index(*index);
    }
    face
}
