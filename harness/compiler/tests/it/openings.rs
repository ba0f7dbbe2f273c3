use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_compiler::ObjectKind;

use crate::design::*;

const PLAIN: f64 = 4000. * 200. * HEIGHT;

fn in_straight_wall(openings: Value) -> Built {
    let walls = json!({"w": wall(&[[0., 0.], [4000., 0.]], 200., "center")});
    sound(json!({"walls": walls, "openings": openings}))
}

#[test]
fn a_window_is_a_hole_in_one_solid_with_a_pane() {
    let built =
        in_straight_wall(json!({"o": opening("window", "w", [1000., 1200.], [900., 1000.])}));
    assert_close(built.volume("wall:w"), PLAIN - 1200. * 200. * 1000.);
    let faces = &built.mesh("wall:w").faces;
    assert_eq!((faces.len(), faces.iter().filter(|face| face.holes.len() == 1).count()), (10, 2));
    assert_eq!(built.bounds("window:o"), [[1000., -10., 900.], [2200., 10., 1900.]]);
}

#[rstest]
#[case(json!({}), [[1000., 100., 0.], [1040., 900., 2000.]])]
#[case(json!({"swing_direction": "right"}), [[1760., 100., 0.], [1800., 900., 2000.]])]
#[case(json!({"open_side": "opposite"}), [[1000., -900., 0.], [1040., -100., 2000.]])]
fn a_door_has_an_open_leaf(#[case] extra: Value, #[case] leaf: [[f64; 3]; 2]) {
    let built = in_straight_wall(json!({"o": with(door("w", 1000.), extra)}));
    assert_close(built.volume("wall:w"), PLAIN - 800. * 200. * 2000.);
    assert_eq!(built.bounds("door:o"), leaf);
}

#[test]
fn a_door_opens_into_the_space_that_it_names() {
    let built = sound(json!({
        "spaces": {"a": room("other", [0., 0.], [3000., 3000.]), "b": room("other", [3000., 0.], [6000., 3000.])},
        "openings": {"o": with(door("a_east", 1000.), json!({"open_to_space": "b"}))},
    }));
    assert_eq!(built.bounds("door:o"), [[3050., 1000., 0.], [3850., 1040., 2000.]]);
}

/// Fault 11: a transom above a door failed in mid-replay.
#[rstest]
#[case::with_a_lintel(2100.)]
#[case::touching(2000.)]
fn openings_may_be_stacked(#[case] sill: f64) {
    let transom = opening("window", "w", [1000., 800.], [sill, 300.]);
    let built = in_straight_wall(json!({"door": door("w", 1000.), "transom": transom}));
    assert_close(built.volume("wall:w"), PLAIN - 800. * 200. * 2300.);
}

#[test]
fn openings_that_touch_at_a_corner_still_leave_a_solid() {
    let built = in_straight_wall(json!({
        "low": opening("opening", "w", [1000., 500.], [500., 500.]),
        "high": opening("opening", "w", [1500., 500.], [1000., 500.]),
    }));
    let removed = PLAIN - built.volume("wall:w");
    assert!((removed / (2. * 500. * 500. * 200.) - 1.).abs() < 1e-3, "{removed}");
}

#[rstest]
#[case::at_the_start([0., 800.], [0., 2000.])]
#[case::at_the_end([3200., 800.], [500., 2000.])]
#[case::full_height([1000., 800.], [0., HEIGHT])]
#[case::full_length([0., 4000.], [1000., 500.])]
fn an_opening_may_reach_the_walls_edges(#[case] along: [f64; 2], #[case] up: [f64; 2]) {
    let built = in_straight_wall(json!({"o": opening("opening", "w", along, up)}));
    assert_close(built.volume("wall:w"), PLAIN - along[1] * 200. * up[1]);
    assert_eq!(built.objects.len(), 1);
}

/// Fault 8: a door's sill was silently put at 0.
#[test]
fn a_door_keeps_its_sill() {
    let built = in_straight_wall(json!({"o": opening("door", "w", [1000., 800.], [150., 2000.])}));
    assert_eq!([100., 200.].map(|z| built.walls_at([1400., 0., z])), [1, 0]);
    assert_eq!(built.bounds("door:o")[0][2], 150.);
}

