//! Where text and dimensions point. A file has three numbers, whose meaning depends on what the
//! annotation is attached to.

use nalgebra::{Matrix3, Point3};
use sketchrig_model::{Anchor, Attachment, Entity, Id, Kind, MM_PER_INCH, Target};

use super::Result;
use super::geometry::{Vector, unit};
use super::reader::Reader;
use super::records::{Out, Payload};
use super::tag::*;
use super::writer::Writer;

pub const ON_SCREEN: i32 = 0;
const FREE: i32 = 1;
const ON_VERTEX: i32 = 2;
const ON_EDGE: i32 = 5;
const ON_FACE: i32 = 7;
const AT_CROSSING: i32 = 9;
/// SketchUp's tolerance, a thousandth of an inch.
const TOLERANCE: f64 = MM_PER_INCH / 1000.0;

/// The three numbers count along these axes.
struct Frame {
    kind: i32,
    origin: Vector,
    axes: Matrix3<f64>,
}

fn frame<'e>(target: Id, get: impl Fn(Id) -> Option<&'e Entity>) -> Option<Frame> {
    let at = |vertex: Id| Some(Vector::from(*get(vertex)?.as_vertex()?));
    let line = |kind, origin, along| {
        Some(Frame {
            kind,
            origin,
            axes: Matrix3::from_columns(&[along, Vector::zeros(), Vector::zeros()]),
        })
    };
    match &get(target)?.kind {
        Kind::Vertex(position) => line(ON_VERTEX, (*position).into(), Vector::zeros()),
        Kind::GuidePoint(guide) => line(FREE, guide.position.into(), Vector::zeros()),
        Kind::GuideLine(guide) => line(FREE, guide.start.into(), guide.direction.into()),
        Kind::Edge(edge) => {
            line(ON_EDGE, at(edge.vertices[0])?, at(edge.vertices[1])? - at(edge.vertices[0])?)
        }
        // Along the first edge and across it, each as long as the face reaches that way.
        Kind::Face(face) => {
            let starts = face
                .outer
                .iter()
                .map(|it| at(get(it.edge())?.as_edge()?.vertices[usize::from(it.is_reversed())]));
            let corners: Vec<Vector> = starts.collect::<Option<_>>()?;
            let origin = *corners.first()?;
            let spokes: Vec<Vector> = corners.iter().map(|it| it - origin).collect();
            let normal = unit(spokes.windows(2).map(|it| it[0].cross(&it[1])).sum::<Vector>());
            let along = unit(*spokes.get(1)?);
            let [along, across] = [along, normal.cross(&along)].map(|axis| {
                let reach = |pick: fn(f64, f64) -> f64| {
                    spokes.iter().map(|it| it.dot(&axis)).fold(0.0, pick)
                };
                axis * (reach(f64::max) - reach(f64::min))
            });
            Some(Frame {
                kind: ON_FACE,
                origin,
                axes: Matrix3::from_columns(&[along, across, normal * MM_PER_INCH]),
            })
        }
        _ => None,
    }
}

impl Reader<'_> {
    /// `tag` is that of the record.
    pub fn anchor(&mut self, parent: Id, owner: u64, tag: Tag, record: Payload) -> Result<Anchor> {
        let stored = self.only(record, ANCHOR)?;
        let [kind, numbers, first, second] =
            self.pick(stored, [ANCHOR_KIND, ANCHOR_NUMBERS, ANCHOR_FIRST, ANCHOR_SECOND])?;
        let (kind, free) = (
            kind.integer(),
            Anchor { point: numbers.point().unwrap_or_default(), attachment: None },
        );
        if kind <= FREE {
            return Ok(free);
        }
        let anchor = self.target(parent, first).and_then(|(path, frame)| {
            let local = match kind == frame.kind {
                true => frame.origin + frame.axes * Vector::from(numbers.numbers()?),
                false => frame.origin,
            };
            if kind == AT_CROSSING {
                let (other_path, other) = self.target(parent, second)?;
                let point = crossing(
                    self.placed_line(&path, &frame),
                    self.placed_line(&other_path, &other),
                )?;
                return Some(Anchor { point: point.into(), attachment: None });
            }
            let point = self.placed(&path, local).into();
            Some(Anchor { point, attachment: Some(Attachment { path, local: local.into() }) })
        });
        let Some(anchor) = anchor.filter(|it| it.point.iter().all(|number| number.is_finite()))
        else {
            self.lose("places of text and dimensions whose entity is missing");
            return Ok(free);
        };
        if !matches!(kind, ON_VERTEX | ON_EDGE | ON_FACE) {
            self.note("attachments of text and dimensions to crossings, centres and guides");
            self.carrying.add_while(owner, tag, &anchor.point, &[(ANCHOR, stored)]);
        }
        Ok(anchor)
    }

    /// The path from inside `parent` to an entity, and that entity's frame.
    fn target(&self, parent: Id, record: Payload) -> Option<(Vec<Id>, Frame)> {
        let all: Vec<_> =
            target_ids(record).map(|it| self.find(it, Target::Any)).collect::<Option<_>>()?;
        let path: Vec<Id> =
            all.iter().skip_while(|it| it.1.parent != Some(parent)).map(|it| it.0).collect();
        let frame = frame(*path.last()?, |id| self.assembly.get(id))?;
        Some((path, frame))
    }

    fn placed(&self, path: &[Id], local: Vector) -> Vector {
        let instances = path.iter().rev().filter_map(|id| self.assembly.get(*id)?.as_instance());
        instances.fold(Point3::from(local), |point, it| it.transform.transform_point(&point)).coords
    }

    fn placed_line(&self, path: &[Id], frame: &Frame) -> [Vector; 2] {
        [frame.origin, frame.origin + frame.axes.column(0)].map(|it| self.placed(path, it))
    }
}

