//! Chamfers and fillets: one cutter for each edge, all taken away at once.

mod cutter;

use cutter::{Cutter, Profile};
use rstar::{AABB, RTree};
use serde_json::{Value, json};
use sketchrig_geometry::{Vector, validate_solid};
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{BooleanKind, Mesh, Point, RpcError, SolidShape, TOLERANCE_MM, code};
use sketchrig_solids::boolean_many;

use crate::arguments::length;
use crate::part::Part;
use crate::plan::{Identity, Plan};
use crate::wireframe::{SEAM_DEGREES, Wireframe};

/// Of a fillet.
pub const SEGMENTS_MAX: i64 = 32;
/// Edges times segments, in one call.
const NEW_FACES_MAX: usize = 20_000;

#[derive(Debug, Clone)]
pub(crate) struct EdgeCut {
    profile: Profile,
    /// Positions in the body's edge order; `None` for every sharp convex edge.
    indices: Option<Vec<usize>>,
}

impl EdgeCut {
    pub fn chamfer(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        Self::new(Profile::Chamfer { distance: length(arguments, "distance", None)? }, arguments)
    }

    pub fn fillet(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        let radius = length(arguments, "radius", None)?;
        let segments = arguments.integer("segments", Some(8), 1..=SEGMENTS_MAX)? as usize;
        Self::new(Profile::Fillet { radius, segments }, arguments)
    }

    fn new(profile: Profile, arguments: Arguments<'_>) -> Result<Self, RpcError> {
        Ok(Self { profile, indices: arguments.get("edge_indices", Some(None))? })
    }

    pub fn plan(&self, part: &Part) -> Result<Plan, RpcError> {
        part.require_solid(code::INVALID_PARAMS)?;
        let wireframe = Wireframe::of(&part.mesh);
        let is_chosen = self.choose(&wireframe, part)?;
        let chosen: Vec<usize> = (0..is_chosen.len()).filter(|&edge| is_chosen[edge]).collect();
        self.profile.check_amount(chosen.len())?;
        let cutter = |&edge: &usize| Cutter::new(&wireframe, &is_chosen, edge, self.profile);
        let (solids, borders): (Vec<Mesh>, Vec<[[Vector; 2]; 2]>) = chosen
            .iter()
            .map(|edge| cutter(edge).map(|it| (it.solid, it.borders)))
            .collect::<Result<_, _>>()?;
        let mesh =
            boolean_many(BooleanKind::Difference, &part.mesh, &solids).map_err(RpcError::failed)?;

        let corners = RTree::bulk_load(mesh.vertices.clone());
        let survives =
            |borders: &[[Vector; 2]; 2]| borders.iter().all(|line| touches(&corners, line));
        if let Some(lost) = borders.iter().position(|borders| !survives(borders)) {
            return Err(self
                .profile
                .too_large(format_args!("a face of edge {} is not that wide", chosen[lost])));
        }
        if validate_solid(&mesh).is_err() || euler_number(&mesh) != euler_number(&part.mesh) {
            return Err(self.profile.too_large(format_args!(
                "the cuts would break through the body, or leave slivers"
            )));
        }
        let smooth_angle = match self.profile {
            Profile::Chamfer { .. } => wireframe.smooth_angle(),
            Profile::Fillet { .. } => Some(SEAM_DEGREES),
        };
        Ok(Plan::new(
            [(part.input, SolidShape { mesh, smooth_angle }, Identity::Renewed)],
            self.report(&wireframe, chosen.len()),
        ))
    }

