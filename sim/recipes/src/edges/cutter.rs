//! What comes off one edge: a prism on the profile, with each end slanted to suit its corner.

use sketchrig_geometry::{Vector, prism};
use sketchrig_protocol::{Mesh, Point, RpcError, TOLERANCE_MM};

use crate::part::painted;
use crate::wireframe::{SEAM_DEGREES, Wireframe};

#[derive(Debug, Clone, Copy)]
pub(super) enum Profile {
    /// `distance` is measured from the edge along each face.
    Chamfer { distance: f64 },
    /// A circular arc that touches both faces.
    Fillet { radius: f64, segments: usize },
}

/// Unit vectors and angles closer than this are equal but for rounding.
const ROUNDING: f64 = 1e-6;

pub(super) struct Cutter {
    pub solid: Mesh,
    /// The ends of the line along which the cut meets each of the edge's faces.
    pub borders: [[Vector; 2]; 2],
}

/// The plane, through an end of the edge, at which its cutter stops.
struct Stop {
    normal: Vector,
    /// The face of the body that the plane is part of, which the cut may extend.
    face: Option<usize>,
}

impl Cutter {
    pub fn new(
        wireframe: &Wireframe,
        is_chosen: &[bool],
        index: usize,
        profile: Profile,
    ) -> Result<Self, RpcError> {
        let edge = &wireframe.edges[index];
        let section = section(wireframe.flanks(index), edge.bend, profile)?;
        let along = wireframe.leaving(edge.ends[0], index);
        let stops = edge
            .ends
            .map(|vertex| Corner { wireframe, is_chosen, edge: index, vertex, profile }.stop());
        let ring = |end: usize| {
            let normal = stops[end].normal;
            let slide =
                |offset: &Vector| offset - along * (normal.dot(offset) / normal.dot(&along));
            section
                .iter()
                .map(|offset| wireframe.at(edge.ends[end]) + slide(offset))
                .collect::<Vec<_>>()
        };
        let rings = [ring(0), ring(1)];
        if rings[0].iter().zip(&rings[1]).any(|(start, end)| (end - start).dot(&along) <= 0.0) {
            return Err(profile.too_large(format_args!("edge {index} is too short for it")));
        }

        let material = |face: usize| wireframe.mesh.faces[face].material_id.as_ref();
        let outline: Vec<Point> = section.iter().map(|&offset| offset.into()).collect();
        let own = edge.faces.into_iter().find_map(material);
        let mut solid = painted(prism(&outline, &[], along.into()), own);
        solid.vertices = rings.iter().flatten().map(|&point| point.into()).collect();
        for (cap, stop) in solid.faces.iter_mut().zip(&stops) {
            cap.material_id = stop.face.map_or(own, material).cloned();
        }
        let borders = [1, section.len() - 1].map(|place| [rings[0][place], rings[1][place]]);
        Ok(Self { solid, borders })
    }
}

impl Profile {
    /// How far from an edge that bends by this angle the cut meets its faces.
    fn setback(self, bend: f64) -> f64 {
        match self {
            Self::Chamfer { distance } => distance,
            Self::Fillet { radius, .. } => radius * (bend / 2.0).tan(),
        }
    }
}

/// Offsets from the edge: zero, then the cut from the left face round to the right.
fn section(
    [left, right]: [Vector; 2],
    bend: f64,
    profile: Profile,
) -> Result<Vec<Vector>, RpcError> {
    let setback = profile.setback(bend);
    let mut section = vec![Vector::zeros(), left * setback];
    if let Profile::Fillet { radius, segments } = profile {
        let inward = (right - left * left.dot(&right)).normalize();
        section.extend((1..segments).map(|step| {
            let (sine, cosine) = (bend * step as f64 / segments as f64).sin_cos();
            left * (setback - radius * sine) + inward * radius * (1.0 - cosine)
        }));
    }
    section.push(right * setback);
    let width = (section[2] - section[1]).norm();
    if width > TOLERANCE_MM {
        return Ok(section);
    }
    let (key, size) = profile.size();
    let problem = format_args!(
        "{size} mm makes faces {width:.4} mm wide, and points closer than {TOLERANCE_MM} mm merge; use \
         more, or fewer segments"
    );
    Err(RpcError::invalid(key, problem))
}

