use std::f64::consts::PI;

use nalgebra::Matrix4;
use proptest::prelude::*;
use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_geometry::*;
use sketchrig_protocol::{BooleanKind, Mesh, Point, RpcError, code};
use sketchrig_solids::boolean;

use crate::{assert_near, block, placement, run, seeded, with};

fn cut(body: &Mesh, arguments: Value) -> Result<(Mesh, Value), RpcError> {
    let tool = if arguments.get("radius").is_some() { "fillet_edges" } else { "chamfer_edges" };
    let (mut meshes, result) =
        run(tool, with(json!({"entity_id": 0}), arguments), std::slice::from_ref(body))?;
    Ok((meshes.remove(0), result))
}

fn cube() -> Mesh {
    block([0.0; 3], [100.0; 3])
}

fn flat(points: &[[f64; 2]]) -> Vec<Point> {
    points.iter().map(|&[x, y]| [x, y, 0.0]).collect()
}

fn square(low: f64, high: f64) -> Vec<Point> {
    flat(&[[low, low], [high, low], [high, high], [low, high]])
}

fn upright(outline: &[[f64; 2]]) -> Mesh {
    prism(&flat(outline), &[], [0.0, 0.0, 100.0])
}

fn bracket() -> Mesh {
    upright(&[[0.0, 0.0], [100.0, 0.0], [100.0, 40.0], [40.0, 40.0], [40.0, 100.0], [0.0, 100.0]])
}

fn tube(wall: f64) -> Mesh {
    prism(&square(0.0, 100.0), &[square(wall, 100.0 - wall)], [0.0, 0.0, 100.0])
}

fn hollow_cube() -> Mesh {
    let (mut body, mut cavity) = (cube(), block([1.0; 3], [99.0; 3]));
    cavity.faces.iter_mut().for_each(flip);
    append(&mut body, &cavity);
    body
}

/// The position of the edge between two points, in the order in which the faces reach their edges.
fn edge_index(body: &Mesh, ends: [Point; 2]) -> usize {
    let mut seen = Vec::new();
    for [from, to] in body.faces.iter().flat_map(|face| face.loops()).flat_map(loop_edges) {
        seen.extend((!seen.contains(&[to, from])).then_some([from, to]));
    }
    seen.iter()
        .position(|edge| edge.iter().all(|&at| ends.contains(&body.vertices[at as usize])))
        .unwrap()
}

/// A chamfer of 5 takes 12.5 mm2 along each edge. Three that meet overlap by 3/4 of 5 cubed; two
/// around an inner corner take a third of it more.
#[rstest]
#[case::cube(cube(), 12, 18, 1e6 - 1200.0 * 12.5 + 8.0 * 93.75)]
#[case::bracket(bracket(), 17, 25, 640e3 - 1300.0 * 12.5 + 10.0 * 93.75 - 2.0 * 125.0 / 3.0)]
#[case::tube(tube(30.0), 20, 30, 840e3 - 1520.0 * 12.5 + 8.0 * 93.75 - 8.0 * 125.0 / 3.0)]
fn chamfers_have_clean_corners(
    #[case] body: Mesh,
    #[case] edges: usize,
    #[case] faces: usize,
    #[case] expected: f64,
) {
    let (mesh, result) = cut(&body, json!({"distance": 5})).unwrap();
    assert_eq!((&result["edges_chamfered"], mesh.faces.len()), (&json!(edges), faces));
    assert_near(volume(&mesh), expected);
}

#[test]
fn a_filleted_cube_has_only_its_facets() {
    let (mesh, result) = cut(&cube(), json!({"radius": 10, "segments": 32})).unwrap();
    assert_eq!((&result["edges_filleted"], mesh.faces.len()), (&json!(12), 6 + 12 * 32));
    // With true arcs: a core, six slabs, twelve quarter cylinders, and what three cylinders share.
    let exact = 512e3 + 384e3 + 3.0 * PI * 8000.0 + 8.0 * (2.0 - 2f64.sqrt()) * 1000.0;
    assert!((0.0..40.0).contains(&(exact - volume(&mesh))), "{}", volume(&mesh));
}

#[rstest]
#[case(cylinder([0.0; 3], 100.0, 100.0, 24), json!({"distance": 5}), 48, 1)]
#[case(cylinder([0.0; 3], 100.0, 100.0, 24), json!({"radius": 5, "segments": 4}), 48, 4)]
#[case(cone([0.0; 3], 100.0, 100.0, 24), json!({"distance": 5}), 24, 1)]
fn rims_are_cut_and_seams_are_not(
    #[case] body: Mesh,
    #[case] arguments: Value,
    #[case] edges: usize,
    #[case] facets: usize,
) {
    let (mesh, result) = cut(&body, arguments).unwrap();
    assert_eq!([&result["stats"]["succeeded"], &result["stats"]["skipped_seam"]], [edges, 24]);
    assert_eq!(mesh.faces.len(), body.faces.len() + edges * facets);
}

#[test]
fn a_cut_stops_at_the_wall_that_its_edge_runs_into() {
    let edge = edge_index(&bracket(), [[100.0, 40.0, 0.0], [40.0, 40.0, 0.0]]);
    let (mesh, _) = cut(&bracket(), json!({"distance": 5, "edge_indices": [edge]})).unwrap();
    assert_near(volume(&mesh), 640e3 - 60.0 * 12.5);
    assert_eq!(mesh.faces.len(), 9);
}

