use nalgebra::Matrix4;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;
use sketchrig_geometry::*;
use sketchrig_types::{Mesh, MeshFace, Point};

use crate::{cube, square};

#[rstest]
#[case(cube(0.0, 100.0), 6, 1_000_000.0)]
#[case(cylinder([5.0; 3], 100.0, 100.0, 24), 26, 776_457.1)]
#[case(cone([5.0; 3], 100.0, 100.0, 24), 25, 258_819.0)]
#[case(sphere([5.0; 3], 100.0, 16), 256, 505_342.5)]
#[case(sphere([5.0; 3], 1.051, 16), 256, 0.587)]
#[case(prism(&square(0.0, 0.0, 9.0), &[square(3.0, 3.0, 3.0)], [1.0, 0.0, -2.0]), 10, 144.0)]
fn primitives_are_solids(#[case] mesh: Mesh, #[case] faces: usize, #[case] expected_volume: f64) {
    assert_eq!(validate_solid(&mesh), Ok(()));
    assert!(is_closed(&mesh));
    assert_eq!(mesh.faces.len(), faces);
    assert!((volume(&mesh) - expected_volume).abs() < 0.06, "{}", volume(&mesh));
}

#[test]
fn loose_faces_weld_into_a_solid() {
    let ball = sphere([0.0; 3], 100.0, 12);
    let mut loose = Mesh::default();
    for (index, face) in ball.faces.iter().enumerate() {
        let corners: Vec<Point> = face.outer.iter().map(|&at| ball.vertices[at as usize]).collect();
        append(&mut loose, &translated(&polygon(&corners, &[]), [1e-4 * index as f64, 0.0, 0.0]));
    }
    assert!(!is_closed(&loose));
    assert_eq!(weld(&loose).vertices.len(), ball.vertices.len());
    assert!(is_closed(&weld(&loose)));
}

/// With a spacing of 10, the holes touch at their corners.
#[rstest]
fn a_face_with_many_holes_is_covered_exactly(
    #[values(10, 100)] count: u32,
    #[values(10.0, 20.0)] spacing: f64,
    #[values(0.0, 0.7)] turn: f64,
) {
    let hole = |index: u32| {
        square(5.0 + f64::from(index) * spacing, 5.0 + f64::from(index % 2) * 10.0, 10.0)
    };
    let holes: Vec<_> = (0..count).map(hole).collect();
    let place = Matrix4::new_rotation(Vector::new(turn, 2.0 * turn, 0.0));
    let face = transformed(&polygon(&square(0.0, 0.0, 3000.0), &holes), &place);
    let front = Vector::from(face_normal(&face.vertices, &face.faces[0]));
    let pieces = triangles(&face);
    let areas = pieces.iter().map(|corners| area_vector(&face.vertices, corners).dot(&front));
    assert!(areas.clone().all(|area| area > -1e-6));
    assert!((areas.sum::<f64>() - (9e6 - 100.0 * f64::from(count))).abs() < 1e-3);
    assert_eq!(pieces.len() as u32, 4 + 4 * count + 2 * count - 2);
}

fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 64, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_star_prism_keeps_its_measures_wherever_it_is_put(
        radii in prop::collection::vec(40.0..100.0, 5..260),
        turn in prop::array::uniform3(-3.0..3.0),
        offset in prop::array::uniform3(-1e6..1e6),
        mirror in prop::sample::select(vec![1.0, -1.0]),
    ) {
        let step = std::f64::consts::TAU / radii.len() as f64;
        let spoke = |(index, radius): (u32, &f64)| {
            let (sine, cosine) = (step * f64::from(index)).sin_cos();
            [radius * cosine, radius * sine, 0.0]
        };
        let star: Vec<Point> = (0..).zip(&radii).map(spoke).collect();
        let base: f64 = loop_edges(&radii).map(|[a, b]| a * b * step.sin() / 2.0).sum();
        let place = Matrix4::new_rotation(turn.into())
            .prepend_nonuniform_scaling(&Vector::new(mirror, 1.0, 1.0))
            .append_translation(&Vector::from(offset));
        let mesh = transformed(&prism(&star, &[square(-5.0, -5.0, 10.0)], [0.0, 0.0, 7.0]), &place);

        prop_assert_eq!(validate_solid(&mesh), Ok(()));
        prop_assert!((volume(&mesh) - (base - 100.0) * 7.0).abs() < 1e-3);
        let faces = triangles(&mesh).iter().map(|corners| MeshFace::new(corners.to_vec())).collect();
        let triangulated = Mesh { vertices: mesh.vertices.clone(), faces };
        prop_assert!(is_closed(&triangulated));
        prop_assert!((area(&triangulated) - area(&mesh)).abs() < 1e-3);
    }

    #[test]
    fn validation_survives_any_mesh(
        vertices in prop::collection::vec(prop::array::uniform3(-3..3), 0..9),
        loops in prop::collection::vec(prop::collection::vec(0..8u32, 0..6), 0..7),
    ) {
        let vertices = vertices.iter().map(|point| point.map(f64::from)).collect();
        let mesh = Mesh { vertices, faces: loops.into_iter().map(MeshFace::new).collect() };
        prop_assert!(validate_solid(&mesh).is_err() || is_closed(&mesh) && volume(&mesh) > 0.0);
    }
}
