use rstest::rstest;
use serde_json::json;
use sketchrig_compiler::{Code, ObjectKind};

use crate::design::*;

const LOOP: [[f64; 2]; 5] = [[0., 0.], [4000., 0.], [4000., 3000.], [0., 3000.], [0., 0.]];

#[rstest]
#[case("inner", 0., 100.)]
#[case("outer", -100., 0.)]
#[case("center", -50., 50.)]
fn alignment_picks_the_side(#[case] alignment: &str, #[case] south: f64, #[case] north: f64) {
    let built = sound(json!({"walls": {"w": wall(&LOOP[..2], 100., alignment)}}));
    assert_eq!(built.bounds("wall:w"), [[0., south, 0.], [4000., north, HEIGHT]]);
}

/// Fault 7: corners overlapped inside the turn and had a notch outside.
#[rstest]
#[case("inner", 4000. * 3000. - 3600. * 2600.)]
#[case("outer", 4400. * 3400. - 4000. * 3000.)]
#[case("center", 4200. * 3200. - 3800. * 2800.)]
fn a_loop_is_one_ring(#[case] alignment: &str, #[case] area: f64) {
    let built = sound(json!({"walls": {"w": wall(&LOOP, 200., alignment)}}));
    assert_close(built.volume("wall:w"), area * HEIGHT);
    let mesh = built.mesh("wall:w");
    assert_eq!((mesh.vertices.len(), mesh.faces.len()), (16, 10));
}

#[rstest]
fn separate_walls_make_the_same_ring(#[values("inner", "outer", "center")] alignment: &str) {
    let side = |at: usize| wall(&LOOP[at..at + 2], 200., alignment);
    let apart = sound(json!({"walls": {"a": side(0), "b": side(1), "c": side(2), "d": side(3)}}));
    let whole = sound(json!({"walls": {"w": wall(&LOOP, 200., alignment)}}));
    assert_close(apart.wall_volume(), whole.wall_volume());
    assert_close(apart.volume("wall:a"), apart.volume("wall:c"));
}

/// What a mitre adds outside a centred wall's corner, it takes away inside.
#[rstest]
fn a_mitre_keeps_a_centred_walls_volume(#[values(1., 30., 90., 135., 160., -45.)] degrees: f64) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let path = [[-3000., 0.], [0., 0.], [3000. * cos, 3000. * sin]];
    let built = sound(json!({"walls": {"w": wall(&path, 100., "center")}}));
    assert_close(built.volume("wall:w"), 6000. * 100. * HEIGHT);
    assert_eq!(built.mesh("wall:w").faces.len(), 8);
}

#[test]
fn a_hairpin_has_no_long_spike() {
    let path = [[-3000., 0.], [0., 0.], [-3000., 400.]];
    let built = sound(json!({"walls": {"w": wall(&path, 100., "center")}}));
    assert!(built.bounds("wall:w")[1][0] <= 400.);
}

#[test]
fn a_leg_shorter_than_the_thickness_still_closes_its_corner() {
    let path = [[0., 0.], [1000., 0.], [1000., 60.]];
    let built = sound(json!({"walls": {"w": wall(&path, 200., "center")}}));
    assert_close(built.volume("wall:w"), (1000. * 200. + 100. * 160.) * HEIGHT);
}

#[test]
fn repeated_and_collinear_points_leave_a_plain_box() {
    let path = [[0., 0.], [0., 0.], [1000., 0.], [1000.5, 0.], [3000., 0.]];
    let built = sound(json!({"walls": {"w": wall(&path, 100., "inner")}}));
    assert_eq!(built.mesh("wall:w").faces.len(), 6);
    assert_close(built.volume("wall:w"), 3000. * 100. * HEIGHT);
}

#[rstest]
#[case::to_the_path(0.)]
#[case::to_the_face(50.)]
#[case::to_the_far_face(-50.)]
#[case::a_little_short(53.)]
fn a_thick_stem_stops_at_the_face_of_a_thin_wall(#[case] start: f64) {
    let built = sound(json!({"walls": {
        "through": wall(&LOOP[..2], 100., "center"),
        "stem": wall(&[[2000., start], [2000., 6000.]], 300., "center"),
    }}));
    assert_close(built.volume("wall:through"), 4000. * 100. * HEIGHT);
    assert_eq!(built.bounds("wall:stem"), [[1850., 50., 0.], [2150., 6000., HEIGHT]]);
}

