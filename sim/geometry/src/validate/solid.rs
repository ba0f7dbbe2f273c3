use std::f64::consts::TAU;

use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use sketchrig_types::{Bounds, Mesh, MeshFace, Point};

use super::face::{check_counts, check_shape};
use super::{Flaw, TOUCH_MM, amount, check_coordinates, check_distinct};
use crate::measure::area_vector;
use crate::shells::{EdgeUse, Shell, edge_uses, shells_from};
use crate::{Vector, face_normal};

/// Checks that `mesh` is a closed solid with its faces pointing outward. It may have several
/// shells, and cavities.
pub fn validate_solid(mesh: &Mesh) -> Result<(), Flaw> {
    check_coordinates(&mesh.vertices, &vertex_name)
        .and_then(|()| check_distinct(&mesh.vertices, &vertex_name))
        .map_err(|fault| Flaw::new("vertices", fault.message))?;
    let mut latest_face = vec![None; mesh.vertices.len()];
    for (index, face) in mesh.faces.iter().enumerate() {
        check_indices(face, index, &mut latest_face)
            .and_then(|()| check_face(&mesh.vertices, face))
            .map_err(|message| Flaw::new(format!("faces[{index}]"), message))?;
    }
    let in_faces = |message| Flaw::new("faces", message);
    let uses = paired_edges(mesh).map_err(in_faces)?;
    if let Some(vertex) = latest_face.iter().position(Option::is_none) {
        let message = format!("vertex {vertex} is unused: it belongs to no face; remove it");
        return Err(Flaw::new("vertices", message));
    }
    check_shells(mesh, &shells_from(mesh, &uses)).map_err(in_faces)
}

fn vertex_name(vertex: u32) -> String {
    format!("vertex {vertex}")
}

/// `latest_face` holds, for each vertex, the last face seen to use it.
fn check_indices(
    face: &MeshFace,
    index: usize,
    latest_face: &mut [Option<usize>],
) -> Result<(), String> {
    let count = latest_face.len();
    if let Some(vertex) = face.loops().flatten().find(|&&vertex| vertex as usize >= count) {
        return Err(format!(
            "index {vertex} is out of range: there are {count} vertices, numbered from 0"
        ));
    }
    check_counts(face)?;
    for &vertex in face.loops().flatten() {
        if latest_face[vertex as usize].replace(index) == Some(index) {
            return Err(format!(
                "vertex {vertex} is a duplicate: the face lists it twice; list it once (loops close \
                 by themselves)"
            ));
        }
    }
    Ok(())
}

fn check_face(vertices: &[Point], face: &MeshFace) -> Result<(), String> {
    check_shape(vertices, face, &vertex_name).map_err(|fault| fault.message)?;
    if face.holes.is_empty() {
        return Ok(());
    }
    let front = area_vector(vertices, &face.outer);
    match face.holes.iter().position(|hole| area_vector(vertices, hole).dot(&front) > 0.0) {
        Some(hole) => {
            Err(format!("hole {hole} is wound the same way as the outer loop; reverse it"))
        }
        None => Ok(()),
    }
}

/// Rules 3 to 5. The result holds the two uses of each edge side by side.
fn paired_edges(mesh: &Mesh) -> Result<Vec<EdgeUse>, String> {
    if mesh.faces.len() < 4 {
        let count = mesh.faces.len();
        return Err(format!("the solid is open: it has too few faces, {count}; give at least 4"));
    }
    let uses = edge_uses(mesh);
    let edges = || uses.chunk_by(|a, b| a.edge == b.edge);
    let describe =
        |edge: u64| format!("the edge from vertex {} to vertex {}", edge >> 32, edge as u32);
    if let Some(users) = edges().find(|users| users.len() != 2) {
        let (edge, face, count) = (describe(users[0].edge), users[0].face, users.len());
        return Err(if count == 1 {
            let open = edges().filter(|users| users.len() == 1).count();
            format!(
                "the solid is open: {edge} belongs only to face {face} ({open} open edges in all); \
                 add the missing faces, so that every edge has two"
            )
        } else {
            format!(
                "the solid is non-manifold: {edge} belongs to {count} faces, face {face} among \
                 them; remove inner or repeated faces, so that every edge has two"
            )
        });
    }
    match edges().find(|users| users[0].ascends == users[1].ascends) {
        Some(users) => Err(format!(
            "the solid is inconsistently wound: faces {} and {} run the same way along {}; list \
             every face anticlockwise as seen from outside",
            users[0].face,
            users[1].face,
            describe(users[0].edge),
        )),
        None => Ok(uses),
    }
}

