//! The free floor that an item needs around it.

use super::layout::{Layout, Obstacle, SLACK_MM};
use super::rules::clearance_rule;
use crate::finding::{AppliedRule, Code, Finding, Mm};
use crate::items::Furnishing;
use crate::shape::in_plan;
use crate::walls::Segment;

/// Sorts that belong in each other's clearance: either of the first with either of the second.
const COMPANIONS: [(&[&str], &[&str]); 3] = [
    (&["chair", "stool"], &["desk", "dining_table", "table", "counter", "chair", "stool"]),
    (&["nightstand", "lamp"], &["bed"]),
    (&["coffee_table"], &["sofa", "armchair"]),
];

/// The source of a limit that the item, or its library entry, sets.
pub(super) const OWN: &str = "component";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Face {
    Front,
    Back,
    Left,
    Right,
}

pub(super) fn check(layout: &Layout, findings: &mut Vec<Finding>) {
    for item in layout.design.items.iter().filter(|it| !it.item.is_door() && !it.is_flat()) {
        let [front, back, left, right] =
            [Face::Front, Face::Back, Face::Left, Face::Right].map(|face| {
                required(layout, item, face).map(|rule| shortfall(layout, item, face, rule))
            });
        // A bed or a wardrobe that asks for both sides can still be used from one.
        let asks = |finding: &Finding| finding.rule.as_ref().is_some_and(|it| it.source == OWN);
        let sides = match (left, right) {
            (Some(Some(finding)), Some(None)) | (Some(None), Some(Some(finding)))
                if asks(&finding) =>
            {
                [None, None]
            }
            (left, right) => [left, right],
        };
        findings.extend([front, back].into_iter().chain(sides).flatten().flatten());
    }
}

/// A design rule for this sort of item, else the item's own clearance.
fn required(layout: &Layout, item: &Furnishing, face: Face) -> Option<AppliedRule> {
    let own = item.item.clearance();
    let (word, own) = match face {
        Face::Front => ("front", own.front),
        Face::Back => ("back", own.back),
        Face::Left => ("side", own.left),
        Face::Right => ("side", own.right),
    };
    let center = item.center();
    let room = layout.design.rooms.at(in_plan(center), center[2]).map(|(_, room)| room);
    layout.rule(room, &clearance_rule(item.sort(), word)).or_else(|| {
        let required_mm = own?;
        Some(AppliedRule { name: format!("clearance.{}", face.name()), required_mm, source: OWN })
    })
}

fn shortfall(layout: &Layout, item: &Furnishing, face: Face, rule: AppliedRule) -> Option<Finding> {
    // What overlaps the item is the item itself, or is reported as a collision.
    let counts = |obstacle: &Obstacle| {
        obstacle.prism.overlap(&item.prism) <= SLACK_MM
            && obstacle.item.is_none_or(|other| !belong_together(item, other))
    };
    let (obstacle, free) = layout.blockage(&face.of(item), rule.required_mm, counts)?;
    let problem =
        format!("has {} free at its {}, up to {}; {rule}", Mm(free), face.name(), obstacle.subject);
    let fix = format!("Leave {} more between them.", Mm(rule.required_mm - free));
    let finding = item.subject().finding(Code::Clearance, problem, fix);
    Some(finding.measuring(free).with(obstacle.subject.1).under(rule).at(item.center()))
}

fn belong_together(one: &Furnishing, other: &Furnishing) -> bool {
    let pairs = |one: &str, other: &str| {
        COMPANIONS.iter().any(|(first, second)| first.contains(&one) && second.contains(&other))
    };
    pairs(one.sort(), other.sort()) || pairs(other.sort(), one.sort())
}

impl Face {
    fn name(self) -> &'static str {
        match self {
            Self::Front => "front",
            Self::Back => "back",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The item's box, walked so that this face is on the left. Unturned, an item's left is west.
    fn of(self, item: &Furnishing) -> Segment {
        let axis = item.axis();
        let [back, front] =
            [axis.across.from, axis.across.to].map(|it| axis.point(axis.length / 2.0, it));
        let across = [-axis.length / 2.0, axis.length / 2.0].into();
        match self {
            Self::Front => axis,
            Self::Back => axis.reversed(),
            Self::Left => Segment::between(back, front, across, axis.heights),
            Self::Right => Segment::between(front, back, across, axis.heights),
        }
    }
}
