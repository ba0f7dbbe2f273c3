use rstest::rstest;
use sketchrig_geometry::{
    append, flip, prism, translated, validate_solid, volume, volume_within, weld,
};
use sketchrig_types::{Mesh, MeshFace};

use crate::{cube, square};

fn edited(edit: impl FnOnce(&mut Mesh)) -> Mesh {
    let mut mesh = cube(0.0, 100.0);
    edit(&mut mesh);
    mesh
}

fn reversed(mut mesh: Mesh) -> Mesh {
    mesh.faces.iter_mut().for_each(flip);
    mesh
}

fn with(other: Mesh) -> Mesh {
    weld(&edited(|mesh| append(mesh, &other)))
}

fn tube() -> Mesh {
    prism(&square(0.0, 0.0, 9.0), &[square(3.0, 3.0, 3.0)], [0.0, 0.0, 9.0])
}

/// A tetrahedron pressed into the plane, but for `height`.
fn pillow(height: f64) -> Mesh {
    let vertices = vec![[0.0, 0.0, 0.0], [90.0, 0.0, 0.0], [0.0, 90.0, 0.0], [20.0, 20.0, height]];
    let faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]].map(|it| MeshFace::new(it.into()));
    Mesh { vertices, faces: faces.into() }
}

fn tube_with_a_reversed_hole() -> Mesh {
    let mut tube = tube();
    tube.faces[1].holes[0].reverse();
    tube
}

#[rstest]
#[case::two_shells(with(cube(200.0, 210.0)), 1_001_000.0)]
#[case::touching_at_a_corner(with(cube(100.0, 110.0)), 1_001_000.0)]
#[case::tetrahedron(sketchrig_geometry::cone([0.0; 3], 4.0, 3.0_f64.sqrt(), 3), 3.0)]
#[case::barely_not_flat(pillow(7e-6), 4050.0 * 7e-6 / 3.0)]
#[case::tube(tube(), 72.0 * 9.0)]
#[case::thin_sheet(prism(&square(0.0, 0.0, 1000.0), &[], [0.0, 0.0, 0.03125]), 31_250.0)]
#[case::cavity(with(reversed(cube(10.0, 20.0))), 999_000.0)]
#[case::island_in_a_cavity(edited(|mesh| {
    append(mesh, &reversed(cube(10.0, 90.0)));
    append(mesh, &cube(40.0, 50.0));
}), 489_000.0)]
fn accepts(#[case] mesh: Mesh, #[case] expected_volume: f64) {
    assert_eq!(validate_solid(&mesh), Ok(()));
    assert!((volume(&mesh) - expected_volume).abs() < 1e-6);
}

#[rstest]
#[case(Mesh::default(), "faces", "too few faces, 0")]
#[case(edited(|mesh| mesh.vertices.push([0.0, 0.0, 0.01])), "vertices", "vertex 8 is a duplicate of vertex 0")]
#[case(edited(|mesh| mesh.vertices.push([5.0; 3])), "vertices", "vertex 8 is unused")]
#[case(edited(|mesh| mesh.faces[3].outer[0] = 8), "faces[3]", "index 8 is out of range")]
#[case(edited(|mesh| mesh.faces[2].outer.push(0)), "faces[2]", "vertex 0 is a duplicate")]
#[case(edited(|mesh| mesh.faces.push(MeshFace::default())), "faces[6]", "too few")]
#[case(edited(|mesh| mesh.vertices[7][2] += 1.0), "faces[1]", "non-coplanar")]
#[case(tube_with_a_reversed_hole(), "faces[1]", "hole 0 is wound the same way")]
#[case(edited(|mesh| mesh.faces.truncate(5)), "faces", "4 open edges")]
#[case(with(translated(&cube(0.0, 100.0), [100.0, 100.0, 0.0])), "faces", "non-manifold")]
#[case(edited(|mesh| flip(&mut mesh.faces[4])), "faces", "inconsistently wound")]
#[case(pillow(5e-6), "faces", "is flat")]
#[case(edited(|mesh| drop(mesh.faces.remove(1))), "faces", "the edge from vertex 4 to vertex 5 belongs only")]
#[case(reversed(cube(0.0, 10.0)), "faces", "inside-out: the shell with face 0 encloses -1000 mm3")]
#[case(with(reversed(cube(200.0, 210.0))), "faces", "inside-out: the shell with face 6")]
#[case(with(cube(10.0, 20.0)), "faces", "as a cavity")]
fn refuses(#[case] mesh: Mesh, #[case] field: &str, #[case] expected: &str) {
    let flaw = validate_solid(&mesh).unwrap_err();
    assert_eq!(flaw.field, field, "{flaw}");
    assert!(flaw.message.contains(expected), "{flaw}");
}

/// Shells that touch, far from the origin and off the axes, still know their inside from the air.
#[rstest]
fn a_shell_that_touches_another_is_a_cavity_only_inside_it(
    #[values(0, 1, 2)] axis: usize,
    #[values(-10.0, 0.0, 40.0, 90.0, 100.0)] offset: f64,
    #[values(0, 1, 2, 3, 4, 5)] first_face: usize,
) {
    let mut corner = [20.0, 30.0, 50.0];
    corner[axis] = offset;
    let mut small = translated(&cube(0.0, 10.0), corner);
    small.faces.rotate_left(first_face);
    let is_sound = |shell: &Mesh| {
        let mut mesh = edited(|mesh| append(mesh, shell));
        for [x, y, z] in &mut mesh.vertices {
            (*x, *y, *z) = (5e3 + 0.6 * *x - 0.8 * *y, 0.8 * *x + 0.6 * *y - 2e3, *z + *x / 4.0);
        }
        validate_solid(&mesh).is_ok()
    };
    let is_inside = (0.0..100.0).contains(&offset);
    assert_eq!((is_sound(&reversed(small.clone())), is_sound(&small)), (is_inside, !is_inside));
}

#[rstest]
#[case::cube(cube(0.0, 100.0), Some(1e6))]
#[case::inside_out(reversed(cube(0.0, 100.0)), Some(1e6))]
#[case::two_faces_reversed(edited(|mesh| mesh.faces[..2].iter_mut().for_each(flip)), Some(1e6))]
#[case::cavity(with(reversed(cube(10.0, 20.0))), Some(1e6 - 1e3))]
#[case::meeting_along_an_edge(with(translated(&cube(0.0, 100.0), [100.0, 100.0, 0.0])), Some(2e6))]
#[case::open(edited(|mesh| mesh.faces.truncate(5)), None)]
#[case::empty(Mesh::default(), None)]
#[case::two_shells_and_a_reversed_face(
    edited(|mesh| { flip(&mut mesh.faces[1]); append(mesh, &cube(10.0, 20.0)) }),
    None
)]
fn the_volume_within(#[case] mesh: Mesh, #[case] expected: Option<f64>) {
    assert_eq!(volume_within(&mesh), expected);
}
