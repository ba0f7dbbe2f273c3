use rustc_hash::FxHashMap;
use sketchrig_geometry::{Vector, face_normal, loop_edges};
use sketchrig_protocol::Mesh;

/// Faces that bend by less than this are facets of one curved surface.
pub(crate) const SEAM_DEGREES: f64 = 25.0;
/// A bend that rounding, or a face within the tolerance of flat, could account for.
const FLAT_RADIANS: f64 = 1e-3;

/// The edges of a valid solid, and how they meet.
pub(crate) struct Wireframe<'a> {
    pub mesh: &'a Mesh,
    /// In the order in which the faces' loops first reach them.
    pub edges: Vec<Edge>,
    pub normals: Vec<Vector>,
    /// The edges at each vertex.
    pub spokes: Vec<Vec<usize>>,
}

pub(crate) struct Edge {
    pub ends: [usize; 2],
    /// The face on its left, seen from outside, then the one on its right.
    pub faces: [usize; 2],
    /// The angle between their normals in radians: positive if convex, negative if concave.
    pub bend: f64,
}

impl Edge {
    pub fn is_seam(&self) -> bool {
        self.bend.abs().to_degrees() < SEAM_DEGREES
    }

    pub fn is_convex(&self) -> bool {
        self.bend > FLAT_RADIANS
    }
}

impl<'a> Wireframe<'a> {
    pub fn of(mesh: &'a Mesh) -> Self {
        let normals =
            mesh.faces.iter().map(|face| face_normal(&mesh.vertices, face).into()).collect();
        let mut wireframe = Self {
            mesh,
            edges: Vec::new(),
            normals,
            spokes: vec![Vec::new(); mesh.vertices.len()],
        };
        let mut seen = FxHashMap::<[usize; 2], usize>::default();
        for (index, face) in mesh.faces.iter().enumerate() {
            for [from, to] in
                face.loops().flat_map(loop_edges).map(|ends| ends.map(|end| end as usize))
            {
                match seen.get(&[to, from]) {
                    Some(&edge) => wireframe.close(edge, index),
                    None => {
                        seen.insert([from, to], wireframe.edges.len());
                        [from, to]
                            .iter()
                            .for_each(|&end| wireframe.spokes[end].push(wireframe.edges.len()));
                        wireframe.edges.push(Edge {
                            ends: [from, to],
                            faces: [index; 2],
                            bend: 0.0,
                        });
                    }
                }
            }
        }
        wireframe
    }

    fn close(&mut self, edge: usize, right_face: usize) {
        let along = self.leaving(self.edges[edge].ends[0], edge);
        let edge = &mut self.edges[edge];
        edge.faces[1] = right_face;
        let [left, right] = edge.faces.map(|face| self.normals[face]);
        edge.bend = left.cross(&right).dot(&along).atan2(left.dot(&right));
    }

    /// The least `smooth_angle` that keeps the body's curved surfaces smooth, if it has any.
    pub fn smooth_angle(&self) -> Option<f64> {
        const MARGIN_DEGREES: f64 = 0.5;
        let seams =
            self.edges.iter().filter(|edge| edge.is_seam() && edge.bend.abs() > FLAT_RADIANS);
        let widest = seams.map(|edge| edge.bend.abs().to_degrees()).reduce(f64::max)?;
        Some(widest + MARGIN_DEGREES)
    }

    pub fn is_convex_at(&self, vertex: usize) -> bool {
        self.spokes[vertex].iter().all(|&edge| self.edges[edge].bend > -FLAT_RADIANS)
    }

    pub fn at(&self, vertex: usize) -> Vector {
        self.mesh.vertices[vertex].into()
    }

    /// The unit direction in which an edge leaves one of its ends.
    pub fn leaving(&self, vertex: usize, edge: usize) -> Vector {
        let [from, to] = self.edges[edge].ends;
        (self.at(if from == vertex { to } else { from }) - self.at(vertex)).normalize()
    }

    /// The unit directions from an edge, square to it, into each of its faces.
    pub fn flanks(&self, edge: usize) -> [Vector; 2] {
        let Edge { ends, faces, .. } = self.edges[edge];
        let along = self.leaving(ends[0], edge);
        [self.normals[faces[0]].cross(&along), along.cross(&self.normals[faces[1]])]
            .map(|flank| flank.normalize())
    }
}
