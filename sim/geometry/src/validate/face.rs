use sketchrig_types::{MeshFace, Point, TOLERANCE_MM};

use super::outline::check_outline;
use super::{Fault, Flaw, Namer, amount, check_coordinates, check_distinct};
use crate::{Plane, Vector};

/// Checks one face. Its loops close implicitly and may wind either way.
pub fn validate_face(outer: &[Point], holes: &[Vec<Point>]) -> Result<(), Flaw> {
    let mut vertices = outer.to_vec();
    let mut face = MeshFace::new((0..outer.len() as u32).collect());
    for hole in holes {
        face.holes.push((vertices.len() as u32..).take(hole.len()).collect());
        vertices.extend(hole);
    }
    let name = |vertex: u32| {
        let hole = face.holes.iter().position(|hole| hole.contains(&vertex));
        hole.map_or(format!("vertex {vertex}"), |hole| {
            format!("vertex {} of hole {hole}", vertex - face.holes[hole][0])
        })
    };
    let flaw = |in_hole, message| Flaw::new(if in_hole { "holes" } else { "vertices" }, message);
    let blame = |fault: Fault| flaw(fault.vertex as usize >= outer.len(), fault.message);

    check_coordinates(&vertices, &name).map_err(blame)?;
    check_counts(&face).map_err(|message| flaw(outer.len() >= 3, message))?;
    check_distinct(&vertices, &name).map_err(blame)?;
    check_shape(&vertices, &face, &name).map_err(blame)
}

/// The plane of a loop that keeps face rules 2, 4 and 5, facing either way.
pub fn flat_plane(points: &[Point]) -> Option<Plane> {
    points.get(2)?;
    let indices: Vec<u32> = (0..points.len() as u32).collect();
    let unnamed = |_| String::new();
    let (plane, _) = widest_triangle(points, &indices, 0, &unnamed).ok()?;
    points.iter().all(|point| plane.distance(*point).abs() <= TOLERANCE_MM).then_some(plane)
}

pub(super) fn check_counts(face: &MeshFace) -> Result<(), String> {
    match face.loops().enumerate().find(|(_, indices)| indices.len() < 3) {
        None => Ok(()),
        Some((position, indices)) => Err(format!(
            "{} has too few vertices, {}; give at least 3",
            loop_name(position),
            indices.len()
        )),
    }
}

/// Face rules 4 to 7, for loops of three or more distinct vertices.
pub(super) fn check_shape(vertices: &[Point], face: &MeshFace, name: Namer) -> Result<(), Fault> {
    let (plane, corners) = widest_triangle(vertices, &face.outer, 0, name)?;
    for (position, hole) in (1..).zip(&face.holes) {
        widest_triangle(vertices, hole, position, name)?;
    }
    if face.outer.len() == 3 && face.holes.is_empty() {
        return Ok(());
    }
    let off_plane = |vertex: u32| plane.distance(vertices[vertex as usize]).abs();
    for indices in face.loops() {
        let (vertex, distance) = farthest(indices, off_plane);
        if distance > TOLERANCE_MM {
            let [a, b, c] = corners.map(name);
            let message = format!(
                "the face is non-coplanar: {} is {} mm off the plane of {a}, {b} and {c} (at most \
                 {TOLERANCE_MM} mm); move it onto the plane, or split the face into triangles",
                name(vertex),
                amount(distance),
            );
            return Err(Fault { vertex, message });
        }
    }
    check_outline(vertices, face, &plane, name)
}

/// The triangle ABC of rule 4 and its plane, which unlike the loop's own normal is sound even if the
/// loop crosses itself.
fn widest_triangle(
    vertices: &[Point],
    indices: &[u32],
    position: usize,
    name: Namer,
) -> Result<(Plane, [u32; 3]), Fault> {
    let a = indices[0];
    let origin = vertices[a as usize];
    let spoke = |vertex: u32| Vector::from(vertices[vertex as usize]) - Vector::from(origin);
    let (b, length_squared) = farthest(indices, |vertex| spoke(vertex).norm_squared());
    let line = spoke(b);
    let (c, span_squared) = farthest(indices, |vertex| line.cross(&spoke(vertex)).norm_squared());
    let width = (span_squared / length_squared).sqrt();
    match Plane::through(origin, line.cross(&spoke(c)).into()) {
        Some(plane) if width >= TOLERANCE_MM => Ok((plane, [a, b, c])),
        _ => {
            let message = format!(
                "{} is collinear and has no area: every vertex is within {} mm of the line through \
                 {} and {}; move one at least {TOLERANCE_MM} mm off that line",
                loop_name(position),
                amount(width),
                name(a),
                name(b),
            );
            Err(Fault { vertex: a, message })
        }
    }
}

/// The first vertex with the greatest distance, and that distance.
fn farthest(indices: &[u32], distance: impl Fn(u32) -> f64) -> (u32, f64) {
    let measured = indices.iter().map(|&vertex| (vertex, distance(vertex)));
    measured.fold((indices[0], 0.0), |best, next| if next.1 > best.1 { next } else { best })
}

fn loop_name(position: usize) -> String {
    position.checked_sub(1).map_or("the face".into(), |hole| format!("hole {hole}"))
}
