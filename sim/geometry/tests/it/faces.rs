use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rstest::rstest;
use sketchrig_geometry::{flat_plane, validate_face};
use sketchrig_types::COORDINATE_MM_MAX;
use sketchrig_types::Point;

use crate::{flat, square};

fn lifted(height: f64) -> Vec<Point> {
    vec![[0.0, 0.0, 0.0], [100.0, 0.0, 0.0], [100.0, 100.0, 0.0], [0.0, 100.0, height]]
}

fn circle(count: usize) -> Vec<Point> {
    let angles = (0..count).map(|index| std::f64::consts::TAU * index as f64 / count as f64);
    angles.map(|angle| [1e4 * angle.cos(), 1e4 * angle.sin(), 0.0]).collect()
}

#[rstest]
#[case::triangle(flat(&[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]))]
#[case::straight_corner(flat(&[[0.0, 0.0], [5.0, 0.0], [9.0, 0.0], [0.0, 9.0]]))]
#[case::concave(flat(&[[0.0, 0.0], [9.0, 0.0], [2.0, 2.0], [0.0, 9.0]]))]
#[case::nearly_flat(lifted(0.025))]
#[case::tiny(square(0.0, 0.0, 0.04))]
#[case::at_the_edge_of_space(square(COORDINATE_MM_MAX - 10.0, 0.0, 10.0))]
fn accepts_outlines(#[case] outer: Vec<Point>) {
    assert_eq!(validate_face(&outer, &[]), Ok(()));
}

#[rstest]
#[case(vec![], "too few vertices, 0")]
#[case(flat(&[[0.0, 0.0], [9.0, 0.0]]), "too few vertices, 2")]
#[case(lifted(f64::NAN), "vertex 3 is at")]
#[case(square(COORDINATE_MM_MAX - 9.0, 0.0, 10.0), "vertex 1 is at")]
#[case(flat(&[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0], [0.02, 0.0]]), "vertex 3 is a duplicate of vertex 0: they are 0.02 mm")]
#[case(flat(&[[0.0, 0.0], [5.0, 0.01], [9.0, 0.0]]), "collinear and has no area: every vertex is within 0.01 mm")]
#[case(lifted(0.026), "is 0.026 mm off the plane")]
#[case(flat(&[[0.0, 0.0], [8.0, 8.0], [8.0, 0.0], [0.0, 8.0]]), "vertex 2 to vertex 3 at [4.0, 4.0, 0.0]")]
#[case(flat(&[[0.0, 0.0], [8.0, 0.0], [4.0, 0.0], [0.0, 8.0]]), "self-crossing")]
#[case([0, 2, 4, 1, 3].map(|index| circle(5)[index]).to_vec(), "self-crossing")]
fn refuses_outlines(#[case] outer: Vec<Point>, #[case] expected: &str) {
    let flaw = validate_face(&outer, &[]).unwrap_err();
    assert_eq!(flaw.field, "vertices");
    assert!(flaw.message.contains(expected), "{flaw}");
}

#[rstest]
#[case(vec![vec![]], "hole 0 has too few")]
#[case(vec![square(200.0, 10.0, 10.0)], "hole 0 lies outside the face")]
#[case(vec![square(-10.0, -10.0, 200.0)], "hole 0 lies outside the face")]
#[case(vec![square(95.0, 10.0, 10.0)], "crosses or touches")]
#[case(vec![square(90.0, 10.0, 10.0)], "crosses or touches")]
#[case(vec![square(10.0, 10.0, 50.0), square(20.0, 20.0, 5.0)], "hole 1 lies inside hole 0")]
#[case(vec![square(0.0, 0.0, 10.0)], "vertex 0 of hole 0 is a duplicate of vertex 0")]
#[case(vec![vec![[5.0, 5.0, 2.0], [9.0, 5.0, 2.0], [5.0, 9.0, 2.0]]], "2 mm off the plane")]
fn refuses_holes(#[case] holes: Vec<Vec<Point>>, #[case] expected: &str) {
    let flaw = validate_face(&square(0.0, 0.0, 100.0), &holes).unwrap_err();
    assert_eq!(flaw.field, "holes");
    assert!(flaw.message.contains(expected), "{flaw}");
}

#[test]
fn finds_one_crossing_in_a_large_face() {
    let mut outer = circle(2000);
    let holes: Vec<_> = (0..200).map(|index| square(f64::from(index) * 20.0, 0.0, 10.0)).collect();
    assert_eq!(validate_face(&outer, &holes), Ok(()));
    outer.swap(700, 701);
    let flaw = validate_face(&outer, &holes).unwrap_err();
    assert!(flaw.message.contains("from vertex 699 to vertex 700 meets"), "{flaw}");
}

#[test]
fn the_gap_between_duplicates_is_measured_from_each_other() {
    let outer = flat(&[[50.0, 7.0], [90.0, 7.0], [50.0, 90.0], [50.02, 7.0]]);
    assert!(validate_face(&outer, &[]).unwrap_err().message.contains("they are 0.02 mm apart"));
}

type Corner = [i64; 2];

fn turn([ax, ay]: Corner, [bx, by]: Corner, [cx, cy]: Corner) -> i64 {
    ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)).signum()
}

fn edges(ring: &[Corner]) -> impl Iterator<Item = (Corner, Corner)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn encloses(ring: &[Corner], point: Corner) -> bool {
    let passes_on_the_right = |(a, b): &(Corner, Corner)| {
        (a[1] <= point[1]) != (b[1] <= point[1]) && (turn(*a, *b, point) > 0) == (b[1] > a[1])
    };
    edges(ring).filter(passes_on_the_right).count() % 2 == 1
}

