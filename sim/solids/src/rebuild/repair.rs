//! Mends faces that a bridge would refuse: slivers, spikes, and faces that welding has warped or
//! that touch themselves at a vertex.

use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};
use rustc_hash::{FxHashMap, FxHashSet};
use sketchrig_geometry::{Plane, Shell, area_vector, face_area, loop_edges, shells, triangulate};
use sketchrig_types::{Mesh, MeshFace, Point, TOLERANCE_MM};

use super::flip;
use super::outline::{Outlines, Patch};
use crate::kernel::Edge;

/// The vertices to put into an edge, which is keyed with its lower vertex first.
type Splits = FxHashMap<[u32; 2], Vec<u32>>;

/// One round. Closing a patch's thin parts is tried first, as it makes no new edges.
pub(super) fn mend(outlines: &mut Outlines, flawed: &[&(u32, MeshFace)]) {
    let mut splits = Splits::default();
    let mut added = Vec::new();
    for faces in flawed.chunk_by(|a, b| a.0 == b.0) {
        if !find_splits(outlines, faces[0].0, &mut splits) {
            faces.iter().for_each(|(patch, face)| divide(outlines, *patch, face, &mut added));
        }
    }
    outlines.edges.extend(added);
    apply_splits(outlines, &splits);
    outlines.cancel();
}

/// Merges the ends of each face's shortest edge, if it is within `reach`. Corners that are barely
/// more than the tolerance apart may make no sound faces, however they are joined.
pub(super) fn collapse(outlines: &mut Outlines, flawed: &[&(u32, MeshFace)], reach: f64) {
    let mut degrees = vec![0; outlines.vertices.len()];
    outlines.edges.iter().for_each(|edge| degrees[edge.from as usize] += 1);
    let length = |&[from, to]: &[u32; 2]| (outlines.at(to) - outlines.at(from)).norm();
    let mut merged = FxHashMap::default();
    for (_, face) in flawed {
        let edges = face.loops().flat_map(loop_edges).filter(|ends| length(ends) <= reach);
        let Some(mut ends) = edges.min_by(|a, b| length(a).total_cmp(&length(b))) else { continue };
        if !ends.iter().any(|end| merged.contains_key(end)) {
            // The end with fewer faces moves, so that fewer are bent.
            ends.sort_by_key(|&end| degrees[end as usize]);
            merged.extend(ends.map(|end| (end, ends[1])));
        }
    }
    for edge in &mut outlines.edges {
        [edge.from, edge.to] = [edge.from, edge.to].map(|end| *merged.get(&end).unwrap_or(&end));
    }
    outlines.cancel();
}

/// Notes each vertex of the patch that is within the tolerance of one of its edges. Once that edge
/// is split there, the two sides of the thin part cancel. Returns whether there was any.
fn find_splits(outlines: &Outlines, patch: u32, splits: &mut Splits) -> bool {
    let edges = outlines.of_patch(patch);
    let located = |edge: &Edge| GeomWithData::new(outlines.vertices[edge.from as usize], edge.from);
    let tree = RTree::bulk_load(edges.iter().map(located).collect());
    let mut found = false;
    for edge in edges {
        let ends = [edge.from.min(edge.to), edge.from.max(edge.to)];
        let [start, end] = ends.map(|vertex| outlines.at(vertex));
        let run = end - start;
        let along = |vertex: u32| (outlines.at(vertex) - start).dot(&run) / run.norm_squared();
        // Of the two long edges of a needle only one may take in the other's end, or they trade places.
        let is_nearer = |vertex: u32, [from, than]: [u32; 2]| {
            let reach = |to: u32| ((outlines.at(to) - outlines.at(from)).norm_squared(), to);
            reach(vertex) < reach(than)
        };
        let is_on_edge = |&vertex: &u32| {
            loop_edges(&ends).all(|ends| is_nearer(vertex, ends))
                && (start + run * along(vertex) - outlines.at(vertex)).norm() < TOLERANCE_MM
        };
        let envelope = AABB::<Point>::from_corners(
            start.inf(&end).add_scalar(-TOLERANCE_MM).into(),
            start.sup(&end).add_scalar(TOLERANCE_MM).into(),
        );
        for vertex in tree.locate_in_envelope(envelope).map(|item| item.data).filter(is_on_edge) {
            let inner = splits.entry(ends).or_default();
            if !inner.contains(&vertex) {
                inner.insert(inner.partition_point(|&other| along(other) < along(vertex)), vertex);
            }
            found = true;
        }
    }
    found
}

