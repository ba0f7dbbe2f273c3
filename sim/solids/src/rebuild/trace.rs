//! Follows each patch's edges round into loops, and gives each hole to the loop around it.

use std::f64::consts::TAU;

use nalgebra::Vector2;
use sketchrig_geometry::{Plane, loop_edges};
use sketchrig_types::MeshFace;
use sketchrig_types::polygon::{signed_area, surrounds};

use super::outline::Outlines;
use crate::kernel::{Edge, HAIR_MM};

type Flat = Vector2<f64>;

/// Every face, with its patch.
pub(super) fn faces(outlines: &Outlines) -> Vec<(u32, MeshFace)> {
    let mut faces = Vec::new();
    for edges in outlines.edges.chunk_by(|a, b| a.patch == b.patch) {
        let patch = edges[0].patch;
        let flatten =
            Plane { normal: outlines.patches[patch as usize].normal, offset: 0.0 }.flattener();
        let origin = outlines.at(edges[0].from);
        let flat = |vertex: u32| flatten((outlines.at(vertex) - origin).into());
        faces.extend(nest(loops(edges, flat), flat).into_iter().map(|face| (patch, face)));
    }
    faces
}

/// Where several edges leave a vertex the leftmost is taken, which keeps apart pieces that touch.
fn loops(edges: &[Edge], flat: impl Fn(u32) -> Flat) -> Vec<Vec<u32>> {
    let clockwise_from_behind = |arriving: Edge, leaving: Edge| {
        let [back, on] = [arriving.from, leaving.to].map(|end| flat(end) - flat(arriving.to));
        on.perp(&back).atan2(on.dot(&back)).rem_euclid(TAU)
    };
    let mut is_used = vec![false; edges.len()];
    let mut loops = Vec::new();
    for first in 0..edges.len() {
        let (mut current, mut indices) = (first, Vec::new());
        while !is_used[current] {
            is_used[current] = true;
            let edge = edges[current];
            indices.push(edge.from);
            let start = edges.partition_point(|other| other.from < edge.to);
            let leaving = (start..edges.len()).take_while(|&next| edges[next].from == edge.to);
            let turn = |next: &usize| clockwise_from_behind(edge, edges[*next]);
            let open = leaving.filter(|&next| next == first || !is_used[next]);
            current = open.min_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or(first);
        }
        loops.extend((!indices.is_empty()).then_some(indices));
    }
    loops
}

fn nest(loops: Vec<Vec<u32>>, flat: impl Fn(u32) -> Flat + Copy) -> Vec<MeshFace> {
    if loops.len() == 1 {
        return loops.into_iter().map(MeshFace::new).collect();
    }
    let rings = loops.into_iter().map(|indices| Ring::new(indices, flat));
    let (holes, outers): (Vec<Ring>, Vec<Ring>) = rings.partition(|ring| ring.area < -HAIR_MM);
    let mut faces: Vec<MeshFace> =
        outers.iter().map(|ring| MeshFace::new(ring.indices.clone())).collect();
    for hole in holes {
        // A point just inside the hole, since its edge may lie along the loop around it.
        let run = (hole.corners[1] - hole.corners[0]).normalize();
        let probe =
            hole.corners[0].lerp(&hole.corners[1], 0.5) + Flat::new(run.y, -run.x) * HAIR_MM;
        let holds_hole = |outer: &Ring| outer.area + hole.area > -HAIR_MM && outer.contains(probe);
        let around = (0..outers.len()).filter(|&index| holds_hole(&outers[index]));
        match around.min_by(|&a, &b| outers[a].area.total_cmp(&outers[b].area)) {
            Some(index) => faces[index].holes.push(hole.indices),
            // Welding has turned a sliver over.
            None => faces.push(MeshFace::new(hole.indices)),
        }
    }
    faces
}

struct Ring {
    indices: Vec<u32>,
    corners: Vec<Flat>,
    extent: [Flat; 2],
    /// Negative for a hole.
    area: f64,
}

impl Ring {
    fn new(indices: Vec<u32>, flat: impl Fn(u32) -> Flat) -> Self {
        let corners: Vec<Flat> = indices.iter().map(|&vertex| flat(vertex)).collect();
        let widen = |[low, high]: [Flat; 2], corner| [low.inf(corner), high.sup(corner)];
        let extent = corners.iter().fold([corners[0]; 2], widen);
        let area = signed_area(loop_edges(&corners));
        Self { indices, corners, extent, area }
    }

    fn contains(&self, probe: Flat) -> bool {
        self.extent[0] <= probe
            && probe <= self.extent[1]
            && surrounds(loop_edges(&self.corners), probe)
    }
}
