use sketchrig_geometry::Vector;
use sketchrig_visible::VisibleModel;

use crate::text::put;

/// Binary STL, in millimetres with Z up.
pub fn stl(visible: &VisibleModel) -> Vec<u8> {
    let count = visible.triangle_count();
    let mut bytes = Vec::with_capacity(84 + 50 * count);
    bytes.extend([0; 80]);
    bytes.extend((count as u32).to_le_bytes());
    each_facet(visible, |facet| {
        facet.as_flattened().iter().for_each(|part| bytes.extend(part.to_le_bytes()));
        bytes.extend([0; 2]);
    });
    bytes
}

pub(crate) fn ascii(visible: &VisibleModel) -> String {
    let mut text = "solid model\n".to_owned();
    each_facet(visible, |[[x, y, z], vertices @ ..]| {
        put!(text, "facet normal {x:e} {y:e} {z:e}\nouter loop\n");
        vertices.iter().for_each(|[x, y, z]| put!(text, "vertex {x:e} {y:e} {z:e}\n"));
        text += "endloop\nendfacet\n";
    });
    text + "endsolid model\n"
}

/// Gives each triangle's normal, then its vertices.
fn each_facet(visible: &VisibleModel, mut visit: impl FnMut([[f32; 3]; 4])) {
    for object in &visible.objects {
        let positions: Vec<_> = object.world_positions().collect();
        let order = if object.is_mirrored() { [2, 1, 0] } else { [0, 1, 2] };
        for triangle in &object.shape.triangles {
            let vertices = object.shape.vertices(triangle);
            let [a, b, c] = order.map(|at| Vector::from(positions[vertices[at] as usize]));
            let normal = (b - a).cross(&(c - a)).try_normalize(0.0).unwrap_or_default();
            visit([normal, a, b, c].map(|vector| vector.cast().into()));
        }
    }
}
