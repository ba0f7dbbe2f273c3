//! Joints. One board gains exactly the pieces that the other loses, so the two cannot but mate.

mod facing;
mod row;

use facing::Facing;
use row::Row;
use serde_json::json;
use sketchrig_geometry::{Vector, shells, translated, validate_solid, volume};
use sketchrig_protocol::BooleanKind::{Difference, Intersection, Union};
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{BooleanKind, Mesh, RpcError, SolidShape, code};
use sketchrig_solids::boolean_many;

use crate::length;
use crate::part::{Part, painted};
use crate::plan::{Identity, Plan};
use crate::wire::Wire;

pub const TAILS_MAX: i64 = 25;
pub const FINGERS_MAX: i64 = 50;
const DOVETAIL_DEGREES_MAX: f64 = 60.0;

const CAPTIVE: &str = "The tails are enclosed by the pin board, so real boards could not be slid \
    together. Make them as high as the tail board is thick, and join it at the pin board's end.";

/// A row of teeth across `width`, with gaps as wide as they are, as it was asked for.
#[derive(Debug, Clone)]
pub(crate) struct Joint {
    width: f64,
    height: f64,
    depth: f64,
    offset: Vector,
    /// Teeth and gaps together; the first is a tooth.
    places: usize,
    /// How much each flank of a tooth leans outward, per millimetre of depth.
    slope: f64,
    /// A tenon may stand proud of the far side; tails and fingers end flush with it.
    may_protrude: bool,
    /// Which of the tool's two boards gains the teeth.
    giver: usize,
    receiver_identity: Identity,
    /// The count that the tool reports, and the argument that sets it.
    cuts: usize,
    cuts_key: &'static str,
}

impl Joint {
    pub fn tenon(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        Ok(Self { giver: 1, may_protrude: true, ..Self::block(arguments, 25.0, 10.0)? })
    }

    pub fn fingers(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        let cuts_key = "num_fingers";
        let cuts = arguments.integer(cuts_key, Some(5), 1..=FINGERS_MAX)? as usize;
        Ok(Self { places: cuts, cuts, cuts_key, ..Self::block(arguments, 25.0, 10.0)? })
    }

    pub fn dovetail(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        let block = Self::block(arguments, 50.0, 15.0)?;
        let angle = arguments.positive("angle", Some(15.0))?;
        if angle > DOVETAIL_DEGREES_MAX {
            let problem = format_args!("must be at most {DOVETAIL_DEGREES_MAX}, but is {angle}");
            return Err(RpcError::invalid("angle", problem));
        }
        let cuts_key = "num_tails";
        let cuts = arguments.integer(cuts_key, Some(3), 1..=TAILS_MAX)? as usize;
        Ok(Self {
            places: 2 * cuts - 1,
            slope: angle.to_radians().tan(),
            cuts,
            cuts_key,
            receiver_identity: Identity::Kept,
            ..block
        })
    }

    fn block(
        arguments: Arguments<'_>,
        usual_height: f64,
        usual_depth: f64,
    ) -> Result<Self, RpcError> {
        let offset = |key| arguments.get(key, Some(0.0));
        Ok(Self {
            width: length(arguments, "width", Some(50.0))?,
            height: length(arguments, "height", Some(usual_height))?,
            depth: length(arguments, "depth", Some(usual_depth))?,
            offset: Vector::new(offset("offset_x")?, offset("offset_y")?, offset("offset_z")?),
            places: 1,
            slope: 0.0,
            may_protrude: false,
            giver: 0,
            receiver_identity: Identity::Renewed,
            cuts: 1,
            cuts_key: "width",
        })
    }

    pub fn plan(&self, boards: [&Part; 2]) -> Result<Plan, RpcError> {
        if boards[0].input.id == boards[1].input.id {
            let problem =
                format_args!("is the same entity as {}; name two boards", boards[0].input.key);
            return Err(RpcError::invalid(boards[1].input.key, problem));
        }
        boards.iter().try_for_each(|board| board.require_solid(code::FAILED))?;
        let (giver, receiver) = (boards[self.giver], boards[1 - self.giver]);
        let facing = Facing::find(&giver.mesh, &receiver.mesh).ok_or_else(|| {
            let problem = format_args!(
                "no side of {} faces a side of {}; turn or move one so that two flat sides are parallel \
                 and overlap",
                boards[1].input.id, boards[0].input.id
            );
            RpcError::invalid(boards[1].input.key, problem)
        })?;

        let row = Row::lay_out(self, facing)?;
        let (teeth, facing) = (row.teeth()?, &row.facing);
        let closing = facing.normal * facing.gap;
        let gained = painted(translated(&teeth, (-closing).into()), facing.material(0));
        let given = reworked(giver, Union, gained)?;
        let received = reworked(receiver, Difference, painted(teeth, facing.material(1)))?;
        let clash = volume(&combine(
            Intersection,
            &translated(&given.mesh, closing.into()),
            std::slice::from_ref(&received.mesh),
        )?);
        if clash > 0.0 {
            let problem = format_args!(
                "pushed together, the boards would collide over {clash:.1} mm3 away from the joint"
            );
            return Err(RpcError::failed(problem));
        }

        let is_captive = self.slope > 0.0 && row.is_captive(&received.mesh)?;
        let mut changes = [
            (giver.input, given, Identity::Kept),
            (receiver.input, received, self.receiver_identity),
        ];
        changes.rotate_left(self.giver);
        let toward_first = facing.normal * if self.giver == 0 { -1.0 } else { 1.0 };
        let mut report = json!({
            "boolean_cuts": { "attempted": self.cuts, "failed": 0 },
            "gap_mm": facing.gap + 0.0,
            "closing_direction": toward_first.add_scalar(0.0).as_slice(),
            "width_direction": facing.axes[0].add_scalar(0.0).as_slice(),
            "size_mm": row.size(),
        });
        if is_captive {
            report["warnings"] = json!([{ "kind": "cannot_be_assembled", "message": CAPTIVE }]);
        }
        Ok(Plan::new(changes, report))
    }
}

/// The board with the teeth added or taken away, if it is still one sound piece.
fn reworked(board: &Part, kind: BooleanKind, teeth: Mesh) -> Result<SolidShape, RpcError> {
    let mesh = combine(kind, &board.mesh, &[teeth])?;
    if validate_solid(&mesh).is_ok() && shells(&mesh).len() <= shells(&board.mesh).len() {
        return Ok(SolidShape { mesh, smooth_angle: Wire::of(&board.mesh).smooth_angle() });
    }
    let problem = format_args!(
        "the joint would leave {} in pieces; make it smaller or shallower",
        board.input.id
    );
    Err(RpcError { code: code::FAILED, ..RpcError::invalid(board.input.key, problem) })
}

fn combine(kind: BooleanKind, target: &Mesh, tools: &[Mesh]) -> Result<Mesh, RpcError> {
    boolean_many(kind, target, tools).map_err(RpcError::failed)
}
