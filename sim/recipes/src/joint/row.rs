//! Lays a joint's teeth out on the two sides that face each other.

use serde_json::{Value, json};
use sketchrig_geometry::{append, prism, shells, volume};
use sketchrig_protocol::BooleanKind::{Intersection, Union};
use sketchrig_protocol::{BooleanKind, Mesh, Point, RpcError, TOLERANCE_MM};
use sketchrig_solids::boolean_many;
use sketchrig_types::rounded;

use super::facing::{Facing, Span};
use super::request::Joint;

/// A joint as it fits these boards. Spans are along the facing's axes.
pub(super) struct Row<'a> {
    joint: &'a Joint,
    pub facing: Facing<'a>,
    across: Span,
    rise: Span,
    depth: f64,
}

impl<'a> Row<'a> {
    pub fn lay_out(joint: &'a Joint, mut facing: Facing<'a>) -> Result<Self, RpcError> {
        let depth = if joint.may_protrude { joint.depth } else { joint.depth.min(facing.depth()) };
        if runs_the_other_way(joint, &facing, depth) {
            facing.turn();
        }
        let [across, rise] = [(0, joint.width), (1, joint.height)].map(|(axis, size)| {
            Span::around(facing.overlap[axis].middle() + facing.axes[axis].dot(&joint.offset), size)
        });
        let clipped = across.common(facing.overlap[0]).zip(rise.common(facing.overlap[1]));
        let (within, rise) = clipped.ok_or_else(|| missed(joint, &facing))?;
        let mut row = Self { joint, facing, across, rise, depth };
        // Clipping may trim the outermost teeth, but must not lose any.
        if [0, joint.places - 1].into_iter().any(|place| row.root(place).common(within).is_none()) {
            row.across = within;
        }
        row.with_room()
    }

    /// Refuses teeth that leave nothing of the other board between their tips.
    fn with_room(self) -> Result<Self, RpcError> {
        let left = self.root(0).length() - 2.0 * self.flare();
        if self.joint.places == 1 || left > TOLERANCE_MM {
            return Ok(self);
        }
        let remedy = if self.flare() > 0.0 { ", a smaller angle or depth," } else { "" };
        let problem = format_args!(
            "{} across {:.1} mm leave {left:.3} mm of wood between their tips; use fewer{remedy} or \
             more width, of which the sides share {:.1} mm",
            self.joint.cuts,
            self.across.length(),
            self.facing.overlap[0].length(),
        );
        Err(RpcError::invalid(self.joint.cuts_key, problem))
    }

    /// The teeth where they sit in the receiving board, clipped to where the two sides overlap.
    pub fn teeth(&self) -> Result<Mesh, RpcError> {
        let mut teeth = self.swept(self.rise);
        for side in 0..2 {
            let shadows = self.facing.shadows(side, self.depth);
            let shadow = combine(Union, &shadows[0], &shadows[1..])?;
            teeth = combine(Intersection, &teeth, &[shadow])?;
            if teeth.faces.is_empty() {
                return Err(missed(self.joint, &self.facing));
            }
        }
        self.require_every_tooth(&teeth).map(|()| teeth)
    }

    /// Whether the receiver is in the way of the teeth in both directions in which they could slide.
    pub fn is_captive(&self, receiver: &Mesh) -> Result<bool, RpcError> {
        let whole = Span::of(&receiver.vertices, self.facing.axes[1]);
        let paths = [
            Span { low: whole.low, high: self.rise.low },
            Span { low: self.rise.high, high: whole.high },
        ];
        for path in paths {
            if path.length() <= TOLERANCE_MM
                || volume(&combine(Intersection, receiver, &[self.swept(path)])?) <= 0.0
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Of the row as it is cut, at the roots of its teeth.
    pub fn size(&self) -> Value {
        let width = self.across.common(self.facing.overlap[0]).map_or(0.0, Span::length);
        let [width, height, depth] =
            [width, self.rise.length(), self.depth].map(|size| rounded(size, 6));
        json!({ "width": width, "height": height, "depth": depth })
    }

    /// A side with a notch or a round outline may have nothing where a tooth should stand.
    fn require_every_tooth(&self, teeth: &Mesh) -> Result<(), RpcError> {
        let extent = |faces: &[usize]| {
            let corners = faces.iter().flat_map(|&face| &teeth.faces[face].outer);
            let corners: Vec<Point> = corners.map(|&at| teeth.vertices[at as usize]).collect();
            Span::of(&corners, self.facing.axes[0])
        };
        let pieces: Vec<Span> = shells(teeth).iter().map(|shell| extent(&shell.faces)).collect();
        let is_lost = |root: &Span| pieces.iter().all(|piece| piece.common(*root).is_none());
        let (lost, all) = (self.roots().filter(is_lost).count(), self.roots().count());
        let problem = format_args!(
            "{lost} of {all} teeth would stand where the sides do not meet; change their number, \
             the width or the offsets"
        );
        if lost == 0 { Ok(()) } else { Err(RpcError::invalid(self.joint.cuts_key, problem)) }
    }

    /// The teeth's outlines, drawn out over `rise`.
    fn swept(&self, rise: Span) -> Mesh {
        let mut teeth = Mesh::default();
        for root in self.roots() {
            let (low, high) = (root.low - self.flare(), root.high + self.flare());
            let outline =
                [[root.low, 0.0], [root.high, 0.0], [high, self.depth], [low, self.depth]];
            let outline = outline.map(|[across, depth]| self.facing.point(across, rise.low, depth));
            append(&mut teeth, &prism(&outline, &[], (self.facing.axes[1] * rise.length()).into()));
        }
        teeth
    }

    fn roots(&self) -> impl Iterator<Item = Span> {
        (0..self.joint.places).step_by(2).map(|place| self.root(place))
    }

    fn root(&self, place: usize) -> Span {
        let pitch = self.across.length() / self.joint.places as f64;
        Span::around(self.across.low + (place as f64 + 0.5) * pitch, pitch)
    }

    /// How much wider a tooth is at its tip than at its root, on each side.
    fn flare(&self) -> f64 {
        self.depth * self.joint.slope
    }
}

/// A row runs along the joint, which is the longer way of the overlap. A lone tooth makes sense
/// either way, so it turns only if its width would not fit across the board's end.
fn runs_the_other_way(joint: &Joint, facing: &Facing, depth: f64) -> bool {
    let is_longer = |one: f64, other: f64| one > other + TOLERANCE_MM;
    if joint.places > 1 {
        return is_longer(facing.overlap[1].length(), facing.overlap[0].length());
    }
    let [across, up] = facing.smaller_side();
    is_longer(up, across) && is_longer(joint.width + 2.0 * depth * joint.slope, across)
}

fn missed(joint: &Joint, facing: &Facing) -> RpcError {
    let [width, height] = facing.overlap.map(Span::length);
    let problem = format_args!(
        "the joint misses the {width:.1} by {height:.1} mm where the sides overlap; bring the offsets \
         nearer 0, or change its size"
    );
    RpcError::invalid(["offset_x", "offset_y", "offset_z"][joint.offset.iamax()], problem)
}

pub(super) fn combine(kind: BooleanKind, target: &Mesh, tools: &[Mesh]) -> Result<Mesh, RpcError> {
    boolean_many(kind, target, tools).map_err(RpcError::failed)
}
