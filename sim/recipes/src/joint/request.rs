//! A joint as it is asked for.

use sketchrig_geometry::Vector;
use sketchrig_protocol::RpcError;
use sketchrig_protocol::tools::Arguments;

use crate::arguments::length;
use crate::plan::Identity;

pub const TAILS_MAX: i64 = 25;
pub const FINGERS_MAX: i64 = 50;
const DOVETAIL_DEGREES_MAX: f64 = 60.0;

/// A row of teeth across `width`, with gaps as wide as they are, as it was asked for.
#[derive(Debug, Clone)]
pub(crate) struct Joint {
    pub width: f64,
    pub height: f64,
    pub depth: f64,
    pub offset: Vector,
    /// Teeth and gaps together; the first is a tooth.
    pub places: usize,
    /// How much each flank of a tooth leans outward, per millimetre of depth.
    pub slope: f64,
    /// A tenon may stand proud of the far side; tails and fingers end flush with it.
    pub may_protrude: bool,
    /// Which of the tool's two boards gains the teeth.
    pub giver: usize,
    pub receiver_identity: Identity,
    /// The count that the tool reports, and the argument that sets it.
    pub cuts: usize,
    pub cuts_key: &'static str,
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
}
