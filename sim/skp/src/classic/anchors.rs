//! Where text and dimensions are. The file says what they hang on, and seldom gives a position.

use nalgebra::{Matrix4, Point3, Vector3};
use sketchrig_model::{
    Anchor, Attachment, CircularArc, Entity, Face, Id, Kind, LinearDimension, MM_PER_INCH,
    RadialDimension,
};
use sketchrig_types::TOLERANCE_MM;

use super::Result;
use super::archive::Reader;

type Vector = Vector3<f64>;

const ON_NOTHING: u32 = 0;
const AT_A_POSITION: u32 = 1;
const AT_A_MIDPOINT: u32 = 4;
const AT_AN_INTERSECTION: u32 = 9;

const ALONG_X: u32 = 1;
const ALONG_Y: u32 = 2;

/// What an annotation needs, to be placed once the geometry has been read.
pub enum Placing {
    Text(StoredAnchor),
    Linear(Box<StoredLinear>),
    Radial(StoredRadial),
}

pub struct StoredLinear {
    pub ends: [StoredAnchor; 2],
    /// Of the plane that it is drawn in.
    pub normal: Vector,
    pub x_axis: Vector,
    /// Whether it measures along an axis of that plane, or from end to end.
    pub layout: u32,
    /// To the left of what it measures.
    pub offset: f64,
}

pub struct StoredRadial {
    pub edge: Option<Id>,
    /// Where it has no edge.
    pub own_arc: Option<CircularArc>,
    pub angle: f64,
    /// In radii from the centre.
    pub reach: f64,
}

pub struct StoredAnchor {
    kind: u32,
    /// A position in inches, or how far along or across its entity it is.
    numbers: Vector,
    /// The second is for an intersection.
    targets: [Target; 2],
}

impl StoredAnchor {
    pub fn is_on_screen(&self) -> bool {
        self.kind == ON_NOTHING
    }
}

struct Target {
    /// Outermost first.
    instances: Vec<Id>,
    entity: Option<Id>,
}

/// A point and a direction.
enum Locus {
    Line(Vector, Vector),
    Plane(Vector, Vector),
}

