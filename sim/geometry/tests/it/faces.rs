use rstest::rstest;
use sketchrig_geometry::validate_face;
use sketchrig_protocol::Point;
use sketchrig_protocol::limits::COORDINATE_MM_MAX;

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
