//! Faces and solids: mostly sound, and some with one flaw of geometry.

use std::f64::consts::TAU;

use serde_json::{Value, json};
use sketchrig_protocol::{Mesh, MeshFace, Point};

use super::random::Random;

/// An outer loop, anticlockwise, and then its holes, clockwise. All lie in the unit square.
type Outline = Vec<Vec<[f64; 2]>>;

/// Where the unit cube goes: an origin, and three right-handed edges.
struct Frame(Point, [Point; 3]);

impl Frame {
    fn new(random: &mut Random) -> Self {
        let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let slanted = [[0.6, 0.8, 0.0], [-0.64, 0.48, 0.6], [0.48, -0.36, 0.8]];
        let sheared = [x, y, [0.5, 0.25, 1.0]];
        let axes = random.pick(&[[x, y, z], [x, y, z], [y, z, x], [z, x, y], slanted, sheared]);
        let edges = axes.map(|axis: Point| {
            let length = random.size().max(5.0);
            axis.map(|part| part * length)
        });
        Self(random.point(), edges)
    }

    fn at(&self, [u, v]: [f64; 2], w: f64) -> Point {
        let Self(origin, [a, b, c]) = self;
        std::array::from_fn(|axis| origin[axis] + a[axis] * u + b[axis] * v + c[axis] * w)
    }
}

pub fn face(random: &mut Random, is_flawed: bool) -> Value {
    let frame = Frame::new(random);
    let mut flat = outline(random);
    if is_flawed && random.chance(60) {
        // Loops drawn at random on a small grid cross, touch, repeat and line up in every way.
        let position = random.below(flat.len() + 1);
        flat.truncate(position);
        let corner = |random: &mut Random| [(); 2].map(|()| f64::from(random.between(-1, 5)) / 4.0);
        flat.push((0..random.between(2, 6)).map(|_| corner(random)).collect());
    }
    let placed = |ring: &Vec<[f64; 2]>| ring.iter().map(|corner| frame.at(*corner, 0.0)).collect();
    let mut loops: Vec<Vec<Point>> = flat.iter().map(placed).collect();
    loops.iter_mut().filter(|_| random.chance(40)).for_each(|ring| ring.reverse());
    if is_flawed && random.chance(40) {
        let ring = random.below(loops.len());
        nudge(random, &mut loops[ring]);
    }
    let mut payload = json!({"vertices": loops[0]});
    if loops.len() > 1 {
        payload["holes"] = json!(loops[1..]);
    }
    payload
}

pub fn solid(random: &mut Random, is_flawed: bool, may_paint: bool) -> Value {
    let frame = Frame::new(random);
    let mut mesh = match random.below(10) {
        0..=2 => pyramid(&polygon(random), &frame),
        3..=7 => prism(&outline(random), &frame, [0.0, 1.0]),
        8 => with_second_shell(&frame, [0.25, 0.75], true),
        _ => with_second_shell(&frame, [1.25, 1.5], false),
    };
    if is_flawed {
        damage(random, &mut mesh, &frame);
    }
    let mut payload = json!(mesh);
    if may_paint && random.chance(30) {
        for face in payload["faces"].as_array_mut().into_iter().flatten() {
            random.maybe(25, face, "material_id", Random::material);
        }
    }
    random.maybe(20, &mut payload, "smooth_angle", |random| random.pick(&[0, 25, 100, 180]));
    payload
}