impl Reader<'_> {
    pub fn stored_anchor(&mut self) -> Result<StoredAnchor> {
        let (kind, schema) = (self.bytes.u32()?, self.bytes.u32()?);
        let (numbers, first) = (self.bytes.direction()?.into(), self.any_entity()?);
        let second = if schema > 0 { self.any_entity()? } else { None };
        let first = Target { instances: self.list()?, entity: first };
        let instances = if schema > 3 { self.list()? } else { Vec::new() };
        Ok(StoredAnchor { kind, numbers, targets: [first, Target { instances, entity: second }] })
    }

    pub fn place_annotations(&mut self) -> Result<()> {
        for (id, placing) in std::mem::take(&mut self.links.placings) {
            let Some(mut entity) = self.assembly.slot(id).take() else { continue };
            match (&mut entity.kind, placing) {
                (Kind::Text(text), Placing::Text(anchor)) => text.anchor = self.anchor(&anchor)?,
                (Kind::LinearDimension(it), Placing::Linear(stored)) => {
                    self.place_linear(it, &stored)?
                }
                (Kind::RadialDimension(it), Placing::Radial(stored)) => {
                    self.place_radial(it, &stored)
                }
                _ => {}
            }
            *self.assembly.slot(id) = Some(entity);
        }
        Ok(())
    }

    fn place_linear(&mut self, it: &mut LinearDimension, stored: &StoredLinear) -> Result<()> {
        (it.start, it.end) = (self.anchor(&stored.ends[0])?, self.anchor(&stored.ends[1])?);
        let span = Vector::from(it.end.point) - Vector::from(it.start.point);
        let measured = match stored.layout {
            ALONG_X => stored.x_axis,
            ALONG_Y => stored.normal.cross(&stored.x_axis),
            _ => span,
        };
        let offset = stored.normal.cross(&measured).normalize() * stored.offset;
        it.offset = finite(offset).unwrap_or_default().into();
        // The model's dimensions measure straight from one end to the other.
        let is_skew = span.cross(&measured.normalize()).norm() > TOLERANCE_MM;
        self.note("axes along which dimensions measure", is_skew.into());
        Ok(())
    }

    fn place_radial(&mut self, it: &mut RadialDimension, stored: &StoredRadial) {
        it.arc = stored.edge.and_then(|edge| self.assembly.get(edge)?.as_edge()?.curve);
        let arc = it.arc.and_then(|id| self.assembly.get(id)?.as_curve()?.arc).or(stored.own_arc);
        let point = arc.and_then(|arc| {
            let (sine, cosine) = stored.angle.sin_cos();
            let radius = Vector::from(arc.x_axis) * cosine + Vector::from(arc.y_axis) * sine;
            finite(Vector::from(arc.center) + radius * stored.reach)
        });
        it.leader_break_point = point.unwrap_or_default().into();
        self.note("arcs of dimensions that have come loose", stored.own_arc.is_some().into());
    }

    fn anchor(&mut self, stored: &StoredAnchor) -> Result<Anchor> {
        let faces = stored.targets.iter().filter_map(|it| self.assembly.get(it.entity?)?.as_face());
        self.allow_repeat(faces.map(|face| face.outer.len()).sum())?;
        let loose = |point| Some(Anchor { point: finite(point)?.into(), attachment: None });
        let anchor = match stored.kind {
            ON_NOTHING => Some(Anchor::default()),
            AT_A_POSITION => loose(stored.numbers * MM_PER_INCH),
            AT_AN_INTERSECTION => self.intersection(&stored.targets).and_then(loose),
            _ => self.attached_anchor(stored),
        };
        self.note("places of text and dimensions", anchor.is_none().into());
        Ok(anchor.unwrap_or_default())
    }

    fn attached_anchor(&self, stored: &StoredAnchor) -> Option<Anchor> {
        let (target, numbers) = (&stored.targets[0], stored.numbers);
        let id = target.entity?;
        let local = match &self.assembly.get(id)?.kind {
            Kind::Vertex(position) => Vector::from(*position),
            Kind::GuidePoint(guide) => guide.position.into(),
            Kind::Curve(curve) => curve.arc?.center.into(),
            Kind::Edge(edge) => {
                let share = if stored.kind == AT_A_MIDPOINT { 0.5 } else { numbers.x };
                self.position(edge.vertices[0])?.lerp(&self.position(edge.vertices[1])?, share)
            }
            Kind::GuideLine(guide) => {
                let origin = self.links.guide_origins.get(&id)?;
                origin + Vector::from(guide.direction) * numbers.x * MM_PER_INCH
            }
            Kind::Face(face) => point_on_face(&self.corners(face)?, numbers)?,
            _ => return None,
        };
        let point = finite(moved(&self.transform_of(target)?, local))?.into();
        let path = [&target.instances[..], &[id]].concat();
        Some(Anchor { point, attachment: Some(Attachment { path, local: local.into() }) })
    }

    fn intersection(&self, [one, other]: &[Target; 2]) -> Option<Vector> {
        let (start, along, point, normal) = match (self.locus(one)?, self.locus(other)?) {
            (Locus::Line(start, along), Locus::Line(point, second)) => {
                (start, along, point, second.cross(&along.cross(&second)))
            }
            (Locus::Line(start, along), Locus::Plane(point, normal))
            | (Locus::Plane(point, normal), Locus::Line(start, along)) => {
                (start, along, point, normal)
            }
            _ => return None,
        };
        Some(start + along * (point - start).dot(&normal) / along.dot(&normal))
    }

    fn locus(&self, target: &Target) -> Option<Locus> {
        let matrix = self.transform_of(target)?;
        let line = |start, end| {
            Locus::Line(moved(&matrix, start), matrix.transform_vector(&(end - start)))
        };
        Some(match &self.assembly.get(target.entity?)?.kind {
            Kind::Edge(edge) => {
                line(self.position(edge.vertices[0])?, self.position(edge.vertices[1])?)
            }
            Kind::GuideLine(it) => {
                line(it.start.into(), Vector::from(it.start) + Vector::from(it.direction))
            }
            Kind::Face(face) => {
                let corners =
                    Vec::from_iter(self.corners(face)?.into_iter().map(|it| moved(&matrix, it)));
                Locus::Plane(*corners.first()?, normal_of(&corners))
            }
            _ => return None,
        })
    }

    fn transform_of(&self, target: &Target) -> Option<Matrix4<f64>> {
        let transform = |id: &Id| Some(self.assembly.get(*id)?.as_instance()?.transform);
        target.instances.iter().map(transform).product()
    }

    fn position(&self, vertex: Id) -> Option<Vector> {
        self.assembly.get(vertex).and_then(Entity::as_vertex).map(|it| Vector::from(*it))
    }

    fn corners(&self, face: &Face) -> Option<Vec<Vector>> {
        let corners = face.outer.iter().map(|used| {
            let ends = self.assembly.get(used.edge())?.as_edge()?.vertices;
            self.position(ends[usize::from(used.is_reversed())])
        });
        corners.collect()
    }
}

/// From the first corner, along the first edge and across it, in shares of the face's extent.
fn point_on_face(corners: &[Vector], shares: Vector) -> Option<Vector> {
    let [origin, next, ..] = *corners else { return None };
    let step = |axis: Vector, share: f64| {
        let places = || corners.iter().map(|corner| (corner - origin).dot(&axis));
        axis * share * (places().fold(0.0, f64::max) - places().fold(0.0, f64::min))
    };
    let along = (next - origin).normalize();
    let across = normal_of(corners).normalize().cross(&along);
    Some(origin + step(along, shares.x) + step(across, shares.y))
}

fn moved(matrix: &Matrix4<f64>, point: Vector) -> Vector {
    matrix.transform_point(&Point3::from(point)).coords
}

fn normal_of(corners: &[Vector]) -> Vector {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(&(pair[1] - corners[0]))).sum()
}

fn finite(vector: Vector) -> Option<Vector> {
    vector.iter().all(|number| number.is_finite()).then_some(vector)
}
