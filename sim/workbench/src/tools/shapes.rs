//! `create_component`.

use std::f64::consts::PI;

use serde::Deserialize;
use sketchrig_geometry as geometry;
use sketchrig_model::Model;
use sketchrig_protocol::limits::{COORDINATE_MM_MAX, SEGMENTS_MAX};
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{Bounds, Mesh, Point, Properties, RpcError, SolidShape, TOLERANCE_MM};

use super::{Answer, listing};
use crate::operations::{create, validate};

const CUBE_SIDE_MIN: f64 = 0.1;
const CURVED_SIZE_MIN: f64 = 1.0;
const POLE_EDGE_MIN: f64 = 0.04;
/// Facets that meet at less than this look like one curved surface.
const SEAM_DEGREES: f64 = 25.0;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Primitive {
    Cube,
    Cylinder,
    Cone,
    Sphere,
}

pub fn create_component(model: &mut Model, arguments: Arguments<'_>) -> Answer {
    let primitive: Primitive = arguments.get("type", None)?;
    let corner = validate::point("position", arguments.get("position", Some([0.0; 3]))?)?;
    let size: Point = arguments.get("dimensions", None)?;
    if let Some(side) = size.iter().find(|side| **side <= 0.0) {
        return Err(RpcError::invalid(
            "dimensions",
            format_args!("has {side}; all must be above 0"),
        ));
    }
    let usual_segments = if primitive == Primitive::Sphere { 16 } else { 24 };
    let segments = arguments.integer("segments", Some(usual_segments), 3..=SEGMENTS_MAX)? as u32;
    let properties = Properties { name: arguments.optional_text("name")?, ..Properties::default() };

    let mesh = mesh(primitive, corner, size, segments)?;
    validate::reach("dimensions", geometry::bounds(&mesh))?;
    let smooth_angle = (primitive != Primitive::Cube).then_some(SEAM_DEGREES);
    let id = create::group_of(model, &SolidShape { mesh, smooth_angle }, &properties)?;
    Ok(listing::describe(model, id))
}

fn mesh(primitive: Primitive, corner: Point, size: Point, segments: u32) -> Result<Mesh, RpcError> {
    let at_least = |least, side| validate::within("dimensions", side, least, COORDINATE_MM_MAX);
    let [diameter, _, height] = size;
    let half_step = (PI / f64::from(segments)).sin();
    let fits = |shortest_edge: f64, least: f64| {
        if shortest_edge >= least {
            return Ok(());
        }
        let problem = format_args!(
            "{segments} segments on a diameter of {diameter} mm make edges of {shortest_edge:.4} mm, \
             under the least of {least}; use fewer segments or a larger size"
        );
        Err(RpcError::invalid("dimensions", problem))
    };
    match primitive {
        Primitive::Cube => {
            size.iter().try_for_each(|side| at_least(CUBE_SIDE_MIN, *side).map(drop))?;
            let max = std::array::from_fn(|axis| corner[axis] + size[axis]);
            Ok(geometry::cuboid(Bounds { min: corner, max }))
        }
        Primitive::Sphere => {
            fits(at_least(CURVED_SIZE_MIN, diameter)? * half_step * half_step, POLE_EDGE_MIN)?;
            Ok(geometry::sphere(corner, diameter, segments))
        }
        Primitive::Cylinder | Primitive::Cone => {
            fits(at_least(CURVED_SIZE_MIN, diameter)? * half_step, TOLERANCE_MM)?;
            let make =
                if primitive == Primitive::Cone { geometry::cone } else { geometry::cylinder };
            Ok(make(corner, diameter, at_least(CURVED_SIZE_MIN, height)?, segments))
        }
    }
}