#[test]
fn an_oblique_stem_leaves_no_wedge() {
    let built = sound(json!({"walls": {
        "through": wall(&LOOP[..2], 200., "outer"),
        "stem": wall(&[[1000., 0.], [2500., 2000.]], 100., "center"),
    }}));
    assert_close(built.volume("wall:stem"), 2500. * 100. * HEIGHT);
    assert_eq!(built.bounds("wall:stem")[0][1], 0.);
}

#[test]
fn crossing_walls_share_no_volume() {
    let built = sound(json!({"walls": {
        "a": wall(&LOOP[..2], 200., "center"),
        "b": wall(&[[2000., -1000.], [2000., 1000.]], 100., "center"),
    }}));
    assert_close(built.volume("wall:a"), 4000. * 200. * HEIGHT);
    assert_close(built.volume("wall:b"), 1800. * 100. * HEIGHT);
}

#[rstest]
#[case::different_thickness([4000., 0.], 100., 4050. * 300. + 2850. * 100.)]
#[case::drawn_to_the_face([4000., 150.], 100., 4050. * 300. + 2850. * 100.)]
#[case::ends_that_miss([4002., 1.], 300., 4152. * 300. + 2850. * 300.)]
fn a_corner_of_two_walls_is_full(
    #[case] start: [f64; 2],
    #[case] thickness: f64,
    #[case] area: f64,
) {
    let built = sound(json!({"walls": {
        "a": wall(&LOOP[..2], 300., "center"),
        "b": wall(&[start, [start[0], 3000.]], thickness, "center"),
    }}));
    assert_close(built.wall_volume(), area * HEIGHT);
}

#[test]
fn a_low_wall_fills_a_corner_only_to_its_own_height() {
    let low = with(wall(&LOOP[1..3], 100., "center"), json!({"height": 1000}));
    let built = sound(json!({"walls": {"tall": wall(&LOOP[..2], 100., "center"), "low": low}}));
    assert_close(built.volume("wall:tall"), 4000. * 100. * HEIGHT);
    assert_close(built.volume("wall:low"), 3000. * 100. * 1000.);
    assert_eq!([500., 1500.].map(|z| built.walls_at([4025., -25., z])), [1, 0]);
}

#[test]
fn walls_on_different_storeys_do_not_join() {
    let upper = json!({"path": [[4000, 0, 2500], [4000, 3000, 2500]], "alignment": "center",
        "height": 2000, "thickness": 100});
    let built = sound(json!({"walls": {"a": wall(&LOOP[..2], 100., "center"), "b": upper}}));
    assert_eq!(built.bounds("wall:a")[1], [4000., 50., HEIGHT]);
    assert_eq!(built.bounds("wall:b")[0], [3950., 0., 2500.]);
}

#[test]
fn a_wall_drawn_twice_is_built_once_and_reported() {
    let twice = wall(&LOOP[..2], 100., "center");
    let built = sound(json!({"walls": {"a": twice, "b": twice}}));
    assert_eq!(built.ids(ObjectKind::Wall), ["a"]);
    assert_close(built.wall_volume(), 4000. * 100. * HEIGHT);
    assert_eq!(built.found(Code::WallSwallowed), [("b", 4000.)]);
}

/// The tall wall is lengthened twice, to two heights, and the two pieces must merge.
#[test]
fn an_end_may_meet_a_low_wall_and_a_tall_one() {
    let stub = |path: &[[f64; 2]], height: f64| {
        with(wall(path, 100., "center"), json!({"height": height}))
    };
    let built = sound(json!({"walls": {
        "a": stub(&[[0., 0.], [2000., 0.]], HEIGHT),
        "b": stub(&[[2002., 0.], [2002., 900.]], 1000.),
        "c": stub(&[[2003., 0.], [2003., -900.]], 2000.),
    }}));
    assert_eq!(built.bounds("wall:a")[1], [2053., 50., HEIGHT]);
    assert_close(built.volume("wall:a"), 100. * (2000. * HEIGHT + 53. * 2000.));
}
