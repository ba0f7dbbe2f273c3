//! Rids a face's triangles of those that are too thin to be faces.

use rustc_hash::FxHashMap;
use sketchrig_geometry::{Vector, area_vector, loop_edges};
use sketchrig_types::{Point, TOLERANCE_MM};

/// Swaps the diagonal between a thin triangle and its neighbour wherever that makes the thinner of
/// the two wider. Otherwise a face that has taken in a sliver would be cut into that sliver again.
pub(super) fn widen(vertices: &[Point], triangles: &mut [[u32; 3]], normal: Vector) {
    // Negative for a triangle that is turned over.
    let width = |triangle: &[u32; 3]| {
        let at = |vertex: u32| Vector::from(vertices[vertex as usize]);
        let sides = loop_edges(triangle).map(|[from, to]| (at(to) - at(from)).norm());
        let front = area_vector(vertices, triangle);
        (2.0 * front.norm() / sides.fold(0.0, f64::max)).copysign(front.dot(&normal))
    };
    let mut owners = owners(triangles);
    let mut pending: Vec<usize> = (0..triangles.len()).collect();
    while let Some(thin) = pending.pop() {
        let own = triangles[thin];
        if width(&own) >= 2.0 * TOLERANCE_MM {
            continue;
        }
        let swap = |corner: usize| {
            let [from, to, apex] = [0, 1, 2].map(|step| own[(corner + step) % 3]);
            let other = *owners.get(&[to, from])?;
            let far = triangles[other].into_iter().find(|vertex| !own.contains(vertex))?;
            let pair = [[apex, from, far], [far, to, apex]];
            let is_new = !owners.contains_key(&[apex, far]) && !owners.contains_key(&[far, apex]);
            let is_wider =
                width(&pair[0]).min(width(&pair[1])) > width(&own).min(width(&triangles[other]));
            (is_new && is_wider).then_some(([from, to], other, pair))
        };
        let Some(([from, to], other, pair)) = (0..3).find_map(swap) else { continue };
        owners.remove(&[from, to]);
        owners.remove(&[to, from]);
        for (index, triangle) in [thin, other].into_iter().zip(pair) {
            triangles[index] = triangle;
            owners.extend(loop_edges(&triangle).map(|edge| (edge, index)));
            pending.push(index);
        }
    }
}

/// The position of the triangle on the left of each directed edge.
pub(super) fn owners(triangles: &[[u32; 3]]) -> FxHashMap<[u32; 2], usize> {
    let edges = |(index, triangle)| loop_edges::<u32>(triangle).map(move |edge| (edge, index));
    triangles.iter().map(<[u32; 3]>::as_slice).enumerate().flat_map(edges).collect()
}