/// One end of an edge that is being cut.
struct Corner<'a> {
    wireframe: &'a Wireframe<'a>,
    is_chosen: &'a [bool],
    edge: usize,
    vertex: usize,
    profile: Profile,
}

impl Corner<'_> {
    fn stop(&self) -> Stop {
        let onward = -self.wireframe.leaving(self.vertex, self.edge);
        if let Some(normal) =
            self.others().find_map(|other| self.mitre(other)).or_else(|| self.rim_mitre())
        {
            return Stop { normal, face: None };
        }
        // Where the body is convex the cut runs on until it is out of it. Elsewhere it ends at the
        // face that the edge runs into, if that stands squarely enough in its way.
        let (sense, least) = if self.wireframe.is_convex_at(self.vertex) {
            (1.0, 0.01)
        } else {
            (-1.0, SEAM_DEGREES.to_radians().sin())
        };
        let squareness = |face: &usize| sense * self.wireframe.normals[*face].dot(&onward);
        let best = self.faces().max_by(|a, b| squareness(a).total_cmp(&squareness(b)));
        let face = best.filter(|face| squareness(face) > least);
        Stop { normal: face.map_or(onward, |face| self.wireframe.normals[face]), face }
    }

    /// The plane in which this cut meets that of another edge of the same flat surface, if the two
    /// need one: around an inner corner, or where one profile simply turns and goes on.
    fn mitre(&self, other: usize) -> Option<Vector> {
        let wireframe = self.wireframe;
        let [own_edge, other_edge] = [self.edge, other].map(|edge| &wireframe.edges[edge]);
        let is_one_surface = |&[a, b]: &[usize; 2]| {
            (wireframe.normals[own_edge.faces[a]] - wireframe.normals[other_edge.faces[b]]).norm()
                < ROUNDING
        };
        let sides = [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().find(is_one_surface);
        let [own_side, other_side] = sides.filter(|_| self.is_chosen[other])?;
        let [own_way, other_way] =
            [self.edge, other].map(|edge| wireframe.leaving(self.vertex, edge));
        let (own_flank, other_flank) =
            (wireframe.flanks(self.edge)[own_side], wireframe.flanks(other)[other_side]);

        let is_inner = other_way.dot(&own_flank) < -ROUNDING;
        let is_alike = (own_edge.bend - other_edge.bend).abs() < ROUNDING;
        let is_lone_pair = self.others().filter(|&edge| self.is_chosen[edge]).count() == 1;
        if is_alike && (is_inner || is_lone_pair) {
            return (own_way - other_way).try_normalize(ROUNDING);
        }
        // Unlike profiles meet in the plane of the edge between them and of the point where their
        // borders cross.
        let between =
            self.others().find(|&edge| edge != other && wireframe.edges[edge].bend < -ROUNDING);
        let between = wireframe.leaving(self.vertex, between.filter(|_| is_inner)?);
        let [own_setback, other_setback] =
            [own_edge, other_edge].map(|edge| self.profile.setback(edge.bend));
        let crossing = own_way * own_flank.dot(&other_way) * other_setback
            + other_way * other_flank.dot(&own_way) * own_setback;
        crossing
            .cross(&between)
            .try_normalize(0.0)
            .filter(|normal| normal.dot(&own_way).abs() > 0.01)
    }

    /// Where a rim winds over curved surfaces, a cut that ran on would gouge the next hollow, so it
    /// ends halfway round the turn.
    fn rim_mitre(&self) -> Option<Vector> {
        let wireframe = self.wireframe;
        let sharp =
            self.others().filter(|&edge| self.is_chosen[edge] || !wireframe.edges[edge].is_seam());
        let [other] = sharp.collect::<Vec<_>>()[..] else { return None };
        let mut nearby = [self.edge, other].into_iter().flat_map(|edge| wireframe.edges[edge].ends);
        let is_needed =
            self.is_chosen[other] && !nearby.all(|vertex| wireframe.is_convex_at(vertex));
        let normal =
            wireframe.leaving(self.vertex, self.edge) - wireframe.leaving(self.vertex, other);
        normal.try_normalize(ROUNDING).filter(|_| is_needed)
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        self.wireframe.spokes[self.vertex].iter().copied().filter(|&edge| edge != self.edge)
    }

    fn faces(&self) -> impl Iterator<Item = usize> {
        self.others().flat_map(|edge| self.wireframe.edges[edge].faces)
    }
}
