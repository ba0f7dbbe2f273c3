use proptest::prelude::*;
use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_geometry::*;
use sketchrig_protocol::BooleanKind::{Intersection, Union};
use sketchrig_protocol::{Bounds, Mesh, Point, RpcError, code};
use sketchrig_solids::boolean;

use crate::{assert_near, block, placement, run, seeded, with};

pub const TENON: &str = "create_mortise_tenon";
pub const DOVETAIL: &str = "create_dovetail";
pub const FINGERS: &str = "create_finger_joint";

pub fn join(tool: &str, boards: &[Mesh], arguments: Value) -> Result<(Vec<Mesh>, Value), RpcError> {
    let ids = json!({"mortise_id": 0, "tenon_id": 1, "tail_id": 0, "pin_id": 1, "board1_id": 0, "board2_id": 1});
    run(tool, with(ids, arguments), boards)
}

/// Two boards 100 wide and 20 thick, end to end along X.
fn planks(gap: f64) -> [Mesh; 2] {
    [
        block([-200.0, 0.0, 0.0], [0.0, 100.0, 20.0]),
        block([gap, 0.0, 0.0], [gap + 200.0, 100.0, 20.0]),
    ]
}

/// Pushed together as the result says, the boards share no volume and enclose no void.
#[track_caller]
pub fn assert_mates(before: &[Mesh], after: &[Mesh], result: &Value) {
    let direction: Point = serde_json::from_value(result["closing_direction"].clone()).unwrap();
    let closing = direction.map(|part| part * result["gap_mm"].as_f64().unwrap());
    let pushed = translated(&after[1], closing);
    assert_eq!(boolean(Intersection, &after[0], &pushed).unwrap(), Mesh::default());
    let whole = boolean(Union, &after[0], &pushed).unwrap();
    let plain = boolean(Union, &before[0], &translated(&before[1], closing)).unwrap();
    assert_eq!((shells(&whole).len(), whole.faces.len()), (1, plain.faces.len()));
    assert_near(volume(&whole), volume(&plain));
    assert_near(area(&whole), area(&plain));
}

#[rstest]
#[case(TENON, json!({}), -50.0 * 20.0 * 10.0, 1)]
#[case(TENON, json!({"height": 8, "offset_y": 40, "offset_x": 99}), -35.0 * 8.0 * 10.0, 1)]
#[case(FINGERS, json!({}), 3.0 * 10.0 * 20.0 * 10.0, 5)]
#[case(FINGERS, json!({"width": 100, "num_fingers": 4}), 2.0 * 25.0 * 20.0 * 10.0, 4)]
#[case(DOVETAIL, json!({"depth": 4, "angle": 45}), 3.0 * 14.0 * 20.0 * 4.0, 3)]
#[case(DOVETAIL, json!({"width": 100, "depth": 4, "angle": 45}), (3.0 * 24.0 - 4.0) * 20.0 * 4.0, 3)]
fn the_first_board_gains_what_the_second_loses(
    #[case] tool: &str,
    #[case] arguments: Value,
    #[case] gain: f64,
    #[case] cuts: usize,
    #[values(0.0, 30.0, -25.0)] gap: f64,
) {
    let (boards, result) = join(tool, &planks(gap), arguments).unwrap();
    assert_near(volume(&boards[0]), 400e3 + gain);
    assert_near(volume(&boards[1]), 400e3 - gain);
    assert_eq!(result["boolean_cuts"], json!({"attempted": cuts, "failed": 0}));
    assert_eq!(result["gap_mm"], gap);
    assert_mates(&planks(gap), &boards, &result);
}

#[rstest]
#[case::x([100.0, 60.0, 40.0], [300.0, 180.0, 90.0], [90.0, 65.0, 60.0], [100.0, 95.0, 70.0])]
#[case::y([40.0, -90.0, 0.0], [90.0, 0.0, 40.0], [50.0, 0.0, 15.0], [80.0, 10.0, 25.0])]
#[case::z([0.0, 0.0, -50.0], [60.0, 40.0, 0.0], [15.0, 15.0, 0.0], [45.0, 25.0, 10.0])]
fn a_tenon_is_centred_on_the_overlap(
    #[case] low: Point,
    #[case] high: Point,
    #[case] min: Point,
    #[case] max: Point,
) {
    let post = block([0.0; 3], [100.0; 3]);
    let (boards, _) =
        join(TENON, &[post.clone(), block(low, high)], json!({"width": 30, "height": 10})).unwrap();
    assert_eq!(
        bounds(&boolean(Intersection, &post, &boards[1]).unwrap()),
        Some(Bounds { min, max })
    );
}

