//! What a bridge accepts as a face and as a solid. The Ruby extension applies the same rules in
//! the same order, and the first one broken is reported. "Tolerance" is 0.0254 mm.
//!
//! # A face
//!
//! The field is `holes` if a hole is at fault, else `vertices`.
//!
//! 1. Every coordinate is finite and within 1e9 mm of zero.
//! 2. Every loop has at least three vertices.
//! 3. No two vertices, of any loops, are closer than the tolerance.
//! 4. No loop is collinear. With A its first vertex, B the vertex farthest from A, and C the vertex
//!    farthest from the line AB, C is at least the tolerance from that line.
//! 5. No vertex is farther than the tolerance from the plane ABC of the outer loop.
//! 6. No two edges cross, and no vertex touches (within 1e-6 mm) an edge that does not end at it.
//! 7. Every hole is inside the outer loop and outside the other holes.
//!
//! # A solid
//!
//! 1. `vertices`: face rules 1 and 3, over the whole list.
//! 2. `faces[i]`, face by face: every index is in range; face rules 2 to 7; every hole winds against
//!    the outer loop.
//! 3. `faces`: there are at least four.
//! 4. `faces`: every edge has exactly two faces (else the solid is open, or non-manifold).
//! 5. `faces`: those two run along it in opposite directions (else it is inconsistently wound).
//! 6. `vertices`: every vertex belongs to a face.
//! 7. `faces`: every shell (faces joined by edges) encloses a volume, and that volume is positive
//!    unless the shell is a cavity in the solid's material, when it is negative.
//!
//! As in SketchUp, faces that pass through one another are not looked for.

mod face;
mod outline;
mod solid;

pub use face::{flat_plane, validate_face};
use sketchrig_types::COORDINATE_MM_MAX;
use sketchrig_types::{Point, TOLERANCE_MM};
pub use solid::validate_solid;

use crate::{Vector, Welder};

/// Closer than this, things touch and only rounding parts them.
const TOUCH_MM: f64 = 1e-6;

/// Why geometry is refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {message}")]
pub struct Flaw {
    /// Relative to the payload: `vertices`, `holes`, `faces` or `faces[3]`.
    pub field: String,
    /// What is wrong, where, by how much, and what to do about it.
    pub message: String,
}

impl Flaw {
    fn new(field: impl Into<String>, message: String) -> Self {
        Self { field: field.into(), message }
    }
}

/// A broken rule, with the vertex that decides which field is at fault.
struct Fault {
    vertex: u32,
    message: String,
}

/// How messages refer to the vertex with a given index.
type Namer<'a> = &'a dyn Fn(u32) -> String;

fn check_coordinates(vertices: &[Point], name: Namer) -> Result<(), Fault> {
    let in_range = |point: &Point| point.iter().all(|value| value.abs() <= COORDINATE_MM_MAX);
    let Some(index) = vertices.iter().position(|point| !in_range(point)) else { return Ok(()) };
    let message = format!(
        "{} is at {:?}; coordinates must be finite and within {COORDINATE_MM_MAX} mm of zero",
        name(index as u32),
        vertices[index],
    );
    Err(Fault { vertex: index as u32, message })
}

fn check_distinct(vertices: &[Point], name: Namer) -> Result<(), Fault> {
    let mut welder = Welder::default();
    for (vertex, &point) in (0..).zip(vertices) {
        let earlier = welder.insert(point);
        if earlier != vertex {
            let gap = (Vector::from(point) - Vector::from(vertices[earlier as usize])).norm();
            let message = format!(
                "{} is a duplicate of {}: they are {} mm apart, and points closer than \
                 {TOLERANCE_MM} mm merge; list the point once (loops close by themselves)",
                name(vertex),
                name(earlier),
                amount(gap),
            );
            return Err(Fault { vertex, message });
        }
    }
    Ok(())
}

/// A measurement rounded to four places, for a message.
fn amount(value: f64) -> f64 {
    sketchrig_types::rounded(value, 4)
}
