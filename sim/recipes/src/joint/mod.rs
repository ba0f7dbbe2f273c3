//! Joints. One board gains exactly the pieces that the other loses, so the two cannot but mate.

mod facing;

use facing::{Facing, Span};
use serde_json::json;
use sketchrig_geometry::{Vector, append, prism, shells, translated, validate_solid, volume};
use sketchrig_protocol::BooleanKind::{Difference, Intersection, Union};
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{BooleanKind, Mesh, RpcError, SolidShape, TOLERANCE_MM, code};
use sketchrig_solids::boolean_many;

use crate::length;
use crate::part::{Part, painted};
use crate::plan::{Identity, Plan};
use crate::wire::Wire;

pub const TAILS_MAX: i64 = 25;
pub const FINGERS_MAX: i64 = 50;
const DOVETAIL_DEGREES_MAX: f64 = 60.0;

/// A row of teeth across `width`, with gaps as wide as they are.
#[derive(Debug, Clone)]
pub(crate) struct Joint {
    width: f64,
    height: f64,
    depth: f64,
    offset: Vector,
    /// Teeth and gaps together; the first is a tooth.
    places: usize,
    /// How much wider a tooth is at its tip than at its root, on each side.
    flare: f64,
    /// Which of the tool's two boards gains the teeth.
    giver: usize,
    receiver_identity: Identity,
    /// The count that the tool reports.
    cuts: usize,
}

impl Joint {
    pub fn tenon(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        Ok(Self { giver: 1, ..Self::block(arguments, 25.0, 10.0)? })
    }

    pub fn fingers(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        let count = arguments.integer("num_fingers", Some(5), 1..=FINGERS_MAX)? as usize;
        Self { places: count, cuts: count, ..Self::block(arguments, 25.0, 10.0)? }
            .with_room("num_fingers")
    }

    pub fn dovetail(arguments: Arguments<'_>) -> Result<Self, RpcError> {
        let block = Self::block(arguments, 50.0, 15.0)?;
        let angle = arguments.positive("angle", Some(15.0))?;
        if angle > DOVETAIL_DEGREES_MAX {
            let problem = format_args!("must be at most {DOVETAIL_DEGREES_MAX}, but is {angle}");
            return Err(RpcError::invalid("angle", problem));
        }
        let count = arguments.integer("num_tails", Some(3), 1..=TAILS_MAX)? as usize;
        let flare = block.depth * angle.to_radians().tan();
        Self {
            places: 2 * count - 1,
            flare,
            cuts: count,
            receiver_identity: Identity::Kept,
            ..block
        }
        .with_room("num_tails")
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
            flare: 0.0,
            giver: 0,
            receiver_identity: Identity::Renewed,
            cuts: 1,
        })
    }

    /// Refuses teeth that leave nothing of the other board between their tips.
    fn with_room(self, key: &str) -> Result<Self, RpcError> {
        let left = self.pitch() - 2.0 * self.flare;
        if self.places == 1 || left > TOLERANCE_MM {
            return Ok(self);
        }
        let remedy = if self.flare > 0.0 { ", a smaller angle or depth," } else { "" };
        let problem = format_args!(
            "{} across {} mm leave {left:.3} mm of wood between their tips; use fewer{remedy} or more width",
            self.cuts, self.width
        );
        Err(RpcError::invalid(key, problem))
    }

    fn pitch(&self) -> f64 {
        self.width / self.places as f64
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

        let teeth = self.teeth(&facing)?;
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

        let mut changes = [
            (giver.input, given, Identity::Kept),
            (receiver.input, received, self.receiver_identity),
        ];
        changes.rotate_left(self.giver);
        let toward_first = facing.normal * if self.giver == 0 { -1.0 } else { 1.0 };
        let report = json!({
            "boolean_cuts": { "attempted": self.cuts, "failed": 0 },
            "gap_mm": facing.gap + 0.0,
            "closing_direction": toward_first.add_scalar(0.0).as_slice(),
        });
        Ok(Plan::new(changes, report))
    }

    /// The teeth where they sit in the receiving board, clipped to where the two sides overlap.
    fn teeth(&self, facing: &Facing) -> Result<Mesh, RpcError> {
        let [across, up] =
            [0, 1].map(|axis| facing.overlap[axis].middle() + facing.axes[axis].dot(&self.offset));
        let rise = Span::around(up, self.height).common(facing.overlap[1]);
        let mut teeth = Mesh::default();
        for place in (0..self.places).step_by(2) {
            let root = Span::around(
                across - self.width / 2.0 + (place as f64 + 0.5) * self.pitch(),
                self.pitch(),
            );
            if let (Some(rise), Some(_)) = (rise, root.common(facing.overlap[0])) {
                let (low, high) = (root.low - self.flare, root.high + self.flare);
                let outline =
                    [[root.low, 0.0], [root.high, 0.0], [high, self.depth], [low, self.depth]];
                let outline = outline.map(|[across, depth]| facing.point(across, rise.low, depth));
                append(&mut teeth, &prism(&outline, &[], (facing.axes[1] * rise.length()).into()));
            }
        }
        for side in 0..2 {
            if !teeth.faces.is_empty() {
                let shadows = facing.shadows(side, self.depth);
                let shadow = combine(Union, &shadows[0], &shadows[1..])?;
                teeth = combine(Intersection, &teeth, &[shadow])?;
            }
        }
        if !teeth.faces.is_empty() {
            return Ok(teeth);
        }
        let [width, height] = facing.overlap.map(Span::length);
        let problem = format_args!(
            "the joint misses the {width:.1} by {height:.1} mm where the sides overlap; bring the offsets \
             nearer 0, or change its size"
        );
        Err(RpcError::invalid(["offset_x", "offset_y", "offset_z"][self.offset.iamax()], problem))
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