#[test]
fn a_tenon_on_a_round_leg_stays_within_the_leg() {
    let before = [
        block([0.0, 0.0, 400.0], [300.0, 300.0, 430.0]),
        cylinder([50.0, 50.0, 0.0], 20.0, 400.0, 24),
    ];
    let (boards, result) = join(TENON, &before, json!({})).unwrap();
    assert_near(volume(&boards[1]), volume(&before[1]) * 410.0 / 400.0);
    assert_mates(&before, &boards, &result);
}

#[test]
fn boards_can_take_a_second_joint() {
    let tenon = |offset: f64| json!({"width": 20, "height": 8, "offset_y": offset});
    let (once, _) = join(TENON, &planks(30.0), tenon(-25.0)).unwrap();
    let (twice, result) = join(TENON, &once, tenon(25.0)).unwrap();
    assert_near(volume(&twice[1]), 400e3 + 2.0 * 1600.0);
    assert_mates(&planks(30.0), &twice, &result);
}

#[rstest]
#[case(TENON, translated(&planks(0.0)[1], [0.0, 100.0, 0.0]), json!({}), code::INVALID_PARAMS, "no side of 1 faces")]
#[case(TENON, planks(0.0)[0].clone(), json!({}), code::INVALID_PARAMS, "no side")]
#[case(TENON, sphere([0.0; 3], 50.0, 16), json!({}), code::INVALID_PARAMS, "no side")]
#[case(TENON, Mesh { faces: planks(0.0)[1].faces[1..].to_vec(), ..planks(0.0)[1].clone() }, json!({}), code::FAILED, "not a solid")]
#[case(TENON, planks(0.0)[1].clone(), json!({"tenon_id": 0}), code::INVALID_PARAMS, "same entity")]
#[case(TENON, planks(0.0)[1].clone(), json!({"offset_z": 1e300}), code::INVALID_PARAMS, "offset_z: the joint misses")]
#[case(TENON, planks(0.0)[1].clone(), json!({"depth": 200}), code::FAILED, "in pieces")]
#[case(TENON, planks(0.0)[1].clone(), json!({"width": null}), code::INVALID_PARAMS, "width")]
#[case(DOVETAIL, planks(0.0)[1].clone(), json!({"angle": 60.1}), code::INVALID_PARAMS, "angle")]
#[case(DOVETAIL, planks(0.0)[1].clone(), json!({"num_tails": 5}), code::INVALID_PARAMS, "between their tips")]
#[case(DOVETAIL, planks(0.0)[1].clone(), json!({"num_tails": 26}), code::INVALID_PARAMS, "1 to 25")]
#[case(FINGERS, planks(0.0)[1].clone(), json!({"num_fingers": 51}), code::INVALID_PARAMS, "1 to 50")]
fn refusals(
    #[case] tool: &str,
    #[case] second: Mesh,
    #[case] arguments: Value,
    #[case] code: i32,
    #[case] text: &str,
) {
    let error = join(tool, &[planks(0.0)[0].clone(), second], arguments).unwrap_err();
    assert!(error.code == code && error.message.contains(text), "{error:?}");
}

#[rstest]
#[case(FINGERS, json!({"num_fingers": 50}))]
#[case(DOVETAIL, json!({"num_tails": 25, "width": 98, "depth": 2}))]
#[case(DOVETAIL, json!({"angle": 60, "depth": 2}))]
fn teeth_at_their_limits_still_mate(#[case] tool: &str, #[case] arguments: Value) {
    let (boards, result) = join(tool, &planks(0.0), arguments).unwrap();
    assert_mates(&planks(0.0), &boards, &result);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn joints_mate_however_the_boards_stand(
        tool in prop::sample::select(vec![TENON, DOVETAIL, FINGERS]),
        gap in prop_oneof![Just(0.0), -10.0..50.0],
        (aside, thickness) in (-40..40, 12..60),
        place in placement(),
    ) {
        let (aside, thickness) = (f64::from(aside), f64::from(thickness));
        let other = block([gap, aside, 0.0], [gap + 40.0, aside + 80.0, thickness]);
        let before = [&planks(0.0)[0], &other].map(|board| transformed(board, &place));
        let (boards, result) = join(tool, &before, json!({})).unwrap();
        assert_near(result["gap_mm"].as_f64().unwrap(), gap);
        assert_mates(&before, &boards, &result);
    }
}
