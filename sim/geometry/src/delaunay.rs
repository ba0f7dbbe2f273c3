//! Triangles for a region with many corners, where clipping ears would take quadratic time.

use rustc_hash::FxHashSet;
use spade::handles::DirectedEdgeHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

/// Covers what lies to the left of `sides`, which index `corners`. `None` unless they bound it
/// cleanly: no two corners coincide, no sides cross, and no side passes through a corner.
pub(crate) fn cover(corners: &[[f64; 2]], sides: &[[usize; 2]]) -> Option<Vec<[usize; 3]>> {
    let points = corners.iter().map(|&[x, y]| Point2::new(x, y)).collect();
    let mut is_crossed = false;
    let whole = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
        points,
        sides.to_vec(),
        |_| is_crossed = true,
    )
    .ok()
    .filter(|whole| !is_crossed && whole.num_vertices() == corners.len())?;

    let sides: FxHashSet<[usize; 2]> = sides.iter().copied().collect();
    let is_side = |edge: &DirectedEdgeHandle<_, _, _, _>| {
        sides.contains(&edge.vertices().map(|end| end.index()))
    };
    let mut pending: Vec<_> = whole.directed_edges().filter(is_side).collect();
    if pending.len() != sides.len() {
        return None;
    }
    let (mut triangles, mut is_taken) = (Vec::new(), vec![false; whole.num_all_faces()]);
    while let Some(edge) = pending.pop() {
        let face = edge.face().as_inner()?;
        if !std::mem::replace(&mut is_taken[face.index()], true) {
            triangles.push(face.vertices().map(|vertex| vertex.index()));
            let open = face.adjacent_edges().into_iter().filter(|edge| !is_side(edge));
            pending.extend(open.map(|edge| edge.rev()));
        }
    }
    Some(triangles)
}
