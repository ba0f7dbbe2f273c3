//! Where text and dimensions point. A file seldom gives a position: it has an entity and three
//! numbers, whose meaning depends on the kind of anchor.

use nalgebra::{Matrix3x2, Matrix4, Point3, Vector2};
use rustc_hash::FxHashMap;
use sketchrig_model::{Anchor, Assembly, Attachment, Entity, Face, Id, Kind, MM_PER_INCH, Model};
use sketchrig_types::{Point, TOLERANCE_MM};

use super::geometry::{Vector, finite, unit};

pub const ON_SCREEN: i32 = 0;
pub const FREE: i32 = 1;
const ON_VERTEX: i32 = 2;
const ON_GUIDE_POINT: i32 = 3;
pub const AT_MIDPOINT: i32 = 4;
const ON_EDGE: i32 = 5;
const ON_GUIDE_LINE: i32 = 6;
const ON_FACE: i32 = 7;
pub const AT_CROSSING: i32 = 9;
const AT_ARC_CENTER: i32 = 10;

const ALONG_X: i32 = 1;
const ALONG_Y: i32 = 2;

pub struct StoredAnchor {
    pub kind: i32,
    /// A position in inches, or how far along and across its entity it is.
    pub numbers: Vector,
    /// Each has instances, outermost first, and then an entity. The second is for a crossing.
    pub paths: [Vec<Id>; 2],
}

/// What anchors are placed on.
pub struct Surroundings<'a> {
    pub assembly: &'a Assembly,
    /// The stored point of each guide line, from which anchors on it are measured.
    pub guide_origins: &'a FxHashMap<Id, Vector>,
    /// Of the annotation.
    pub parent: Id,
}

pub struct DimensionLayout {
    /// Of the plane that it is drawn in.
    pub normal: Vector,
    pub x_axis: Vector,
    /// Whether it measures along an axis of that plane, or from end to end.
    pub measured_along: i32,
    /// To the left of what it measures.
    pub distance: f64,
}

/// The first two numbers of an anchor count along these axes.
struct Frame {
    kind: i32,
    origin: Vector,
    axes: Matrix3x2<f64>,
}

impl Surroundings<'_> {
    /// `None` if what it hangs on is missing.
    pub fn anchor(&self, stored: &StoredAnchor) -> Option<Anchor> {
        let loose = |point| Some(Anchor { point: finite(point)?.into(), attachment: None });
        match stored.kind {
            ON_SCREEN | FREE => loose(stored.numbers * MM_PER_INCH),
            AT_CROSSING => loose(self.crossing(&stored.paths)?),
            _ => self.attached(stored),
        }
    }

    fn attached(&self, stored: &StoredAnchor) -> Option<Anchor> {
        let mut path = self.inside_parent(&stored.paths[0]).to_vec();
        let last = path.last_mut()?;
        if let Some(edge) =
            self.assembly.get(*last)?.as_edge().filter(|_| stored.kind == AT_ARC_CENTER)
        {
            *last = edge.curve?;
        }
        let (frame, to_parent) = self.frame(&path)?;
        let numbers =
            if stored.kind == AT_MIDPOINT { Vector2::x() / 2.0 } else { stored.numbers.xy() };
        let local = frame.origin + frame.axes * numbers;
        let point = finite(to_parent.transform_point(&Point3::from(local)).coords)?.into();
        Some(Anchor { point, attachment: Some(Attachment { path, local: local.into() }) })
    }

    /// Where a line meets a plane, or is nearest to a second line.
    fn crossing(&self, paths: &[Vec<Id>; 2]) -> Option<Vector> {
        let [one, other] = paths.each_ref().map(|path| {
            let (Frame { kind, origin, axes }, to_parent) = self.frame(self.inside_parent(path))?;
            let origin = to_parent.transform_point(&Point3::from(origin)).coords;
            Some(Frame { kind, origin, axes: to_parent.fixed_view::<3, 3>(0, 0) * axes })
        });
        let (line, other) = match (one?, other?) {
            (face, line) if face.kind == ON_FACE => (line, face),
            both => both,
        };
        let (along, second) = (line.axes.column(0), other.axes.column(0));
        let normal = match (line.kind, other.kind) {
            (ON_FACE, _) => return None,
            (_, ON_FACE) => second.cross(&other.axes.column(1)),
            _ => second.cross(&along.cross(&second)),
        };
        Some(line.origin + along * (other.origin - line.origin).dot(&normal) / along.dot(&normal))
    }

    /// A stored path may start further out than the annotation is.
    fn inside_parent<'p>(&self, path: &'p [Id]) -> &'p [Id] {
        let is_beside =
            |id: &Id| self.assembly.get(*id).is_some_and(|it| it.parent == Some(self.parent));
        &path[path.iter().position(is_beside).unwrap_or(path.len())..]
    }

    /// Of the last entity, and how the instances before it move that.
    fn frame(&self, path: &[Id]) -> Option<(Frame, Matrix4<f64>)> {
        let (last, instances) = path.split_last()?;
        let frame = frame(*last, &|id| self.assembly.get(id))?;
        let origin = self.guide_origins.get(last).copied().unwrap_or(frame.origin);
        let transform = |id: &Id| Some(self.assembly.get(*id)?.as_instance()?.transform);
        Some((Frame { origin, ..frame }, instances.iter().map(transform).product::<Option<_>>()?))
    }
}