fn apply_splits(outlines: &mut Outlines, splits: &Splits) {
    for edge in std::mem::take(&mut outlines.edges) {
        let (low, high) = (edge.from.min(edge.to), edge.from.max(edge.to));
        let inner = splits.get(&[low, high]).map_or(&[][..], Vec::as_slice);
        let mut previous = low;
        for &next in inner.iter().chain([&high]) {
            let (from, to) = if edge.from == low { (previous, next) } else { (next, previous) };
            outlines.edges.push(Edge { from, to, ..edge });
            previous = next;
        }
    }
}

/// Moves a face out of its patch, into new patches that are each flat and simple.
fn divide(outlines: &mut Outlines, patch: u32, face: &MeshFace, added: &mut Vec<Edge>) {
    let mut triangles = triangulate(&outlines.vertices, face);
    flip::widen(&outlines.vertices, &mut triangles, area_vector(&outlines.vertices, &face.outer));
    let mut pieces = simple_pieces(&outlines.vertices, &triangles);
    if pieces.len() == 1 {
        pieces = triangles.iter().map(|&triangle| vec![triangle]).collect();
    }
    for piece in pieces {
        let whole = outlines.patches[patch as usize];
        let seed = Plane::of_face(&outlines.vertices, &MeshFace::new(piece[0].to_vec()));
        let new_patch = outlines.patches.len() as u32;
        outlines
            .patches
            .push(Patch { normal: seed.map_or(whole.normal, |seed| seed.normal), ..whole });
        for [from, to] in piece.iter().flat_map(|triangle| loop_edges(triangle)) {
            added.extend([Edge { patch: new_patch, from, to }, Edge { patch, from: to, to: from }]);
        }
    }
}

/// Grows pieces from the largest triangles. A triangle joins if it brings a new vertex, which keeps
/// the piece from touching itself, and if that vertex is well within the piece's plane.
fn simple_pieces(vertices: &[Point], triangles: &[[u32; 3]]) -> Vec<Vec<[u32; 3]>> {
    let as_face = |index: usize| MeshFace::new(triangles[index].to_vec());
    let owners = flip::owners(triangles);
    let areas: Vec<f64> =
        (0..triangles.len()).map(|at| face_area(vertices, &as_face(at))).collect();
    let mut seeds: Vec<usize> = (0..triangles.len()).collect();
    seeds.sort_by(|&a, &b| areas[b].total_cmp(&areas[a]));

    let mut is_taken = vec![false; triangles.len()];
    let mut pieces = Vec::new();
    for seed in seeds {
        if std::mem::replace(&mut is_taken[seed], true) {
            continue;
        }
        let plane = Plane::of_face(vertices, &as_face(seed));
        let is_level = |vertex: u32| {
            plane.is_some_and(|plane| {
                plane.distance(vertices[vertex as usize]).abs() < TOLERANCE_MM / 3.0
            })
        };
        let mut piece = vec![triangles[seed]];
        let mut members = FxHashSet::from_iter(triangles[seed]);
        let mut rim: Vec<[u32; 2]> = loop_edges(&triangles[seed]).collect();
        while let Some([from, to]) = rim.pop() {
            let Some(&next) = owners.get(&[to, from]).filter(|&&next| !is_taken[next]) else {
                continue;
            };
            let apex = triangles[next].into_iter().find(|vertex| !members.contains(vertex));
            if let Some(apex) = apex.filter(|&apex| is_level(apex)) {
                is_taken[next] = true;
                members.insert(apex);
                piece.push(triangles[next]);
                rim.extend([[from, apex], [apex, to]]);
            }
        }
        pieces.push(piece);
    }
    pieces
}

/// Removes faces that lie back to back on the same vertices: all that is left of a part that was
/// thinner than the tolerance.
pub(super) fn drop_fins(mesh: &mut Mesh) {
    let mut unmatched = FxHashMap::<Vec<u32>, usize>::default();
    let mut fins = Vec::new();
    for (index, face) in mesh.faces.iter().enumerate() {
        let mut corners: Vec<u32> = face.loops().flatten().copied().collect();
        corners.sort_unstable();
        match unmatched.remove(&corners) {
            Some(twin) => fins.extend([twin, index]),
            None => drop(unmatched.insert(corners, index)),
        }
    }
    remove_faces(mesh, fins);
}

/// Removes loose pieces and cavities that are on average less than half the tolerance thick.
pub(super) fn drop_films(mesh: &mut Mesh) {
    let is_film = |shell: &Shell| 2.0 * shell.volume.abs() / shell.area < TOLERANCE_MM / 2.0;
    remove_faces(mesh, shells(mesh).into_iter().filter(is_film).flat_map(|shell| shell.faces));
}

fn remove_faces(mesh: &mut Mesh, indices: impl IntoIterator<Item = usize>) {
    indices.into_iter().for_each(|index| mesh.faces[index].outer.clear());
    mesh.faces.retain(|face| !face.outer.is_empty());
}
