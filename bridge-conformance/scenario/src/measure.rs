//! Measures entities from their faces.
//!
//! The sums are worked out here, and share no code with the simulator, so that a bridge's word for
//! a volume is never its own witness.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Deserialize;
use serde_json::{Value, json};
use sketchrig_types::{Bounds, Mesh, MeshFace, Point};

/// What [`describe`] gives, for the `mesh` of one body, whose order of vertices and faces is the bridge's own.
pub fn mesh_facts(mesh: &Value) -> Result<Value, String> {
    let mesh = Mesh::deserialize(mesh).ok().filter(is_well_formed).ok_or("a sound mesh")?;
    let mut painted: BTreeMap<&str, f64> = BTreeMap::new();
    for (face, name) in mesh.faces.iter().filter_map(|it| Some((it, it.material_id.as_ref()?))) {
        let area = area_vector(&mesh, face);
        *painted.entry(name).or_default() += dot(area, area).sqrt();
    }
    let mut facts = describe(std::slice::from_ref(&mesh));
    facts["painted_mm2"] = json!(painted);
    Ok(facts)
}

pub fn is_well_formed(mesh: &Mesh) -> bool {
    let in_range = |index: &u32| (*index as usize) < mesh.vertices.len();
    mesh.faces
        .iter()
        .flat_map(MeshFace::loops)
        .all(|ring| ring.len() >= 3 && ring.iter().all(in_range))
}

pub fn describe(meshes: &[Mesh]) -> Value {
    let faces = || meshes.iter().flat_map(|mesh| mesh.faces.iter().map(move |face| (mesh, face)));
    let shells: Vec<f64> = meshes.iter().flat_map(shell_volumes).collect();
    let length = |vector: Point| dot(vector, vector).sqrt();
    let area: f64 = faces().map(|(mesh, face)| length(area_vector(mesh, face))).sum();
    // Where faces cancel, rounding leaves a remainder in proportion to their area.
    let facing = faces().map(|(mesh, face)| area_vector(mesh, face)).fold([0.0; 3], add);
    let facing = facing.map(|part| if part.abs() < area * 1e-8 { 0.0 } else { part });
    json!({
        "bodies": meshes.len(),
        "faces": faces().count(),
        "holes": faces().map(|(_, face)| face.holes.len()).sum::<usize>(),
        "closed": !meshes.is_empty() && meshes.iter().all(is_closed),
        "shells": shells.len(),
        "voids": shells.iter().filter(|volume| **volume < 0.0).count(),
        "volume_mm3": shells.iter().sum::<f64>(),
        "area_mm2": area,
        "facing": facing,
        "bounds": Bounds::around(meshes.iter().flat_map(|mesh| mesh.vertices.iter().copied())),
        "materials": faces().filter_map(|(_, face)| face.material_id.as_ref().map(|name| name.to_lowercase())).collect::<BTreeSet<_>>(),
    })
}

/// Whether each edge is walked once in each direction.
fn is_closed(mesh: &Mesh) -> bool {
    let mut walks: HashMap<(u32, u32), usize> = HashMap::new();
    for edge in mesh.faces.iter().flat_map(edges) {
        *walks.entry(edge).or_default() += 1;
    }
    walks.iter().all(|(&(from, to), &count)| count == 1 && walks.get(&(to, from)) == Some(&1))
}

/// The signed volume of each connected set of faces: negative for a cavity, or if inside-out.
fn shell_volumes(mesh: &Mesh) -> Vec<f64> {
    let mut parents: Vec<usize> = (0..mesh.vertices.len()).collect();
    for face in &mesh.faces {
        for &vertex in face.loops().flatten() {
            let root = root_of(&mut parents, vertex as usize);
            parents[root] = root_of(&mut parents, face.outer[0] as usize);
        }
    }
    let mut volumes: BTreeMap<usize, f64> = BTreeMap::new();
    for face in &mesh.faces {
        let corner = face.outer[0] as usize;
        let root = root_of(&mut parents, corner);
        // Cones from a point of the shell itself stay accurate far from the origin.
        let height = subtract(mesh.vertices[corner], mesh.vertices[root]);
        *volumes.entry(root).or_default() += dot(height, area_vector(mesh, face)) / 3.0;
    }
    volumes.into_values().collect()
}

fn root_of(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

/// The face's normal, as long as its area. Holes wind the other way, and so subtract.
fn area_vector(mesh: &Mesh, face: &MeshFace) -> Point {
    let from_corner =
        |index: u32| subtract(mesh.vertices[index as usize], mesh.vertices[face.outer[0] as usize]);
    let triangles = edges(face).map(|(from, to)| cross(from_corner(from), from_corner(to)));
    triangles.fold([0.0; 3], add).map(|twice| twice / 2.0)
}

fn edges(face: &MeshFace) -> impl Iterator<Item = (u32, u32)> {
    face.loops().flat_map(|ring| ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)))
}

fn add(a: Point, b: Point) -> Point {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

fn subtract(a: Point, b: Point) -> Point {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

fn dot(a: Point, b: Point) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cross(a: Point, b: Point) -> Point {
    std::array::from_fn(|axis| {
        a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The corner that the plane x/6 + y/4 + z/3 = 1 cuts off, moved along X.
    fn tetrahedron(x: f64) -> Mesh {
        let vertices = vec![[x, 0.0, 0.0], [x + 6.0, 0.0, 0.0], [x, 4.0, 0.0], [x, 0.0, 3.0]];
        let faces =
            [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(|ring| MeshFace::new(ring.into()));
        Mesh { vertices, faces: faces.into() }
    }

    #[test]
    fn a_solid_far_from_the_origin_has_its_volume() {
        let facts = describe(&[tetrahedron(1e9)]);
        assert_eq!(
            (&facts["volume_mm3"], &facts["closed"], &facts["voids"]),
            (&json!(12.0), &json!(true), &json!(0))
        );
    }

    #[test]
    fn an_inside_out_solid_is_a_void() {
        let mut mesh = tetrahedron(0.0);
        mesh.faces.iter_mut().for_each(|face| face.outer.reverse());
        let facts = describe(&[mesh]);
        assert_eq!((&facts["volume_mm3"], &facts["voids"]), (&json!(-12.0), &json!(1)));
    }

    #[test]
    fn a_missing_face_leaves_it_open() {
        let mut mesh = tetrahedron(0.0);
        mesh.faces.pop();
        let facts = describe(&[mesh]);
        assert_eq!(
            (&facts["closed"], &facts["area_mm2"]),
            (&json!(false), &json!(12.0 + 9.0 + 6.0))
        );
    }
}
