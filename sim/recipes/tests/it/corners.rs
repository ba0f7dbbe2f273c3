//! Joints on a drawer's corner: the side's end against the front, flush with the front's end.

use std::f64::consts::FRAC_PI_2;

use nalgebra::Matrix4;
use proptest::prelude::*;
use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_geometry::*;
use sketchrig_protocol::BooleanKind::{Difference, Intersection};
use sketchrig_protocol::{Mesh, Point};
use sketchrig_solids::boolean;

use crate::joints::{DOVETAIL, FINGERS, TENON, assert_mates, join};
use crate::{assert_near, block, placement, seeded};

/// Upright: the side runs along X, and the front along Y.
fn corner(side: f64, front: f64, height: f64) -> [Mesh; 2] {
    [block([-300.0, 0.0, 0.0], [0.0, side, height]), block([0.0; 3], [front, 250.0, height])]
}

fn common(one: &Mesh, other: &Mesh) -> Mesh {
    boolean(Intersection, one, other).unwrap()
}

fn flare(depth: f64) -> f64 {
    depth * 15_f64.to_radians().tan()
}

/// Cuts `teeth` teeth over 90 mm of a corner 110 mm high, and checks all that a joiner would.
fn check(tool: &str, teeth: usize, [side, front]: [f64; 2], place: &Matrix4<f64>) {
    let places = 2 * teeth - 1;
    let pitch = 90.0 / places as f64;
    let (arguments, cuts, each) = match tool {
        DOVETAIL => {
            let depth = front.min(15.0);
            (json!({"width": 90, "num_tails": teeth}), teeth, (pitch + flare(depth)) * depth * side)
        }
        FINGERS => (json!({"width": 90, "num_fingers": places}), places, pitch * 10.0 * side),
        _ => (
            json!({"width": 90, "height": 4, "mortise_id": 1, "tenon_id": 0}),
            1,
            90.0 * 4.0 * 10.0,
        ),
    };
    let mut before = corner(side, front, 110.0).map(|board| transformed(&board, place));
    let (mut after, result) = join(tool, &before, arguments).unwrap();
    if tool == TENON {
        after.reverse();
    }
    assert_eq!(result["boolean_cuts"], json!({"attempted": cuts, "failed": 0}));
    assert_eq!(result["warnings"], Value::Null);
    let cut = shells(&common(&after[0], &before[1]));
    assert_eq!(cut.len(), teeth);
    cut.iter().for_each(|tooth| assert_near(tooth.volume, each));
    assert_near(volume(&after[0]) - volume(&before[0]), each * teeth as f64);
    assert_near(volume(&before[1]) - volume(&after[1]), each * teeth as f64);
    let along: Point = serde_json::from_value(result["width_direction"].clone()).unwrap();
    assert_near(Vector::from(along).dot(&place.transform_vector(&Vector::z())).abs(), 1.0);

    let comes_away = |by: Vector| {
        let moved = translated(&after[0], place.transform_vector(&by).into());
        common(&moved, &after[1]).faces.is_empty()
    };
    // Tails hold against a pull along the side, and slide out sideways.
    assert_eq!(comes_away(Vector::x() * -2.0), tool != DOVETAIL);
    assert_eq!(comes_away(Vector::y() * -2.0), tool != TENON);
    if tool == TENON {
        before.reverse();
        after.reverse();
    }
    assert_mates(&before, &after, &result);
}

#[rstest]
fn teeth_run_along_the_joint_on_every_axis(
    #[values((DOVETAIL, 3), (FINGERS, 4), (TENON, 1))] (tool, teeth): (&str, usize),
) {
    let turn = |axis, quarters: u8| {
        Matrix4::new_rotation(Vector::ith(axis, FRAC_PI_2 * f64::from(quarters)))
    };
    for up in [turn(0, 0), turn(0, 1), turn(0, 2), turn(0, 3), turn(1, 1), turn(1, 3)] {
        (0..4).for_each(|quarters| check(tool, teeth, [12.0, 12.0], &(up * turn(2, quarters))));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn teeth_run_along_the_joint_at_any_angle(
        tool in prop::sample::select(vec![DOVETAIL, FINGERS, TENON]),
        teeth in 1..=5_usize,
        thicknesses in prop::array::uniform2((110..250).prop_map(|tenths| f64::from(tenths) / 10.0)),
        place in placement(),
    ) {
        check(tool, if tool == TENON { 1 } else { teeth }, thicknesses, &place);
    }
}

#[test]
fn a_row_that_would_lose_teeth_is_narrowed_to_the_joint() {
    let before = corner(12.0, 12.0, 100.0);
    let (after, result) = join(FINGERS, &before, json!({"width": 400})).unwrap();
    assert_eq!(result["size_mm"], json!({"width": 100.0, "height": 12.0, "depth": 10.0}));
    assert_eq!(shells(&common(&after[0], &before[1])).len(), 3);
    assert_near(volume(&after[0]) - volume(&before[0]), 3.0 * 20.0 * 12.0 * 10.0);
}

#[test]
fn a_tooth_that_would_stand_in_a_notch_is_refused() {
    let [side, front] = corner(12.0, 12.0, 100.0);
    let side = boolean(Difference, &side, &block([-9.0, 0.0, 40.0], [0.0, 12.0, 60.0])).unwrap();
    let error = join(FINGERS, &[side, front], json!({})).unwrap_err();
    assert!(error.message.starts_with("num_fingers: 1 of 3 teeth"), "{error:?}");
}

#[test]
fn a_tenon_whose_width_fits_across_the_board_is_not_turned() {
    let arguments = json!({"width": 4, "height": 60, "mortise_id": 1, "tenon_id": 0});
    let before = corner(12.0, 12.0, 100.0);
    let (after, _) = join(TENON, &before, arguments).unwrap();
    assert_eq!(bounds(&common(&after[1], &before[1])).unwrap().size(), [10.0, 4.0, 60.0]);
}

#[rstest]
fn boards_that_both_fill_the_corner_get_tails_on_an_end(#[values(0, 1)] tail: usize) {
    let mut before = corner(12.0, 18.0, 100.0);
    before[0] = translated(&before[0], [18.0, 0.0, 0.0]);
    let (_, result) =
        join(DOVETAIL, &before, json!({"tail_id": tail, "pin_id": 1 - tail})).unwrap();
    assert_eq!(result["gap_mm"], [-18.0, -12.0][tail]);
}

#[rstest]
#[case::thinner_than_the_side(0.0, json!({"height": 6}))]
#[case::away_from_the_fronts_end(100.0, json!({}))]
fn tails_that_cannot_be_slid_in_are_said_to_be_so(#[case] inset: f64, #[case] arguments: Value) {
    let [side, front] = corner(12.0, 18.0, 100.0);
    let (_, result) =
        join(DOVETAIL, &[translated(&side, [0.0, inset, 0.0]), front], arguments).unwrap();
    assert_eq!(result["warnings"][0]["kind"], "cannot_be_assembled");
}
