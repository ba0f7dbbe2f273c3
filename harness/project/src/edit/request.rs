//! Edits as they are asked for. The field comments are what an agent reads.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::validate::not_negative;
use crate::SpaceType;
use crate::error::{Outcome, invalid};
use crate::fields::words;
use crate::{Alignment, Clearance, Kind, Length, OpenTo, OpeningKind, Side, SideName, Spot, Swing};

words!(Op { Add = "add", Change = "change", Move = "move", Remove = "remove" });
words!(Relation {
    AgainstWall = "against_wall",
    CenteredInSpace = "centered_in_space",
    Beside = "beside",
    Above = "above",
});

/// One edit: `op`, `kind` and `id`, beside the fields of that kind or of that `op`.
#[derive(Debug, Clone, Deserialize)]
#[serde(expecting = "an edit, which is an object with an `op`")]
pub struct Edit {
    pub(super) op: Op,
    pub(super) kind: Option<Kind>,
    pub(super) id: Option<String>,
    /// Read once the kind is known, so that a mistake is reported with its own field.
    #[serde(flatten)]
    fields: crate::Object,
}

impl Edit {
    pub(super) fn fields<T: DeserializeOwned>(&self) -> Outcome<T> {
        read_request(Value::Object(self.fields.clone()))
    }
}

/// Reads a request, naming the field of any mistake.
pub fn read_request<T: DeserializeOwned>(request: Value) -> Outcome<T> {
    serde_path_to_error::deserialize(request).map_err(|error| {
        let message = error.inner().to_string().replace("expected f64", "expected a number");
        invalid(error.path().to_string().trim_matches('.'), message)
    })
}

/// A room. Give width and depth, or a footprint. It gets a floor and walls; touching rooms share
/// one wall.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SpaceFields {
    #[serde(rename = "type")]
    pub kind: Option<SpaceType>,
    pub name: Option<String>,
    /// South-west corner at floor level. Default [0, 0, 0].
    pub origin: Option<Spot>,
    /// West to east.
    pub width: Option<Length>,
    /// South to north.
    pub depth: Option<Length>,
    pub height: Option<Length>,
    /// Corners of a room that is no rectangle. [] makes it one again.
    pub footprint: Option<Vec<Spot>>,
    /// Sides with no wall: south, east, north, west.
    pub open_sides: Option<Vec<SideName>>,
}

/// An explicit wall: a partition, or a thicker wall in place of a room's own.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct WallFields {
    /// Two or more points. A loop repeats the first.
    pub path: Option<Vec<Spot>>,
    pub height: Option<Length>,
    pub thickness: Option<Length>,
    /// Default center. Looking along the path, inner is to the left and outer to the right.
    pub alignment: Option<Alignment>,
    pub layer: Option<String>,
}

/// A door, a window or a plain opening. With neither `offset` nor `at` it is centred on its host.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OpeningFields {
    #[serde(rename = "type")]
    pub kind: Option<OpeningKind>,
    /// A wall's id, or `<space id>_<side>` such as `kitchen_north`.
    pub host_wall: Option<String>,
    /// From the host's start to the near edge. A room's sides run anticlockwise.
    pub offset: Option<Length>,
    /// [x, y] of its centre, instead of `offset`.
    pub at: Option<Spot>,
    /// Default 900; a window 1200.
    pub width: Option<Length>,
    /// Default 2100; a window 1200.
    pub height: Option<Length>,
    /// Default 0; a window 900.
    pub sill_height: Option<Length>,
    /// left hinges a door at its near edge, right at its far edge.
    pub swing_direction: Option<Swing>,
    /// normal opens to the left of the host's direction, which on a room's side is into that room.
    pub open_side: Option<OpenTo>,
    pub layer: Option<String>,
}

/// Furniture, a fixture or a light from the library. Position it with `at` or `place`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ItemFields {
    /// A library id. A light defaults to ceiling_light_basic.
    #[serde(alias = "component_ref")]
    pub component_id: Option<String>,
    pub name: Option<String>,
    /// [x, y] of its centre. It stands on the floor or hangs from the ceiling, unless z gives the
    /// world height of its underside (of its top, if it hangs).
    #[serde(alias = "position")]
    pub at: Option<Spot>,
    pub place: Option<Place>,
    /// Degrees anticlockwise. The front faces north at 0, west at 90, south at 180, east at 270.
    pub rotation: Option<f64>,
    pub width: Option<Length>,
    pub depth: Option<Length>,
    pub height: Option<Length>,
    pub clearance: Option<ClearanceFields>,
    pub layer: Option<String>,
    /// false refuses a stand-in shape when the .skp cannot be loaded.
    pub allow_fallback: Option<bool>,
}

/// Free floor wanted on the item's own sides.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClearanceFields {
    pub front: Option<Length>,
    pub back: Option<Length>,
    pub left: Option<Length>,
    pub right: Option<Length>,
}

impl ClearanceFields {
    pub(crate) fn over(self, base: Clearance) -> Outcome<Clearance> {
        let side = |name: &str, asked: Option<Length>, base| match asked {
            Some(length) => not_negative(length, &format!("clearance.{name}")).map(Some),
            None => Ok(base),
        };
        Ok(Clearance {
            front: side("front", self.front, base.front)?,
            back: side("back", self.back, base.back)?,
            left: side("left", self.left, base.left)?,
            right: side("right", self.right, base.right)?,
        })
    }
}

/// against_wall: `space_id` and `wall_side`, or `wall_id` and `side`. centered_in_space:
/// `space_id`. beside: `reference_instance_id` and `side`. above: `reference_instance_id`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    pub relation: Relation,
    pub space_id: Option<String>,
    /// south, east, north or west.
    pub wall_side: Option<SideName>,
    pub wall_id: Option<String>,
    /// From the wall's west or south inner corner to the item's nearer edge. Default: centred.
    pub offset_along_wall: Option<Length>,
    pub reference_instance_id: Option<String>,
    /// The side of the reference, or of `wall_id`, that the item is on.
    pub side: Option<Side>,
    /// Distance from the reference or the wall. Default 0.
    pub gap: Option<Length>,
    /// [dx, dy, dz] added at the end.
    pub offset: Option<Spot>,
}

/// Moves anything, by one of `by`, `to` and (items only) `place`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MoveFields {
    /// [dx, dy] or [dx, dy, dz].
    pub by: Option<Spot>,
    /// The new centre of an item or opening, origin of a space, or first point of a wall.
    pub to: Option<Spot>,
    pub place: Option<Place>,
    /// Items only.
    pub rotation: Option<f64>,
    /// Whether a space takes its components and lights along. Default true.
    pub with_contents: Option<bool>,
}

/// Removes anything. The openings in a wall or a room's sides go with it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RemoveFields {
    /// Whether a space's components and lights go too. Default false.
    pub with_contents: Option<bool>,
}
