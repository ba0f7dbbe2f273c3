//! Small bodies at slight angles, whose intersections crowd at about the size of the tolerance.

use nalgebra::Matrix4;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use sketchrig_geometry::*;
use sketchrig_solids::boolean;
use sketchrig_types::BooleanKind::{self, Difference, Intersection, Union};
use sketchrig_types::{Mesh, Point, TOLERANCE_MM};

use crate::block;

fn body(random: &mut ChaCha8Rng) -> Mesh {
    let corner: Point = [(); 3].map(|()| f64::from(random.random_range(0..4)));
    let size: Point = [(); 3].map(|()| f64::from(random.random_range(3..=20)));
    let mesh = match random.random_range(0..7) {
        0 | 1 => block(corner, (Vector::from(corner) + Vector::from(size)).into()),
        2 | 3 => cylinder(corner, size[0], size[2], 24),
        4 | 5 => cone(corner, size[0], size[2], 24),
        _ => sphere(corner, size[0], 16),
    };
    let degrees = [0.0, 0.0, 0.1, 0.5, 1.0, 5.0, 30.0, 45.0_f64];
    let [x, y, z] = [(); 3].map(|()| degrees[random.random_range(0..8)].to_radians());
    let center = Vector::from(bounds(&mesh).unwrap().center());
    let turn = Matrix4::from_euler_angles(x, y, z);
    transformed(&mesh, &turn.prepend_translation(&-center).append_translation(&center))
}

fn case(seed: u64) -> (BooleanKind, Mesh, Mesh) {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    ([Union, Difference, Intersection][random.random_range(0..3)], body(random), body(random))
}

#[test]
fn crowded_corners_become_sound_faces() {
    // In each, mending a sliver warps the face beside it, and mending that makes a sliver.
    for seed in [1392, 2139, 5101, 5504, 5620, 7038, 14187, 16226, 22612, 27621, 28669] {
        let (kind, target, tool) = case(seed);
        let [result, common] = [kind, Intersection].map(|it| boolean(it, &target, &tool).unwrap());
        assert_eq!(validate_solid(&result), Ok(()), "seed {seed}");
        let expected = match kind {
            Union => volume(&target) + volume(&tool) - volume(&common),
            Difference => volume(&target) - volume(&common),
            Intersection => volume(&target) - volume(&boolean(Difference, &target, &tool).unwrap()),
        };
        let slack = TOLERANCE_MM * (area(&target) + area(&tool)) / 20.0;
        assert!((volume(&result) - expected).abs() < slack, "seed {seed}");
    }
}

/// A wall thinner than the tolerance may become an edge with four faces; nothing else may be wrong.
#[test]
#[ignore = "takes two minutes when optimised"]
fn no_result_in_90_000_has_a_flawed_face() {
    for seed in 0..90_000 {
        let (kind, target, tool) = case(seed);
        let result = boolean(kind, &target, &tool).unwrap();
        if let Some(flaw) = validate_solid(&result).err().filter(|_| !result.faces.is_empty()) {
            assert!(flaw.message.contains("belongs to 4 faces"), "seed {seed}: {flaw}");
        }
    }
}
