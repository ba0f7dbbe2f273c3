//! What a reply must say of geometry that is no sound solid.

use sketchrig_geometry::{edge_face_counts, validate_solid};
use sketchrig_model::{Id, Model};
use sketchrig_protocol::limits::COORDINATE_MM_MAX;
use sketchrig_protocol::{Bounds, Mesh, RpcError, Warning, WarningKind};

const OPEN: &str = "the result would have gaps in its surface, so nothing was changed; move an \
    operand a little, or make its finest detail larger";
const NOT_SOLID: &str = "The result is not a solid: parts of it meet only along an edge, which has \
    more than two faces. Booleans, chamfers, fillets and joints will refuse it. For a solid, undo, \
    and move an operand so that the parts overlap or stand apart.";
const FLAWED: &str = "The result is not a sound solid, so chamfers, fillets and joints will refuse \
    it. Undo, and move an operand a little. Its first flaw:";
const PARTIAL_VOLUME: &str = "volume_mm3 leaves out a body that is not a solid: it has a gap, an \
    inner or stray face, or reversed faces.";

/// Refuses a boolean's result that encloses nothing, and warns of one that is no sound solid.
pub fn check_result(mut mesh: Mesh) -> Result<Option<Warning>, RpcError> {
    // What an edit makes may pass the limit by rounding.
    for value in mesh.vertices.as_flattened_mut() {
        *value = value.clamp(-COORDINATE_MM_MAX, COORDINATE_MM_MAX);
    }
    let Some(flaw) = validate_solid(&mesh).err().filter(|_| !mesh.faces.is_empty()) else {
        return Ok(None);
    };
    let counts = edge_face_counts(&mesh);
    if counts.values().any(|count| count % 2 == 1) {
        return Err(RpcError::failed(OPEN));
    }
    let crowded = counts.iter().filter(|(_, count)| **count > 2).flat_map(|(ends, _)| *ends);
    let bounding_box = Bounds::around(crowded.map(|end| mesh.vertices[end as usize]));
    let (kind, message) = match bounding_box {
        Some(_) => (WarningKind::NotSolid, NOT_SOLID.to_owned()),
        None => (WarningKind::FlawedSolid, format!("{FLAWED} {flaw}")),
    };
    Ok(Some(Warning { kind, message, bounding_box }))
}

/// Warns if the volume of these instances leaves something out.
pub fn check_volume(model: &Model, instances: &[Id]) -> Option<Warning> {
    let mut shown = instances.iter().filter_map(|id| model.get(*id)?.as_instance());
    shown.any(|it| model.summary(it.definition).volume_is_partial).then(|| Warning {
        kind: WarningKind::PartialVolume,
        message: PARTIAL_VOLUME.to_owned(),
        bounding_box: None,
    })
}

/// The kernel is not known to leave such results, so only this reaches them.
#[cfg(test)]
#[test]
fn a_warped_result_is_flawed_and_an_open_one_is_refused() {
    let mut mesh = sketchrig_geometry::cuboid(Bounds { min: [0.0; 3], max: [10.0; 3] });
    assert_eq!(check_result(mesh.clone()), Ok(None));
    mesh.vertices[7][2] += 0.1;
    let warning = check_result(mesh.clone()).unwrap().unwrap();
    assert!(warning.kind == WarningKind::FlawedSolid && warning.message.contains("non-coplanar"));
    mesh.faces.pop();
    assert_eq!(check_result(mesh), Err(RpcError::failed(OPEN)));
}