/// Rule 7.
fn check_shells(mesh: &Mesh, shells: &[Shell]) -> Result<(), String> {
    let depths = if shells.len() == 1 { vec![0] } else { depths(mesh, shells) };
    for (shell, depth) in shells.iter().zip(depths) {
        let (first, volume) = (shell.faces[0], shell.volume);
        if volume.abs() <= shell.area * TOUCH_MM {
            return Err(format!(
                "the shell with face {first} is flat: it encloses no volume; give it a thickness"
            ));
        }
        if (volume < 0.0) != (depth > 0) {
            let place = if depth > 0 { "lies within the solid, as a cavity, but " } else { "" };
            return Err(format!(
                "the solid is inside-out: the shell with face {first} {place}encloses {} mm3; \
                 reverse its faces, so that each runs anticlockwise as seen from the air",
                amount(volume),
            ));
        }
    }
    Ok(())
}

/// For each shell, how often the others wind around it: 1 within their material, 0 in the air.
fn depths(mesh: &Mesh, shells: &[Shell]) -> Vec<i32> {
    let around = |shell: &Shell| {
        let corners = shell.faces.iter().flat_map(|&face| &mesh.faces[face].outer);
        Bounds::around(corners.map(|&vertex| mesh.vertices[vertex as usize]))
    };
    let boxed = |(index, bounds): (usize, Bounds)| {
        GeomWithData::new(Rectangle::from_corners(bounds.min, bounds.max), index)
    };
    let tree = RTree::bulk_load(shells.iter().filter_map(around).enumerate().map(boxed).collect());
    let depth = |(index, shell): (usize, &Shell)| {
        let probe = just_within(&mesh.vertices, &mesh.faces[shell.faces[0]], shell.volume);
        let others = tree.locate_all_at_point(probe.into()).filter(|item| item.data != index);
        let loops = others
            .flat_map(|item| &shells[item.data].faces)
            .flat_map(|&face| mesh.faces[face].loops());
        let angle: f64 = loops.map(|indices| solid_angle(&mesh.vertices, indices, probe)).sum();
        (angle / (2.0 * TAU)).round() as i32
    };
    shells.iter().enumerate().map(depth).collect()
}

/// A point that the shell of `face` encloses, so it is off every surface even where shells touch.
fn just_within(vertices: &[Point], face: &MeshFace, shell_volume: f64) -> Vector {
    const STEP_MM: f64 = 1e-3;
    let [from, to] = [0, 1].map(|corner| Vector::from(vertices[face.outer[corner] as usize]));
    let normal = Vector::from(face_normal(vertices, face));
    let outward = normal * shell_volume.signum();
    from.lerp(&to, 0.5) + (normal.cross(&(to - from)).normalize() - outward / 10.0) * STEP_MM
}

/// By Van Oosterom and Strackee's formula, over a fan.
fn solid_angle(vertices: &[Point], indices: &[u32], eye: Vector) -> f64 {
    let ray = |vertex: u32| (Vector::from(vertices[vertex as usize]) - eye).normalize();
    let a = ray(indices[0]);
    let of_triangle = |rim: &[u32]| {
        let (b, c) = (ray(rim[0]), ray(rim[1]));
        2.0 * a.dot(&b.cross(&c)).atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
    };
    indices[1..].windows(2).map(of_triangle).sum()
}

/// A verdict needs only the sign of a depth, so it would hide an error here.
#[cfg(test)]
#[test]
fn a_shell_within_two_others_has_a_depth_of_two() {
    let mut mesh = Mesh::default();
    for reach in [30.0, 20.0, 10.0] {
        crate::append(&mut mesh, &crate::cuboid(Bounds { min: [-reach; 3], max: [reach; 3] }));
    }
    assert_eq!(depths(&mesh, &crate::shells(&mesh)), [0, 1, 2]);
    let eye = Vector::new(3.0, -7.0, 11.0);
    let faces = mesh.faces[..6].iter();
    let whole: f64 = faces.map(|face| solid_angle(&mesh.vertices, &face.outer, eye)).sum();
    assert!((whole - 2.0 * TAU).abs() < 1e-12);
}