/// Fault 8: an opening across a bend became two.
#[rstest]
#[case("center", 0.)]
#[case("outer", 200.)]
#[case("inner", -200.)]
fn an_opening_wraps_a_corner(
    #[case] alignment: &str,
    #[case] corner: f64,
    #[values("window", "door")] kind: &str,
) {
    let built = sound(json!({
        "walls": {"w": wall(&[[0., 0.], [4000., 0.], [4000., 3000.]], 200., alignment)},
        "openings": {"o": opening(kind, "w", [3000., 1800.], [900., 1000.])},
    }));
    let middle = 1800. + corner;
    assert_close(built.volume("wall:w"), (7000. + corner) * 200. * HEIGHT - middle * 200. * 1000.);
    let thickness = if kind == "door" { 40. } else { 20. };
    assert_close(built.volume(&format!("{kind}:o")), middle * thickness * 1000.);
    assert_eq!(built.objects.len(), 2);
}

#[test]
fn an_opening_wraps_the_start_of_a_loop() {
    let path = [[0., 0.], [4000., 0.], [4000., 3000.], [0., 3000.], [0., 0.]];
    let built = sound(json!({
        "walls": {"w": wall(&path, 200., "center")},
        "openings": {"o": opening("window", "w", [13500., 1000.], [900., 1000.])},
    }));
    assert_close(built.volume("wall:w"), 14000. * 200. * HEIGHT - 1000. * 200. * 1000.);
}

#[test]
fn an_opening_goes_through_walls_that_stand_back_to_back() {
    let built = sound(json!({
        "spaces": {"a": room("other", [0., 0.], [3000., 3000.]), "b": room("other", [3200., 0.], [6000., 3000.])},
        "openings": {"o": door("a_east", 1000.)},
    }));
    assert_eq!([3050., 3150.].map(|x| built.walls_at([x, 1400., 1000.])), [0, 0]);
    assert_eq!([3050., 3150.].map(|x| built.walls_at([x, 500., 1000.])), [1, 1]);
}

/// Fault 6: space walls could not host openings.
#[rstest]
#[case::owner("a_east", 500.)]
#[case::neighbour("b_west", 1700.)]
fn a_shared_wall_hosts_from_either_side(#[case] host: &str, #[case] offset: f64) {
    let built = sound(json!({
        "spaces": {"a": room("other", [0., 0.], [3000., 3000.]), "b": room("other", [3000., 0.], [6000., 3000.])},
        "openings": {"o": door(host, offset)},
    }));
    assert_close(built.volume("wall:a_east"), (3000. * HEIGHT - 800. * 2000.) * 100.);
    assert_eq!([490., 510., 1290., 1310.].map(|y| built.walls_at([3000., y, 1000.])), [1, 0, 0, 1]);
}

#[test]
fn a_long_row_of_windows_is_cut() {
    let window = |at: u32| {
        opening("window", "w", [f64::from(at) * 1000. + 100., 500.], [500. + f64::from(at), 1000.])
    };
    let openings: serde_json::Map<_, _> =
        (0..200).map(|at| (format!("o{at}"), window(at))).collect();
    let walls = json!({"w": wall(&[[0., 0.], [120_000., 160_000.]], 200., "inner")});
    let built = sound(json!({"walls": walls, "openings": openings}));
    assert_close(built.volume("wall:w"), (200_000. * HEIGHT - 200. * 500. * 1000.) * 200.);
    assert_eq!(built.mesh("wall:w").faces.len(), 6 + 4 * 200);
    assert_eq!(built.ids(ObjectKind::Window).len(), 200);
}

/// The square jamb and the mitre differ by a sliver, whose side once merged the two faces beside it.
#[test]
fn an_opening_may_end_at_a_very_slight_bend() {
    let built = sound(json!({
        "walls": {"w": wall(&[[0., 0.], [0., 2000.], [3., 4000.]], 240., "center")},
        "openings": {"o": opening("door", "w", [1500., 500.], [0., 2000.])},
    }));
    assert_close(built.volume("wall:w"), (4000. * HEIGHT - 500. * 2000.) * 240.);
}
