//! Solids with their faces pointing outward. Sizes are not checked here.

use std::f64::consts::{PI, TAU};

use sketchrig_types::{Bounds, Mesh, MeshFace, Point};

use crate::edit::renumbered;
use crate::measure::area_vector;
use crate::{Vector, flip, loop_edges};

/// A box on [`Bounds::corners`]. Its faces look along -Z, +Z, -Y, +X, +Y and -X.
pub fn cuboid(bounds: Bounds) -> Mesh {
    const FACES: [[u32; 4]; 6] =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [1, 3, 7, 5], [3, 2, 6, 7], [2, 0, 4, 6]];
    let faces = FACES.iter().map(|corners| MeshFace::new(corners.to_vec())).collect();
    Mesh { vertices: bounds.corners().to_vec(), faces }
}

/// One face, looking as `outer` winds. Holes may be given either way round.
pub fn polygon(outer: &[Point], holes: &[Vec<Point>]) -> Mesh {
    let mut vertices = outer.to_vec();
    let mut face = MeshFace::new((0..outer.len() as u32).collect());
    let front = area_vector(&vertices, &face.outer);
    for hole in holes {
        let mut indices: Vec<u32> = (vertices.len() as u32..).take(hole.len()).collect();
        vertices.extend(hole);
        if area_vector(&vertices, &indices).dot(&front) > 0.0 {
            indices.reverse();
        }
        face.holes.push(indices);
    }
    Mesh { vertices, faces: vec![face] }
}

/// A flat outline swept by `offset`. Loops may be given either way round. The faces are the
/// outline, its moved copy, and then the sides.
pub fn prism(outer: &[Point], holes: &[Vec<Point>], offset: Point) -> Mesh {
    let offset = Vector::from(offset);
    let Mesh { mut vertices, mut faces } = polygon(outer, holes);
    if area_vector(&vertices, &faces[0].outer).dot(&offset) < 0.0 {
        flip(&mut faces[0]);
    }
    let count = vertices.len() as u32;
    vertices.extend_from_within(..);
    for point in &mut vertices[count as usize..] {
        *point = (Vector::from(*point) + offset).into();
    }
    let side = |[from, to]: [u32; 2]| MeshFace::new(vec![from, to, to + count, from + count]);
    let sides: Vec<MeshFace> = faces[0].loops().flat_map(loop_edges).map(side).collect();
    faces.push(renumbered(&faces[0], |index| index + count));
    flip(&mut faces[0]);
    faces.extend(sides);
    Mesh { vertices, faces }
}

/// An upright cylinder whose nominal box starts at `corner`. Vertex 0 looks along +X.
pub fn cylinder(corner: Point, diameter: f64, height: f64, segments: u32) -> Mesh {
    let radius = diameter / 2.0;
    let base: Vec<Point> = ring(above(corner, radius, 0.0), radius, segments).collect();
    prism(&base, &[], [0.0, 0.0, height])
}

/// A cone on the base of the [`cylinder`] with the same arguments.
pub fn cone(corner: Point, diameter: f64, height: f64, segments: u32) -> Mesh {
    let radius = diameter / 2.0;
    let base = ring(above(corner, radius, 0.0), radius, segments);
    let vertices = base.chain([above(corner, radius, height)]).collect();
    let side = |index| MeshFace::new(vec![index, (index + 1) % segments, segments]);
    let bottom = MeshFace::new((0..segments).rev().collect());
    Mesh { vertices, faces: [bottom].into_iter().chain((0..segments).map(side)).collect() }
}

/// A sphere of `segments` bands by `segments` sectors, whose nominal box starts at `corner`. The
/// poles are on Z, ringed by triangles.
pub fn sphere(corner: Point, diameter: f64, segments: u32) -> Mesh {
    let radius = diameter / 2.0;
    let mut vertices = vec![above(corner, radius, 0.0)];
    for level in 1..segments {
        let (sine, cosine) = (PI * f64::from(level) / f64::from(segments)).sin_cos();
        let center = above(corner, radius, radius - radius * cosine);
        vertices.extend(ring(center, radius * sine, segments));
    }
    vertices.push(above(corner, radius, diameter));
    let at = |level: u32, sector: u32| match level {
        0 => 0,
        _ if level == segments => vertices.len() as u32 - 1,
        _ => 1 + (level - 1) * segments + sector % segments,
    };
    let patch = |level, sector| {
        let (up, next) = (level + 1, sector + 1);
        let mut corners = vec![at(level, sector), at(level, next), at(up, next), at(up, sector)];
        corners.dedup();
        MeshFace::new(corners)
    };
    let faces = (0..segments * segments).map(|n| patch(n / segments, n % segments)).collect();
    Mesh { vertices, faces }
}

/// The point on a round shape's axis at `height`.
fn above([x, y, z]: Point, radius: f64, height: f64) -> Point {
    [x + radius, y + radius, z + height]
}

fn ring([x, y, z]: Point, radius: f64, segments: u32) -> impl Iterator<Item = Point> {
    (0..segments).map(move |index| {
        let (sine, cosine) = (TAU * f64::from(index) / f64::from(segments)).sin_cos();
        [x + radius * cosine, y + radius * sine, z]
    })
}