/// The rules for a face, in exact arithmetic and with no shortcut.
fn is_sound(loops: &[Vec<Corner>]) -> bool {
    let (corners, all): (Vec<_>, Vec<_>) =
        (loops.concat(), loops.iter().flat_map(|it| edges(it)).collect());
    let is_on =
        |(a, b): (Corner, Corner), p: Corner| turn(a, b, p) == 0 && a.min(b) < p && p < a.max(b);
    let parts =
        |(a, b): (Corner, Corner), (c, d): (Corner, Corner)| turn(a, b, c) * turn(a, b, d) < 0;
    let is_placed = |hole: usize| {
        (0..loops.len()).all(|it| it == hole || encloses(&loops[it], loops[hole][0]) == (it == 0))
    };
    (0..corners.len()).all(|index| !corners[..index].contains(&corners[index]))
        && all.iter().all(|edge| corners.iter().all(|corner| !is_on(*edge, *corner)))
        && all
            .iter()
            .all(|one| all.iter().all(|other| !(parts(*one, *other) && parts(*other, *one))))
        && (1..loops.len()).all(is_placed)
}

fn grid_loops() -> impl Strategy<Value = Vec<Vec<Corner>>> {
    let hole =
        ([-1..14_i64, -1..14], 1..5_i64, any::<bool>()).prop_map(|([x, y], size, is_large)| {
            let size = if is_large { size } else { 1 };
            vec![[x, y], [x + size, y - size], [x + size, y + size]]
        });
    let wide = Just(vec![[0, 3], [9, -4], [16, 2], [8, 7], [17, 13], [1, 17]]);
    prop_oneof![
        vec([0..5_i64, 0..5], 3..7).prop_map(|outer| vec![outer]),
        (wide, vec(hole, 1..3)).prop_map(|(outer, holes)| [vec![outer], holes].concat()),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Off the axes, rounding leaves nothing exactly in line.
    #[test]
    fn a_face_on_a_slanted_grid_is_judged_as_in_exact_arithmetic(loops in grid_loops(), step in select(&[0.3, 70.0, 7e5][..])) {
        let place = |&[u, v]: &Corner| {
            let (u, v) = (u as f64 * step, v as f64 * step);
            [900.0 + 0.6 * u - 0.64 * v, -300.0 + 0.8 * u + 0.48 * v, 0.6 * v]
        };
        let placed: Vec<Vec<Point>> = loops.iter().map(|ring| ring.iter().map(place).collect()).collect();
        prop_assert_eq!(validate_face(&placed[0], &placed[1..]).is_ok(), is_sound(&loops));
    }
}

#[rstest]
#[case::crossing([[0.0, 0.0], [8.0, 0.0], [2.0, 6.0], [2.0, -2.0]], "[2.0, 0.0, 0.0]")]
#[case::its_end_touches([[0.0, 0.0], [8.0, 0.0], [9.0, 6.0], [2.0, 0.0]], "[2.0, 0.0, 0.0]")]
#[case::it_is_touched([[2.0, 0.0], [3.0, 5.0], [8.0, 0.0], [0.0, 0.0]], "[2.0, 0.0, 0.0]")]
fn a_meeting_is_reported_where_it_is(#[case] outer: [[f64; 2]; 4], #[case] place: &str) {
    let flaw = validate_face(&flat(&outer), &[]).unwrap_err();
    assert!(flaw.message.contains(&format!(" at {place};")), "{flaw}");
}

/// A large face takes another way to its verdict than a small one.
#[rstest]
fn a_vertex_touches_an_edge_within_a_millionth(
    #[values(4, 100)] corners: usize,
    #[values(0.9e-6, 1.1e-6)] gap: f64,
) {
    let holes = [square(0.0, 0.0, 10.0), flat(&[[5.0, 10.0 + gap], [9.0, 20.0], [1.0, 20.0]])];
    assert_eq!(validate_face(&circle(corners), &holes).is_ok(), gap > 1e-6);
}

#[test]
fn a_vertex_may_be_exactly_the_tolerance_off_the_plane() {
    let outer = [[0.0, 0.0, 0.0], [64.0, 0.0, 0.0], [64.0, 64.0, 0.0], [16.0, 32.0, 0.0254]];
    assert_eq!(validate_face(&outer, &[]), Ok(()));
}

#[test]
fn of_equally_far_vertices_the_first_is_named() {
    let mut outer = flat(&[[0.0, 0.0], [64.0, 0.0], [64.0, 64.0], [32.0, 48.0], [8.0, 24.0]]);
    (outer[3][2], outer[4][2]) = (1.0, 1.0);
    assert!(validate_face(&outer, &[]).unwrap_err().message.contains("vertex 3 is 1 mm off"));
}

#[test]
fn a_long_edge_is_tried_against_every_edge_near_it() {
    let mut outer = circle(200);
    outer[170] = outer[70].map(|at| 2.0 * at + 30.0 * f64::from(at != 0.0));
    assert!(validate_face(&outer, &[]).unwrap_err().message.contains("self-crossing"));
}

#[test]
fn only_a_flat_loop_has_a_plane() {
    assert_eq!(flat_plane(&lifted(0.0)).map(|plane| plane.normal.z.abs()), Some(1.0));
    assert_eq!([0.025, 0.026].map(|height| flat_plane(&lifted(height)).is_some()), [true, false]);
}

#[test]
fn a_message_has_no_negative_zero() {
    let outer = flat(&[[-8.0, -8.0], [8.0, 8.0], [8.0, -8.0], [-8.00001, 8.0]]);
    assert!(validate_face(&outer, &[]).unwrap_err().message.contains("at [0.0, 0.0, 0.0]"));
}
