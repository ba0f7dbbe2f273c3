//! Warnings: what can be built, but would be wrong to live in or is not what was meant.

mod access;
mod clearances;
mod doors;
mod items;
mod keys;
mod library;
mod rooms;
pub(crate) mod rules;
mod stale;
mod values;

use std::collections::HashMap;

use sketchrig_project::{DEFAULT_RULE_SET, Rules, rule_sets_for};
use sketchrig_protocol::Bounds;

use crate::finding::{AppliedRule, Finding, Subject, SubjectKind};
use crate::items::Furnishing;
use crate::rooms::Room;
use crate::scene::Scene;
use crate::shape::{Located, Prism, Span};
use crate::walls::Segment;

/// Sizes are often rounded to the millimetre, so anything less goes unreported.
const SLACK_MM: f64 = 1.0;

pub(crate) fn warnings(scene: &Scene) -> Vec<Finding> {
    let layout = Layout::new(scene);
    let mut findings = Vec::new();
    items::check(&layout, &mut findings);
    clearances::check(&layout, &mut findings);
    doors::check(&layout, &mut findings);
    rooms::check(&layout, &mut findings);
    access::check(scene, &mut findings);
    stale::check(scene, &mut findings);
    values::check(scene, &mut findings);
    for check in [keys::check, rules::check, library::check] {
        check(scene.project, &mut findings);
    }
    findings
}

/// A scene, with what stands in it searchable by place.
struct Layout<'a> {
    scene: &'a Scene<'a>,
    obstacles: Located<Obstacle<'a>>,
    /// By the type of a space, as it is written.
    rule_sets: HashMap<&'a str, Vec<String>>,
}

/// An item's box, or a piece of a wall.
struct Obstacle<'a> {
    subject: Subject<'a>,
    prism: Prism,
    item: Option<&'a Furnishing<'a>>,
}

/// The nearest thing in the way, and the distance to it.
type Blockage<'a> = (&'a Obstacle<'a>, f64);

impl<'a> Layout<'a> {
    fn new(scene: &'a Scene<'a>) -> Self {
        let items = scene.items.iter().filter(|item| !item.is_flat()).map(|item| Obstacle {
            subject: item.subject(),
            prism: item.prism.clone(),
            item: Some(item),
        });
        let walls = scene.walls.all.iter().flat_map(|wall| {
            let subject = Subject(SubjectKind::Wall, &wall.id);
            let prisms = wall.cells.iter().flat_map(|cell| cell.prisms());
            prisms.map(move |prism| Obstacle { subject, prism, item: None })
        });
        let mut rule_sets = HashMap::new();
        for kind in scene.rooms.all.iter().map(|room| room.space.kind.as_str()) {
            rule_sets.entry(kind).or_insert_with(|| rule_sets_for(kind));
        }
        Self {
            scene,
            rule_sets,
            obstacles: Located::new(items.chain(walls).collect(), |it| it.prism.bounds()),
        }
    }

    fn within(&self, bounds: Bounds) -> impl Iterator<Item = &Obstacle<'a>> {
        self.obstacles.near(bounds, -SLACK_MM)
    }

    /// The nearest obstacle less than `depth` from the left face of `from`.
    fn blockage(
        &'a self,
        from: &Segment,
        depth: f64,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> Option<Blockage<'a>> {
        let face = from.across.to;
        let depth = depth.min(crate::LENGTH_MAX_MM);
        if depth <= SLACK_MM {
            return None;
        }
        let across = Span::new(face, face + depth - SLACK_MM);
        let zone = from.rectangle(from.whole().widened(-SLACK_MM), across);
        self.within(from.heights.bounds_over(zone.corners()))
            .filter(|obstacle| counts(obstacle))
            .filter_map(|obstacle| {
                let inside = obstacle.prism.outline.intersection(&zone)?;
                Some((obstacle, from.across_of(&inside).from - face))
            })
            .min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The rule from the sets for the room's type, else from the default set.
    fn rule(&self, room: Option<&Room>, name: &str) -> Option<AppliedRule> {
        let rules: &Rules = &self.scene.project.rules;
        let own_sets = room.map_or(&[][..], |room| &self.rule_sets[room.space.kind.as_str()]);
        own_sets.iter().map(String::as_str).chain([DEFAULT_RULE_SET]).find_map(|set| {
            let rule = rules.clearance(set, name)?;
            let name = format!("{set}.{name}");
            Some(AppliedRule { name, required_mm: rule.value, source: rule.origin.as_str() })
        })
    }
}