fn outline(random: &mut Random) -> Outline {
    let hole = |low: f64, high: f64| square(low, high).into_iter().rev().collect();
    match random.below(10) {
        0..=4 => vec![polygon(random)],
        5..=6 => vec![vec![[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [0.5, 0.5], [0.5, 1.0], [0.0, 1.0]]],
        7 => vec![vec![[0.0, 0.0], [0.5, 0.0], [1.0, 0.0], [1.0, 1.0]]],
        8 => vec![square(0.0, 1.0), hole(0.25, 0.75)],
        _ => vec![square(0.0, 1.0), hole(0.125, 0.375), hole(0.5, 0.75)],
    }
}

fn square(low: f64, high: f64) -> Vec<[f64; 2]> {
    vec![[low, low], [high, low], [high, high], [low, high]]
}

/// A square, a triangle, or a star with corners at random distances.
fn polygon(random: &mut Random) -> Vec<[f64; 2]> {
    let count = random.between(3, 7);
    let corner = |index| {
        let (sine, cosine) = (TAU * f64::from(index) / f64::from(count)).sin_cos();
        let reach = f64::from(random.between(2, 5)) / 10.0;
        [cosine, sine].map(|part| ((0.5 + part * reach) * 1000.0).round() / 1000.0)
    };
    match count {
        3 => vec![[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]],
        4 => square(0.0, 1.0),
        _ => (0..count).map(corner).collect(),
    }
}

fn prism(outline: &Outline, frame: &Frame, heights: [f64; 2]) -> Mesh {
    let mut mesh = Mesh::default();
    let (mut bottom, mut top) = (Vec::new(), Vec::new());
    for ring in outline {
        let (first, count) = (mesh.vertices.len() as u32, ring.len() as u32);
        let low = |corner: u32| first + corner % count * 2;
        mesh.vertices.extend(ring.iter().flat_map(|corner| heights.map(|w| frame.at(*corner, w))));
        let side = |at| MeshFace::new(vec![low(at), low(at + 1), low(at + 1) + 1, low(at) + 1]);
        mesh.faces.extend((0..count).map(side));
        bottom.push((0..count).rev().map(low).collect());
        top.push((0..count).map(|at| low(at) + 1).collect());
    }
    for mut loops in [bottom, top] {
        let outer = loops.remove(0);
        mesh.faces.push(MeshFace { holes: loops, ..MeshFace::new(outer) });
    }
    mesh
}

fn pyramid(base: &[[f64; 2]], frame: &Frame) -> Mesh {
    let count = base.len() as u32;
    let corners = base.iter().map(|corner| frame.at(*corner, 0.0));
    let sides = (0..count).map(|at| vec![at, (at + 1) % count, count]);
    Mesh {
        vertices: corners.chain([frame.at([0.5, 0.5], 1.0)]).collect(),
        faces: sides.chain([(0..count).rev().collect()]).map(MeshFace::new).collect(),
    }
}

/// The frame's cube, and a second from `low` to `high` in each of its directions.
fn with_second_shell(frame: &Frame, [low, high]: [f64; 2], faces_inward: bool) -> Mesh {
    let mut mesh = prism(&vec![square(0.0, 1.0)], frame, [0.0, 1.0]);
    let mut second = prism(&vec![square(low, high)], frame, [low, high]);
    for face in &mut second.faces {
        face.outer.iter_mut().for_each(|index| *index += mesh.vertices.len() as u32);
        if faces_inward {
            face.outer.reverse();
        }
    }
    mesh.vertices.append(&mut second.vertices);
    mesh.faces.append(&mut second.faces);
    mesh
}

fn damage(random: &mut Random, mesh: &mut Mesh, frame: &Frame) {
    let (face, count) = (random.below(mesh.faces.len()), mesh.vertices.len());
    match random.below(10) {
        0 => drop(mesh.faces.remove(face)),
        1 => mesh.faces.push(mesh.faces[face].clone()),
        2 => mesh.faces[face].outer.reverse(),
        3 => mesh.faces.iter_mut().for_each(|face| {
            std::iter::once(&mut face.outer).chain(&mut face.holes).for_each(|ring| ring.reverse());
        }),
        4 => mesh.faces.iter_mut().flat_map(|face| &mut face.holes).for_each(|it| it.reverse()),
        5 => mesh.faces[face].outer[0] = random.below(count + 1) as u32,
        6 => mesh.vertices.push(random.point()),
        7 => *mesh = with_second_shell(frame, [0.25, 0.75], false),
        8 => {
            *mesh =
                with_second_shell(frame, random.pick(&[[1.25, 1.5], [1.0, 1.5]]), random.chance(50))
        }
        _ => nudge(random, &mut mesh.vertices),
    }
}

/// Moves a point by about the tolerance, from where it is or from another point.
fn nudge(random: &mut Random, points: &mut [Point]) {
    let index = random.below(points.len());
    if random.chance(30) {
        points[index] = random.pick(points);
    }
    points[index][random.below(3)] += random.pick(&[0.001, 0.02, -0.025, 0.026, -0.03, 1.0]);
}