/// Before the start, between the ends or past the end: from -1 to 1 in a file, and from 0 in Ruby.
pub fn text_position(shift: f64) -> i32 {
    shift.clamp(-1.0, 1.0) as i32 + 1
}

/// A file has a vector even for text that has no leader.
pub fn leader(leader_type: i32, vector: Point) -> Option<Point> {
    (leader_type != 0 && vector != [0.0; 3]).then_some(vector)
}

/// How many corners placing it goes through, for a reader to count against its limits.
pub fn cost(stored: &StoredAnchor, assembly: &Assembly) -> usize {
    let faces = stored.paths.iter().filter_map(|path| assembly.get(*path.last()?)?.as_face());
    faces.map(|face| face.outer.len()).sum()
}

/// The kind and the numbers to store. `None` if it is on a whole instance, or off its entity.
pub fn encode(model: &Model, attachment: &Attachment) -> Option<(i32, Vector)> {
    let Frame { kind, origin, axes } = frame(*attachment.path.last()?, &|id| model.get(id))?;
    let offset = Vector::from(attachment.local) - origin;
    let numbers = Vector2::from_fn(|axis, _| {
        offset.dot(&axes.column(axis)) / axes.column(axis).norm_squared().max(f64::MIN_POSITIVE)
    });
    let is_on_it = matches!(kind, ON_VERTEX | ON_GUIDE_POINT)
        || (axes * numbers - offset).norm() < TOLERANCE_MM;
    is_on_it.then_some((kind, numbers.push(0.0)))
}

fn frame<'e>(target: Id, get: &impl Fn(Id) -> Option<&'e Entity>) -> Option<Frame> {
    let at = |vertex: Id| Some(Vector::from(*get(vertex)?.as_vertex()?));
    let line = |kind, origin, along| {
        Some(Frame { kind, origin, axes: Matrix3x2::from_columns(&[along, Vector::zeros()]) })
    };
    let point = |kind, position: Point| line(kind, position.into(), Vector::zeros());
    match &get(target)?.kind {
        Kind::Vertex(position) => point(ON_VERTEX, *position),
        Kind::GuidePoint(guide) => point(ON_GUIDE_POINT, guide.position),
        Kind::Curve(curve) => point(AT_ARC_CENTER, curve.arc?.center),
        Kind::GuideLine(guide) => {
            line(ON_GUIDE_LINE, guide.start.into(), unit(guide.direction) * MM_PER_INCH)
        }
        Kind::Edge(edge) => {
            line(ON_EDGE, at(edge.vertices[0])?, at(edge.vertices[1])? - at(edge.vertices[0])?)
        }
        Kind::Face(face) => face_frame(face, get),
        _ => None,
    }
}

/// From the first corner, along the first edge and across it, as far as the face reaches each way.
fn face_frame<'e>(face: &Face, get: &impl Fn(Id) -> Option<&'e Entity>) -> Option<Frame> {
    let starts = face.outer.iter().map(|used| {
        let vertex = get(used.edge())?.as_edge()?.vertices[usize::from(used.is_reversed())];
        Some(Vector::from(*get(vertex)?.as_vertex()?))
    });
    let corners: Vec<Vector> = starts.collect::<Option<_>>()?;
    let origin = *corners.first()?;
    let spokes = Vec::from_iter(corners.iter().map(|it| it - origin));
    let normal = unit(spokes.windows(2).map(|it| it[0].cross(&it[1])).sum::<Vector>());
    let along = unit(*spokes.get(1)?);
    let axes = [along, unit(normal.cross(&along))].map(|axis| {
        let reach =
            |pick: fn(f64, f64) -> f64| spokes.iter().map(|it| it.dot(&axis)).fold(0.0, pick);
        axis * (reach(f64::max) - reach(f64::min))
    });
    Some(Frame { kind: ON_FACE, origin, axes: Matrix3x2::from_columns(&axes) })
}

impl DimensionLayout {
    /// One whose line is `offset` from a dimension that reaches over `span`.
    pub fn new(span: Vector, offset: Vector) -> Self {
        let along = unit(span);
        let across = offset.try_normalize(1e-9).unwrap_or(along);
        let any_normal = || unit(across.cross(&Vector::ith(across.iamin(), 1.0)));
        let normal = along.cross(&across).try_normalize(1e-9).unwrap_or_else(any_normal);
        let x_axis = if offset.norm() > 1e-9 { across.cross(&normal) } else { along };
        Self { normal, x_axis, measured_along: ALONG_X, distance: offset.norm() }
    }

    /// Also whether it measures in another direction than from end to end, as the model's do.
    pub fn offset(&self, start: &Anchor, end: &Anchor) -> (Point, bool) {
        let span = Vector::from(end.point) - Vector::from(start.point);
        let along = unit(match self.measured_along {
            ALONG_X => self.x_axis,
            ALONG_Y => self.normal.cross(&self.x_axis),
            _ => span,
        });
        let offset = finite(self.normal.cross(&along).normalize() * self.distance);
        (offset.unwrap_or_default().into(), span.cross(&along).norm() > TOLERANCE_MM)
    }
}
