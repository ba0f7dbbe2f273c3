use nalgebra::Matrix4;
use rstest::rstest;
use sketchrig_geometry::*;
use sketchrig_solids::{Operand, boolean, boolean_many};
use sketchrig_types::BooleanKind::{self, Difference, Intersection, Union};
use sketchrig_types::Mesh;

use crate::block;

fn cube() -> Mesh {
    block([0.0; 3], [100.0; 3])
}

fn painted(mut mesh: Mesh, material: &str) -> Mesh {
    mesh.faces.iter_mut().for_each(|face| face.material_id = Some(material.into()));
    mesh
}

fn beside(gap: f64) -> Mesh {
    block([100.0 + gap, 0.0, 0.0], [200.0, 100.0, 100.0])
}

#[rstest]
#[case::through_hole(Difference, block([25.0, 25.0, -9.0], [75.0, 75.0, 109.0]), 10, 750e3, 75e3)]
#[case::flush_hole(Difference, block([25.0, 25.0, 0.0], [75.0, 75.0, 100.0]), 10, 750e3, 75e3)]
#[case::nearly_flush_hole(Difference, block([25.0, 25.0, 0.01], [75.0, 75.0, 99.98]), 10, 750e3, 75e3)]
#[case::flush_corner(Difference, block([50.0; 3], [100.0; 3]), 9, 875e3, 60e3)]
#[case::cavity(Difference, block([25.0; 3], [75.0; 3]), 12, 875e3, 75e3)]
#[case::cut_in_two(Difference, block([40.0, 0.0, 0.0], [60.0, 100.0, 100.0]), 12, 800e3, 72e3)]
#[case::itself(Difference, cube(), 0, 0.0, 0.0)]
#[case::touching(Difference, beside(0.0), 6, 1e6, 60e3)]
#[case::touching(Union, beside(0.0), 6, 2e6, 100e3)]
#[case::nearly_touching(Union, beside(0.02), 6, 2e6, 100e3)]
#[case::apart(Union, beside(50.0), 12, 1.5e6, 100e3)]
#[case::nested(Union, block([25.0; 3], [75.0; 3]), 6, 1e6, 60e3)]
#[case::crossing_on_top(Union, block([-50.0, 40.0, 100.0], [150.0, 60.0, 110.0]), 14, 1.04e6, 68.4e3)]
#[case::peg_level_with_the_base(Union, block([40.0, 100.0, 0.0], [60.0, 150.0, 10.0]), 10, 1.01e6, 63e3)]
#[case::corner_to_corner(Union, block([100.0; 3], [200.0; 3]), 12, 2e6, 120e3)]
#[case::itself(Union, cube(), 6, 1e6, 60e3)]
#[case::touching(Intersection, beside(0.0), 0, 0.0, 0.0)]
#[case::apart(Intersection, beside(50.0), 0, 0.0, 0.0)]
#[case::overlapping(Intersection, beside(-30.0), 6, 300e3, 32e3)]
#[case::nested(Intersection, block([25.0; 3], [75.0; 3]), 6, 125e3, 15e3)]
fn a_cube_with(
    #[case] kind: BooleanKind,
    #[case] tool: Mesh,
    #[case] faces: usize,
    #[case] expected_volume: f64,
    #[case] expected_area: f64,
    #[values([0.0; 3], [0.3, -0.7, 1.1])] turn: [f64; 3],
    #[values(0.0, 1e6)] distance: f64,
) {
    let place = Matrix4::new_rotation(turn.into()).append_translation(&Vector::repeat(distance));
    let result = boolean(kind, &transformed(&cube(), &place), &transformed(&tool, &place)).unwrap();
    assert_eq!(result.faces.len(), faces);
    assert!((volume(&result) - expected_volume).abs() < 1e-3, "{}", volume(&result));
    assert!((area(&result) - expected_area).abs() < 1e-4, "{}", area(&result));
    assert!(result == Mesh::default() || validate_solid(&result).is_ok());
}

