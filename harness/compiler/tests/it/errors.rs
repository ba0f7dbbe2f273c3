use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_compiler::{Code, LENGTH_MAX_MM, LENGTH_MIN_MM, Severity};

use crate::design::*;

fn straight() -> Value {
    wall(&[[0., 0.], [4000., 0.]], 100., "center")
}

fn in_wall(opening: Value) -> Value {
    json!({"walls": {"w": straight()}, "openings": {"it": opening}})
}

fn wall_with(extra: Value) -> Value {
    json!({"walls": {"it": with(straight(), extra)}})
}

fn room_with(extra: Value) -> Value {
    json!({"spaces": {"it": with(room("other", [0., 0.], [3000., 3000.]), extra)}})
}

fn desk_with(extra: Value) -> Value {
    json!({"components": {"it": with(item("desk", [0., 0.], 0.), extra)}})
}

/// Faults 8 and 11: such openings vanished, shrank, or failed in mid-replay.
#[rstest]
#[case::beyond_the_end(in_wall(door("w", 5000.)), Code::OpeningOutsideWall, Some(1800.), "offset")]
#[case::across_the_end(in_wall(door("w", 3700.)), Code::OpeningOutsideWall, Some(500.), "offset")]
#[case::before_the_start(in_wall(door("w", -10.)), Code::OpeningOutsideWall, Some(10.), "offset")]
#[case::too_tall(in_wall(opening("window", "w", [0., 900.], [900., 2000.])), Code::OpeningOutsideWall, Some(400.), "height")]
#[case::sill_above(in_wall(opening("window", "w", [0., 900.], [3000., 100.])), Code::OpeningOutsideWall, Some(600.), "height")]
#[case::sill_below(in_wall(opening("window", "w", [0., 900.], [-5., 100.])), Code::OpeningOutsideWall, Some(5.), "sill_height")]
#[case::no_width(in_wall(opening("door", "w", [0., 0.], [0., 2000.])), Code::BadSize, Some(0.), "width")]
#[case::no_host(in_wall(door("x", 0.)), Code::DanglingReference, None, "host_wall")]
#[case::no_space(in_wall(with(door("w", 0.), json!({"open_to_space": "x"}))), Code::DanglingReference, None, "open_to_space")]
#[case::flat_wall(wall_with(json!({"height": 0})), Code::BadSize, Some(0.), "height")]
#[case::metres(wall_with(json!({"thickness": 0.2})), Code::BadSize, Some(0.2), "thickness")]
#[case::one_point(wall_with(json!({"path": [[0, 0, 0], [0, 0, 0]]})), Code::BadSize, Some(0.), "path")]
#[case::no_points(wall_with(json!({"path": []})), Code::BadSize, Some(0.), "path")]
#[case::far_away(wall_with(json!({"path": [[0, 0, 0], [1e300, 0, 0]]})), Code::BadSize, Some(1e300), "path")]
#[case::sloping(wall_with(json!({"path": [[0, 0, 0], [900, 0, 300]]})), Code::WallNotLevel, Some(300.), "path")]
#[case::inverted(room_with(json!({"bounds": {"min": [9, 0, 0], "max": [0, 9, 9]}})), Code::BadSize, Some(-9.), "bounds")]
#[case::bow_tie(room_with(json!({"footprint": [[0, 0, 0], [9, 9, 0], [9, 0, 0], [0, 9, 0]]})), Code::BadOutline, None, "footprint")]
#[case::a_line(room_with(json!({"footprint": [[0, 0, 0], [9, 9, 0]]})), Code::BadOutline, None, "footprint")]
#[case::no_such_side(room_with(json!({"open_sides": ["east_2"]})), Code::DanglingReference, None, "open_sides")]
#[case::unknown(desk_with(json!({"component_ref": "x"})), Code::DanglingReference, None, "component_ref")]
#[case::no_anchor(desk_with(json!({"relative_to": "x"})), Code::DanglingReference, None, "relative_to")]
#[case::negative(desk_with(json!({"dimensions": {"width": -5, "depth": 9, "height": 9}})), Code::BadSize, Some(-5.), "dimensions")]
#[case::no_scale(desk_with(json!({"scale": 0})), Code::BadSize, Some(0.), "scale")]
fn an_error_names_its_subject_and_leaves_it_out(
    #[case] design: Value,
    #[case] code: Code,
    #[case] amount: Option<f64>,
    #[case] field: &str,
) {
    let dir = folder(design);
    let project = open(&dir);
    let built = Built::of(&project);
    let [error] = &built.errors[..] else { panic!("{:#?}", built.errors) };
    assert_eq!((error.code, error.severity, error.amount), (code, Severity::Error, amount));
    assert_eq!(error.subject, "it");
    assert!(error.field.ends_with(&format!(".it.{field}")), "{}", error.field);
    assert!(project.text().lines().nth(error.line - 1).unwrap().contains(field));
    assert!(built.objects.iter().all(|object| !object.id.starts_with("it")));
}

#[rstest]
#[case::same_host("a_east", 1500.)]
#[case::from_the_other_side("b_west", 700.)]
fn openings_may_not_overlap(#[case] host: &str, #[case] offset: f64) {
    let built = build(json!({
        "spaces": {"a": room("other", [0., 0.], [3000., 3000.]), "b": room("other", [3000., 0.], [6000., 3000.])},
        "openings": {"one": door("a_east", 1000.), "two": door(host, offset)},
    }));
    assert_eq!(built.found(Code::OpeningOverlap), [("two", 300.)]);
    assert_close(built.volume("wall:a_east"), (3000. * HEIGHT - 800. * 2000.) * 100.);
}

#[test]
fn openings_may_stand_side_by_side() {
    let openings = json!({"one": door("w", 1000.), "two": door("w", 1800.)});
    let built = sound(json!({"walls": {"w": straight()}, "openings": openings}));
    assert_close(built.volume("wall:w"), (4000. * HEIGHT - 1600. * 2000.) * 100.);
}

#[test]
fn an_opening_needs_a_wall_that_is_built() {
    let built = build(json!({
        "spaces": {"r": with(room("other", [0., 9000.], [3000., 12000.]), json!({"open_sides": ["east"]}))},
        "walls": {"w": with(straight(), json!({"height": 0}))},
        "openings": {"in_broken": door("w", 0.), "in_open": door("r_east", 1000.)},
    }));
    assert_eq!(built.found(Code::HostLeftOut), [("in_broken", 0.)]);
    assert_eq!(built.found(Code::OpeningOutsideWall), [("in_open", 800.)]);
}

#[rstest]
fn a_bad_setting_is_an_error(#[values("wall_thickness", "floor_thickness")] key: &str) {
    let built = build(with(room_with(json!({})), json!({"metadata": {key: -1}})));
    assert_eq!(built.found(Code::BadSize), [(key, -1.)]);
}

#[rstest]
#[case(LENGTH_MIN_MM, true)]
#[case(LENGTH_MIN_MM - 0.01, false)]
#[case(LENGTH_MAX_MM, true)]
#[case(LENGTH_MAX_MM + 1., false)]
fn sizes_are_accepted_up_to_their_limits(#[case] size: f64, #[case] accepted: bool) {
    let design = wall_with(json!({"height": size, "thickness": size}));
    assert_eq!(build(design).errors.is_empty(), accepted);
    let far = wall_with(json!({"path": [[0, 0, 0], [size.max(9.), 0, 0]]}));
    assert_eq!(build(far).errors.is_empty(), size <= LENGTH_MAX_MM);
}
