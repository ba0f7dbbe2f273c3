use manifold_rust::linalg::Vec2;
use manifold_rust::polygon::triangulate_idx;
use manifold_rust::types::PolyVert;
use sketchrig_types::{Mesh, MeshFace, Point, TOLERANCE_MM};

use crate::{Plane, Vector, area_vector, delaunay, loop_edges};

/// Up to this many corners, clipping ears is as fast. It also copes with loops that touch.
const CLIPPED_CORNERS_MAX: usize = 200;

/// Less than this is only what rounding gives three points in line.
const AREA_MIN_MM2: f64 = 1e-6;

/// Index triples that cover `face`, wound as it is. Every edge of the face is an edge of one
/// triangle, so a closed mesh stays watertight.
pub fn triangulate(vertices: &[Point], face: &MeshFace) -> Vec<[u32; 3]> {
    let mut triangles = Vec::with_capacity(face.outer.len());
    triangulate_into(vertices, face, &mut triangles);
    triangles
}

/// The triangles of every face, in order.
pub fn triangles(mesh: &Mesh) -> Vec<[u32; 3]> {
    let mut triangles = Vec::with_capacity(2 * mesh.vertices.len());
    mesh.faces.iter().for_each(|face| triangulate_into(&mesh.vertices, face, &mut triangles));
    triangles
}

/// As [`triangulate`], appending to `triangles`.
pub fn triangulate_into(vertices: &[Point], face: &MeshFace, triangles: &mut Vec<[u32; 3]>) {
    let outer = &face.outer;
    if outer.len() < 3 {
        return;
    }
    let fans = face.holes.is_empty() && (outer.len() == 3 || is_strictly_convex(vertices, outer));
    match (!fans).then(|| Plane::of_face(vertices, face)).flatten() {
        Some(plane) => triangles.extend(triangulate_loops(vertices, face.loops(), &plane)),
        None => triangles.extend(outer[1..].windows(2).map(|rim| [outer[0], rim[0], rim[1]])),
    }
}

/// As [`triangulate`], for loops that nothing has checked: a hole may run either way, and a corner
/// may be repeated. Every triangle has an area, and is wound as the outer loop is.
pub fn triangulate_leniently(vertices: &[Point], face: &MeshFace) -> Vec<[u32; 3]> {
    let at = |index: u32| Vector::from(vertices[index as usize]);
    let distinct = |indices: &[u32]| -> Vec<u32> {
        let is_long = |&[from, to]: &[u32; 2]| (at(to) - at(from)).norm() >= TOLERANCE_MM;
        loop_edges(indices).filter(is_long).map(|[from, _]| from).collect()
    };
    let mut loops: Vec<Vec<u32>> = face.loops().map(distinct).collect();
    let Some(plane) = Plane::of_face(vertices, &MeshFace::new(loops[0].clone())) else {
        return Vec::new();
    };
    let front_area = |indices: &[u32]| area_vector(vertices, indices).dot(&plane.normal);
    for hole in loops[1..].iter_mut().filter(|hole| front_area(hole) > 0.0) {
        hole.reverse();
    }
    let mut triangles = triangulate_loops(vertices, loops.iter().map(Vec::as_slice), &plane);
    triangles.retain(|triangle| front_area(triangle) > AREA_MIN_MM2);
    triangles
}

/// A straight corner does not count, since a fan over it would hold a triangle of no area.
fn is_strictly_convex(vertices: &[Point], indices: &[u32]) -> bool {
    const SINE_MIN: f64 = 1e-6;
    let at = |index: u32| Vector::from(vertices[index as usize]);
    let mut arriving = at(indices[0]) - at(indices[indices.len() - 1]);
    let mut first_turn = None;
    loop_edges(indices).all(|[from, to]| {
        let leaving = at(to) - at(from);
        let turn = arriving.cross(&leaving);
        let least = SINE_MIN * SINE_MIN * arriving.norm_squared() * leaving.norm_squared();
        arriving = leaving;
        turn.norm_squared() > least && turn.dot(first_turn.get_or_insert(turn)) > 0.0
    })
}

/// Covers a region of `plane` that may be in several pieces: what lies to the left of the loops,
/// seen from the plane's front.
pub fn triangulate_loops<'a>(
    vertices: &[Point],
    loops: impl Iterator<Item = &'a [u32]>,
    plane: &Plane,
) -> Vec<[u32; 3]> {
    /// Asks the library to derive its precision from the size of the coordinates.
    const AUTOMATIC_EPSILON: f64 = -1.0;
    let flatten = plane.flattener();
    let corner = |&index: &u32| {
        let flat = flatten(vertices[index as usize]);
        PolyVert { pos: Vec2::new(flat.x, flat.y), idx: index as i32 }
    };
    let loops = loops.filter(|indices| indices.len() >= 3);
    let polygons: Vec<Vec<PolyVert>> = loops.map(|it| it.iter().map(corner).collect()).collect();
    let is_large = polygons.iter().map(Vec::len).sum::<usize>() > CLIPPED_CORNERS_MAX;
    is_large.then(|| by_delaunay(&polygons)).flatten().unwrap_or_else(|| {
        let clipped = triangulate_idx(&polygons, AUTOMATIC_EPSILON, false);
        clipped.iter().map(|ear| [ear.x as u32, ear.y as u32, ear.z as u32]).collect()
    })
}

fn by_delaunay(polygons: &[Vec<PolyVert>]) -> Option<Vec<[u32; 3]>> {
    let (mut corners, mut sides) = (Vec::<&PolyVert>::new(), Vec::new());
    for polygon in polygons {
        let places: Vec<usize> = (corners.len()..).take(polygon.len()).collect();
        sides.extend(loop_edges(&places));
        corners.extend(polygon);
    }
    let flat: Vec<[f64; 2]> = corners.iter().map(|corner| [corner.pos.x, corner.pos.y]).collect();
    let triangles = delaunay::cover(&flat, &sides)?;
    Some(triangles.iter().map(|places| places.map(|place| corners[place].idx as u32)).collect())
}