#[test]
fn unlike_profiles_meet_at_an_inner_corner() {
    let mut body = bracket();
    body.vertices.iter_mut().filter(|at| at[1] == 40.0 && at[2] == 0.0).for_each(|at| at[1] = 70.0);
    let (mesh, result) = cut(&body, json!({"distance": 5})).unwrap();
    assert_eq!(result["stats"]["skipped_concave"], 1);
    let top = mesh.faces.iter().find(|face| face_normal(&mesh.vertices, face)[2] > 0.999).unwrap();
    assert_near(face_area(&mesh.vertices, top), 90.0 * 90.0 - 60.0 * 60.0);
}

#[test]
fn a_rim_over_curved_surfaces_is_not_gouged() {
    let along_y = Matrix4::new_rotation(Vector::x() * -PI / 2.0);
    let drill = transformed(&cylinder([30.0, -70.0, -10.0], 40.0, 120.0, 24), &along_y);
    let post = cylinder([0.0; 3], 100.0, 100.0, 24);
    let body = boolean(BooleanKind::Difference, &post, &drill).unwrap();
    let (mesh, _) = cut(&body, json!({"distance": 4})).unwrap();
    let mut about_the_bore = mesh.vertices.iter().filter(|at| (5.0..95.0).contains(&at[2]));
    assert!(about_the_bore.all(|at| (at[0] - 50.0).hypot(at[2] - 50.0) < 20.0 + 4.2));
}

#[test]
fn fillets_may_meet_in_a_bullnose() {
    let (mesh, _) =
        cut(&block([0.0; 3], [200.0, 100.0, 18.0]), json!({"radius": 9, "segments": 4})).unwrap();
    assert_eq!(mesh.faces.len(), 2 + 12 * 4);
}

#[test]
fn new_faces_take_the_material_of_the_old() {
    let mut body = cube();
    body.faces.iter_mut().for_each(|face| face.material_id = Some("wood".into()));
    let (mesh, _) = cut(&body, json!({"radius": 5, "segments": 2, "edge_indices": null})).unwrap();
    assert!(mesh.faces.iter().all(|face| face.material_id.as_deref() == Some("wood")));
}

#[rstest]
#[case(cube(), json!({"distance": 51}), code::FAILED, "distance: 51 mm is too large")]
#[case(cube(), json!({"radius": 1e9}), code::FAILED, "too large")]
#[case(cube(), json!({"distance": 101, "edge_indices": [0]}), code::FAILED, "too large")]
#[case(tube(8.0), json!({"distance": 5}), code::FAILED, "too large")]
#[case(hollow_cube(), json!({"distance": 5, "edge_indices": [0]}), code::FAILED, "break through")]
#[case(cube(), json!({}), code::INVALID_PARAMS, "distance: is required")]
#[case(cube(), json!({"distance": 0.02}), code::INVALID_PARAMS, "distance")]
#[case(cube(), json!({"radius": 0.1}), code::INVALID_PARAMS, "fewer segments")]
#[case(cube(), json!({"radius": 5, "segments": 33}), code::INVALID_PARAMS, "segments")]
#[case(cube(), json!({"distance": 5, "edge_indices": [12]}), code::INVALID_PARAMS, "no edge 12")]
#[case(cube(), json!({"distance": 5, "edge_indices": []}), code::INVALID_PARAMS, "is empty")]
#[case(tube(30.0), json!({"distance": 5, "edge_indices": (0..24).collect::<Vec<_>>()}), code::INVALID_PARAMS, "concave")]
#[case(sphere([0.0; 3], 100.0, 16), json!({"distance": 5}), code::INVALID_PARAMS, "no convex edge")]
#[case(polygon(&square(0.0, 9.0), &[]), json!({"distance": 1}), code::INVALID_PARAMS, "not a solid")]
#[case(cone([0.0; 3], 1e4, 1e4, 626), json!({"radius": 50, "segments": 32}), code::INVALID_PARAMS, "20032 faces")]
fn refusals(#[case] body: Mesh, #[case] arguments: Value, #[case] code: i32, #[case] text: &str) {
    let error = cut(&body, arguments).unwrap_err();
    assert!(error.code == code && error.message.contains(text), "{error:?}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_cut_has_its_size_at_any_angle(degrees in 20.0..170.0f64, size in 1.0..12.0, place in placement()) {
        let angle = degrees.to_radians();
        let wedge = upright(&[[0.0, 0.0], [100.0, 0.0], [100.0 * angle.cos(), 100.0 * angle.sin()]]);
        let edge = json!({"edge_indices": [edge_index(&wedge, [[0.0; 3], [0.0, 0.0, 100.0]])]});
        let body = transformed(&wedge, &place);
        let area_taken = |arguments| (volume(&body) - volume(&cut(&body, with(edge.clone(), arguments)).unwrap().0)) / 100.0;

        assert_near(area_taken(json!({"distance": size})), size * size * angle.sin() / 2.0);
        let kite = size * size / (angle / 2.0).tan();
        let fan = 4.0 * size * size * ((PI - angle) / 4.0).sin() / 2.0;
        assert_near(area_taken(json!({"radius": size, "segments": 4})), kite - fan);
    }

    #[test]
    fn turning_a_body_does_not_change_its_cuts(
        body in prop::sample::select(vec![cube(), bracket(), cone([0.0; 3], 150.0, 90.0, 5)]),
        arguments in prop::sample::select(vec![json!({"distance": 4}), json!({"radius": 4, "segments": 3})]),
        place in placement(),
    ) {
        let square = cut(&body, arguments.clone()).unwrap().0;
        let turned = cut(&transformed(&body, &place), arguments).unwrap().0;
        prop_assert_eq!(square.faces.len(), turned.faces.len());
        prop_assert!((area(&square) - area(&turned)).abs() < 0.1);
    }
}