#[test]
fn square_operands_give_exact_coordinates() {
    let result =
        boolean(Difference, &cube(), &block([0.0, 0.1, 33.3], [70.7, 100.0, 100.0])).unwrap();
    let expected = [0.0, 0.1, 33.3, 70.7, 100.0];
    assert!(
        result.vertices.as_flattened().iter().all(|value| expected.contains(value)),
        "{result:?}"
    );
}

#[rstest]
#[case::hole(Difference, block([25.0, 25.0, 0.0], [75.0, 75.0, 100.0]), 55e3, 20e3)]
#[case::touch_leaves_no_print(Difference, block([100.0, 9.0, 9.0], [120.0, 20.0, 20.0]), 60e3, 0.0)]
#[case::overlap_stays_the_targets(Union, beside(-50.0), 50e3, 50e3)]
fn faces_keep_their_materials(
    #[case] kind: BooleanKind,
    #[case] tool: Mesh,
    #[case] red: f64,
    #[case] blue: f64,
) {
    let result = boolean(kind, &painted(cube(), "red"), &painted(tool, "blue")).unwrap();
    let area_of = |material: &str| {
        let faces =
            result.faces.iter().filter(|face| face.material_id.as_deref() == Some(material));
        faces.map(|face| face_area(&result.vertices, face)).sum::<f64>()
    };
    assert_eq!((area_of("red"), area_of("blue")), (red, blue));
}

#[test]
fn many_cutters_may_touch_each_other() {
    let window = |index: u32| {
        let x = 500.0 + f64::from(index / 2) * 1000.0 + f64::from(index % 2) * 300.0;
        block([x, 0.0, 900.0], [x + 300.0, 100.0, 2000.0])
    };
    let turn = Matrix4::new_rotation(Vector::z() * 0.4);
    let wall = transformed(&block([0.0; 3], [51_000.0, 100.0, 2400.0]), &turn);
    let windows: Vec<Mesh> = (0..100).map(|index| transformed(&window(index), &turn)).collect();
    let result = boolean_many(Difference, &wall, &windows).unwrap();
    assert_eq!(validate_solid(&result), Ok(()));
    assert_eq!(result.faces.len(), 6 + 50 * 4);
    assert!((volume(&result) - (volume(&wall) - 100.0 * 33e6)).abs() < 0.1);
}

#[test]
fn a_pocket_that_touches_an_edge_at_one_point_is_still_a_solid() {
    let mut pyramid = cone([0.0, 20.0, 0.0], 60.0, 30.0, 4);
    pyramid.vertices[2] = [0.0, 50.0, 0.0];
    let result = boolean(Difference, &cube(), &pyramid).unwrap();
    assert_eq!(validate_solid(&result), Ok(()));
    assert!((volume(&result) - (1e6 - 18e3)).abs() < 1e-6);
}

#[test]
fn boxes_that_share_only_an_edge_keep_their_volume() {
    let result = boolean(Union, &cube(), &translated(&cube(), [100.0, 100.0, 0.0])).unwrap();
    assert_eq!((result.faces.len(), volume(&result)), (12, 2e6));
    assert!(!is_closed(&result));
}

#[rstest]
#[case::open(|mesh: &mut Mesh| mesh.faces.truncate(5), "open")]
#[case::inside_out(|mesh: &mut Mesh| mesh.faces.iter_mut().for_each(flip), "inside-out")]
#[case::one_face_reversed(|mesh: &mut Mesh| flip(&mut mesh.faces[0]), "inconsistently wound")]
#[case::empty(|mesh: &mut Mesh| *mesh = Mesh::default(), "too few faces")]
#[case::bad_index(|mesh: &mut Mesh| mesh.vertices.truncate(7), "out of range")]
fn a_non_solid_operand_is_an_error(#[case] spoil: fn(&mut Mesh), #[case] reason: &str) {
    let mut spoilt = cube();
    spoil(&mut spoilt);
    let error = boolean(Difference, &cube(), &spoilt).unwrap_err();
    assert_eq!(error.operand, Operand::Tool(0));
    assert!(error.reason.contains(reason), "{error}");
    assert_eq!(boolean(Union, &spoilt, &cube()).unwrap_err().operand, Operand::Target);
}
