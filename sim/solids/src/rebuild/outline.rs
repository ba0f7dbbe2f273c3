use sketchrig_geometry::Vector;
use sketchrig_types::Point;

use crate::kernel::{Edge, HAIR_MM};

/// A flat region of one material. It may be in several pieces, and have holes.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    pub normal: Vector,
    pub material: Option<&'a str>,
}

/// A closed surface. In each patch, as many edges reach a vertex as leave it.
pub(super) struct Outlines<'a> {
    pub vertices: Vec<Point>,
    pub patches: Vec<Patch<'a>>,
    /// In order, except between an edit and the [`Self::cancel`] that ends it.
    pub edges: Vec<Edge>,
}

impl Outlines<'_> {
    pub fn at(&self, vertex: u32) -> Vector {
        self.vertices[vertex as usize].into()
    }

    pub fn of_patch(&self, patch: u32) -> &[Edge] {
        let start = |patch: u32| self.edges.partition_point(|edge| edge.patch < patch);
        &self.edges[start(patch)..start(patch + 1)]
    }

    /// Removes edges of no length, and pairs that run both ways within a patch.
    pub fn cancel(&mut self) {
        let undirected = |edge: &Edge| (edge.patch, edge.from.min(edge.to), edge.from.max(edge.to));
        self.edges.sort_unstable_by_key(undirected);
        let mut kept = Vec::with_capacity(self.edges.len());
        for alike in self.edges.chunk_by(|a, b| undirected(a) == undirected(b)) {
            let (patch, low, high) = undirected(&alike[0]);
            let surplus: isize = alike.iter().map(|edge| edge.to.cmp(&edge.from) as isize).sum();
            let (from, to) = if surplus > 0 { (low, high) } else { (high, low) };
            kept.extend(std::iter::repeat_n(Edge { patch, from, to }, surplus.unsigned_abs()));
        }
        kept.sort_unstable();
        self.edges = kept;
    }

    /// Joins two edges into one wherever they run straight on and no third edge meets them.
    pub fn drop_straight_corners(&mut self) {
        let mut neighbours = vec![(0usize, [0u32; 2]); self.vertices.len()];
        for edge in &self.edges {
            let (count, ends) = &mut neighbours[edge.from as usize];
            ends[*count % 2] = edge.to;
            *count += 1;
        }
        let is_straight = |(vertex, &(count, ends)): (u32, &(usize, [u32; 2]))| {
            let [back, on] = ends.map(|end| self.at(end) - self.at(vertex));
            count == 2
                && back.dot(&on) < 0.0
                && back.cross(&on).norm() < HAIR_MM * (on - back).norm()
        };
        let straight: Vec<bool> = (0..).zip(&neighbours).map(is_straight).collect();
        if !straight.contains(&true) {
            return;
        }
        self.edges.retain(|edge| !straight[edge.from as usize]);
        for edge in &mut self.edges {
            let mut behind = edge.from;
            while straight[edge.to as usize] {
                let [one, other] = neighbours[edge.to as usize].1;
                (behind, edge.to) = (edge.to, if one == behind { other } else { one });
            }
        }
        self.cancel();
    }
}