    /// For each edge, whether it is to be cut.
    fn choose(&self, wireframe: &Wireframe, part: &Part) -> Result<Vec<bool>, RpcError> {
        let Some(indices) = &self.indices else {
            let is_sharp: Vec<bool> =
                wireframe.edges.iter().map(|edge| !edge.is_seam() && edge.bend > 0.0).collect();
            let problem = format_args!(
                "{} has no convex edge whose faces bend by {SEAM_DEGREES} degrees or more",
                part.input.id
            );
            return if is_sharp.contains(&true) {
                Ok(is_sharp)
            } else {
                Err(RpcError::invalid(part.input.key, problem))
            };
        };
        let refuse = |problem: String| Err(RpcError::invalid("edge_indices", problem));
        let mut is_chosen = vec![false; wireframe.edges.len()];
        for &index in indices {
            match wireframe.edges.get(index) {
                None => {
                    return refuse(format!(
                        "there is no edge {index}; the body has {}, from 0",
                        wireframe.edges.len()
                    ));
                }
                Some(edge) if !edge.is_convex() => {
                    return refuse(format!(
                        "edge {index} is flat or concave, so nothing can be cut from it"
                    ));
                }
                Some(_) => is_chosen[index] = true,
            }
        }
        if indices.is_empty() {
            refuse("is empty; leave it out to cut every sharp edge".into())
        } else {
            Ok(is_chosen)
        }
    }

    /// Anything short of every edge asked for is an error, so the counts of failures are zero.
    fn report(&self, wireframe: &Wireframe, cut: usize) -> Value {
        let considered = if self.indices.is_none() { &wireframe.edges[..] } else { &[] };
        let seams = considered.iter().filter(|edge| edge.is_seam()).count();
        let key = match self.profile {
            Profile::Chamfer { .. } => "edges_chamfered",
            Profile::Fillet { .. } => "edges_filleted",
        };
        json!({
            key: cut,
            "stats": {
                "attempted": cut,
                "succeeded": cut,
                "subtract_failed": 0,
                "skipped_no_match": 0,
                "skipped_seam": seams,
                "skipped_concave": considered.len().saturating_sub(seams + cut),
                "skipped_curved": 0,
            },
        })
    }
}

impl Profile {
    fn check_amount(self, edges: usize) -> Result<(), RpcError> {
        let faces = match self {
            Self::Chamfer { .. } => edges,
            Self::Fillet { segments, .. } => edges * segments,
        };
        let problem = format_args!(
            "cutting {edges} edges would make {faces} faces, and the limit is {NEW_FACES_MAX}; choose \
             fewer edges or segments"
        );
        if faces <= NEW_FACES_MAX {
            Ok(())
        } else {
            Err(RpcError::invalid("edge_indices", problem))
        }
    }

    fn size(self) -> (&'static str, f64) {
        match self {
            Self::Chamfer { distance } => ("distance", distance),
            Self::Fillet { radius, .. } => ("radius", radius),
        }
    }

    fn too_large(self, reason: std::fmt::Arguments) -> RpcError {
        let (key, size) = self.size();
        let problem = format_args!("{size} mm is too large: {reason}; use less");
        RpcError { code: code::FAILED, ..RpcError::invalid(key, problem) }
    }
}

/// Whether a vertex lies on the line. If none does, other cuts have taken all of the line where this
/// cut was to meet its face, and so this one has less than the size asked for.
fn touches(corners: &RTree<Point>, [start, end]: &[Vector; 2]) -> bool {
    let around = AABB::from_corners(
        start.inf(end).add_scalar(-TOLERANCE_MM).into(),
        start.sup(end).add_scalar(TOLERANCE_MM).into(),
    );
    let run = end - start;
    let is_on_line = |&corner: &Point| {
        run.cross(&(Vector::from(corner) - start)).norm() <= TOLERANCE_MM * run.norm()
    };
    corners.locate_in_envelope(around).any(is_on_line)
}

/// It changes when a body gains a hole or falls apart.
fn euler_number(mesh: &Mesh) -> isize {
    let sides: usize = mesh.faces.iter().flat_map(|face| face.loops()).map(<[u32]>::len).sum();
    let holes: usize = mesh.faces.iter().map(|face| face.holes.len()).sum();
    (mesh.vertices.len() + mesh.faces.len()) as isize - (sides / 2 + holes) as isize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_on_new_faces_is_inclusive() {
        let chamfer = Profile::Chamfer { distance: 1.0 };
        assert!(chamfer.check_amount(NEW_FACES_MAX).is_ok());
        assert!(chamfer.check_amount(NEW_FACES_MAX + 1).is_err());
    }
}