/// Instances, outermost first, and then an entity.
fn target_ids(record: Payload<'_>) -> impl Iterator<Item = u64> + '_ {
    let entity = record.find(&[TARGET, TARGET_ENTITY]);
    record.find(&[TARGET, TARGET_PATH]).ids().chain(entity.0.map(|_| entity.id()))
}

/// The point of the first line that is nearest to the second.
fn crossing([a, b]: [Vector; 2], [c, d]: [Vector; 2]) -> Option<Vector> {
    let across = (b - a).cross(&(d - c)).cross(&(d - c)).try_normalize(0.0)?;
    Some(a + (b - a) * ((c - a).dot(&across) / (b - a).dot(&across)))
}

impl Writer<'_> {
    pub fn anchor(&self, out: &mut Out, id: Id, tag: Tag, anchor: &Anchor) {
        let point = self.model.anchor_position(anchor);
        let is_whole = |stored: &Payload| {
            let mut ids = [ANCHOR_FIRST, ANCHOR_SECOND]
                .into_iter()
                .flat_map(|it| target_ids(stored.find(&[ANCHOR, it])));
            ids.all(|number| self.model.find_by_persistent_id(number).is_some())
        };
        if let Some(stored) = self.carried.still(self.number(id), tag, &point).filter(is_whole) {
            return out.nest(tag, |out| out.append(stored));
        }
        let attached =
            anchor.attachment.as_ref().and_then(|it| Some((&it.path[..], self.numbers_of(it)?)));
        if anchor.attachment.is_some() && attached.is_none() {
            self.drop("attachments of text and dimensions to guides and whole instances");
        }
        let is_on_screen = self.model[id].as_text().is_some_and(|it| it.screen_position.is_some());
        let unattached = if is_on_screen { ON_SCREEN } else { FREE };
        out.nest_all(&[tag, ANCHOR], |out| {
            out.integer(ANCHOR_KIND, attached.map_or(unattached, |(_, (kind, _))| kind));
            match attached {
                Some((_, (_, numbers))) => out.numbers(ANCHOR_NUMBERS, numbers.as_slice()),
                None => out.point(ANCHOR_NUMBERS, point),
            }
            for (tag, path) in
                [(ANCHOR_FIRST, attached.map_or(&[][..], |it| it.0)), (ANCHOR_SECOND, &[])]
            {
                out.nest_all(&[tag, TARGET], |out| {
                    self.reference(out, TARGET_ENTITY, path.last().copied());
                    out.ids(
                        TARGET_PATH,
                        path[..path.len().saturating_sub(1)].iter().map(|id| self.number(*id)),
                    );
                });
            }
        });
    }

    fn numbers_of(&self, attachment: &Attachment) -> Option<(i32, Vector)> {
        let Frame { kind, origin, axes } =
            frame(*attachment.path.last()?, |id| self.model.get(id))?;
        let offset = Vector::from(attachment.local) - origin;
        let along = |axis, _| {
            offset.dot(&axes.column(axis)) / axes.column(axis).norm_squared().max(f64::MIN_POSITIVE)
        };
        let numbers = Vector::from_fn(along);
        let is_on_it = kind == ON_VERTEX || (axes * numbers - offset).norm() < TOLERANCE;
        (kind != FREE && is_on_it).then_some((kind, numbers))
    }
}
