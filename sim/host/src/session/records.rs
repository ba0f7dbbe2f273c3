//! Reading the model: handles, records and questions. ruby/model/fields.rb names the places in a record.

use std::hash::{DefaultHasher, Hash, Hasher};

use sketchrig_drawing::{Location, Outline, chain, connected, raytest, solid_volume};
use sketchrig_geometry::{face_area, face_normal, triangulate};
use sketchrig_model::{EdgeUse, Entity, Id, Kind, LimitError, Model, Role};
use sketchrig_protocol::{EntityId, Point};

use super::arguments::{Arguments, MM_PER_INCH, inches, packed_matrix, tidy};
use super::{Answer, Call, Raise, attributes};
use crate::marshal::Value;

const CLASS_BITS: u32 = 5;
/// The index of the first marker class in `Document::CLASSES`, and the roles from there on.
pub(super) const FIRST_MARKER_CLASS: u32 = 12;
pub(super) const ROLES: [Role; 6] = [
    Role::GuidePoint,
    Role::GuideLine,
    Role::Text,
    Role::LinearDimension,
    Role::RadialDimension,
    Role::SectionPlane,
];
/// Reading ahead looks at this many ids for each entity that it is to bring.
const IDS_PER_ENTITY_MAX: u32 = 32;

/// An id, and in the low bits the index of its class in `Document::CLASSES`.
pub(super) fn handle(model: &Model, id: Id) -> Value {
    handle_of(model, id, &model[id])
}

/// As [`handle`], for an entity that may be out of the model.
pub(super) fn handle_of(model: &Model, id: Id, entity: &Entity) -> Value {
    Value::Int(i64::from(id.get()) << CLASS_BITS | i64::from(class(model, id, entity)))
}

fn class(model: &Model, id: Id, entity: &Entity) -> u32 {
    match &entity.kind {
        Kind::Vertex(_) => 0,
        Kind::Edge(_) => 1,
        Kind::Face(_) => 2,
        Kind::Instance(instance) => match model.get(instance.definition) {
            Some(definition) if definition.hidden => 5,
            Some(definition) if definition.as_definition().is_some_and(|it| !it.is_group) => 4,
            _ => 3,
        },
        Kind::Definition(_) if id == Id::ROOT => 19,
        Kind::Definition(_) => 6,
        Kind::Material(_) => 7,
        Kind::Layer(_) => 8,
        Kind::Folder(_) => 9,
        Kind::Curve(curve) => 10 + u32::from(curve.arc.is_some()),
        Kind::Marker(marker) => {
            FIRST_MARKER_CLASS
                + ROLES.iter().take_while(|role| **role != marker.role).count() as u32
        }
        Kind::Page => 18,
    }
}

pub(super) fn record(model: &Model, id: Id) -> Value {
    let entity = &model[id];
    let link = |id: Option<Id>| Value::from(id.map(|id| handle(model, id)));
    let links = |ids: &[Id]| Value::list(ids.iter().map(|id| handle(model, *id)));
    let (mut parent, mut flags, mut name) = (entity.parent, u32::from(entity.hidden), Value::Nil);
    let own = match &entity.kind {
        Kind::Vertex(at) => {
            let [x, y, z] = at.map(inches).map(Value::Float);
            return [link(parent), x, y, z, links(model.users(id))].into();
        }
        Kind::Edge(edge) => {
            flags |= u32::from(edge.soft) << 1 | u32::from(edge.smooth) << 2;
            let [start, end] = edge.vertices.map(|vertex| handle(model, vertex));
            vec![start, end, links(model.users(id)), link(edge.curve)]
        }
        Kind::Face(face) => {
            let loops = |pick: &dyn Fn(EdgeUse) -> Id| {
                Value::list(
                    face.loops()
                        .map(|uses| Value::list(uses.iter().map(|it| handle(model, pick(*it))))),
                )
            };
            vec![
                link(face.back_material),
                loops(&|used| model.start_of(used)),
                loops(&EdgeUse::edge),
                measures(model, id),
            ]
        }
        Kind::Instance(instance) => {
            flags |= u32::from(instance.locked) << 3;
            name = instance.name.as_str().into();
            vec![handle(model, instance.definition), packed_matrix(&instance.transform)]
        }
        Kind::Definition(definition) => {
            name = model.definition_name(id).into();
            let sort = if entity.hidden {
                "image"
            } else if definition.is_group {
                "group"
            } else {
                "component"
            };
            vec![Value::symbol(sort), model.instances(id).len().into()]
        }
        Kind::Material(material) => {
            name = material.name.as_str().into();
            vec![material.color.into(), material.alpha.into()]
        }
        Kind::Layer(tag) | Kind::Folder(tag) => {
            (parent, flags, name) = (tag.folder, u32::from(!tag.visible), tag.name.as_str().into());
            vec![tag.color.into()]
        }
        Kind::Curve(curve) => {
            let arc = curve.arc.unwrap_or_default();
            vec![in_inches(&arc[..1]), in_inches(&arc[1..]), curve.is_polygon.into()]
        }
        Kind::Marker(marker) => vec![in_inches(&marker.points), in_inches(&marker.vectors)],
        Kind::Page => Vec::new(),
    };
    Value::list(
        [link(parent), flags.into(), link(entity.layer), link(entity.material), name]
            .into_iter()
            .chain(own),
    )
}

/// The normal, then the area.
fn measures(model: &Model, face: Id) -> Value {
    let mesh = model.mesh_of([face]);
    let area = face_area(&mesh.vertices, &mesh.faces[0]) / MM_PER_INCH.powi(2);
    let normal = face_normal(&mesh.vertices, &mesh.faces[0]).map(|part| tidy(part) + 0.0);
    Value::packed(normal.into_iter().chain([tidy(area)]))
}

fn in_inches(points: &[Point]) -> Value {
    Value::list(points.iter().map(|point| point.map(inches)))
}

fn corners(model: &Model, id: Id) -> Value {
    let bounds = model.bounds(id);
    bounds.map(|bounds| Value::list(bounds.min.into_iter().chain(bounds.max).map(inches))).into()
}

impl Call<'_> {
    pub(super) fn read(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "settle" => Ok(Value::Nil),
            "records" => self.read_ahead(record),
            "attributes" => self.read_ahead(attributes::dictionaries),
            "bounds" => self.read_ahead(corners),
            "root" => {
                let EntityId(root) = self.model.entity_id(Id::ROOT);
                Ok([self.handle(Id::ROOT), Value::Int(root as i64 - i64::from(Id::ROOT.get()))]
                    .into())
            }
            "children" => self.definition().map(|id| self.handles(self.model.members(id))),
            "end_member" => self.definition().map(|id| {
                let is_last = self.arguments.flag();
                let model = &*self.model;
                let found = if is_last { model.last_member(id) } else { model.members(id).next() };
                found.map(|id| self.handle(id)).into()
            }),
            "count" => self.definition().map(|id| self.member_count(id).into()),
            "instances" => {
                self.definition().map(|id| self.handles(self.model.instances(id).iter().copied()))
            }
            "handles" => self.arguments.each(Arguments::integer).map(|numbers| {
                let found = numbers.into_iter().map(|number| self.find(number.max(0)));
                Value::list(found.map(|id| id.map(|id| self.handle(id))))
            }),
            "erased_among" => self.arguments.each(Arguments::integer).map(|numbers| {
                Value::list(numbers.into_iter().filter(|number| self.find(*number).is_none()))
            }),
            "connected" => self.entity().map(|id| self.handles(connected(self.model, id))),
            "volume" => self.one(Entity::as_instance).map(|id| {
                solid_volume(self.model, id).map(|volume| tidy(volume / MM_PER_INCH.powi(3))).into()
            }),
            "chain" => self.chain(),
            "classify" => self.classify(),
            "triangles" => self.triangles(),
            "raytest" => self.raytest(),
            "fingerprint" => self.fingerprint(),
            _ => return None,
        })
    }

    pub(super) fn member_count(&self, definition: Id) -> usize {
        let model = &*self.model;
        model.geometry(definition).len()
            + model.children(definition).len()
            + model.markers(definition).len()
    }

    /// Refuses to go through the definitions and instances among `ids` if copies of copies make
    /// them more than a model may hold. No time limit can stop a command once it has begun.
    pub(super) fn check_walk(&self, ids: impl IntoIterator<Item = Id>) -> Result<(), Raise> {
        let inside = |id: Id| match &self.model[id].kind {
            Kind::Definition(_) => self.model.summary(id).expanded_count,
            Kind::Instance(instance) => self.model.summary(instance.definition).expanded_count,
            _ => 0,
        };
        let count = ids.into_iter().map(inside).fold(0, usize::saturating_add);
        let max = self.model.entities_max;
        if count <= max { Ok(()) } else { Err(Raise::runtime(LimitError::Entities { count, max })) }
    }

    /// One facet of an entity and of the next or previous few of its kind, by id.
    fn read_ahead(&mut self, facet: fn(&Model, Id) -> Value) -> Answer {
        let (first, count) = (self.entity()?, self.arguments.count()?);
        let model = &*self.model;
        let kind = std::mem::discriminant(&model[first].kind);
        let step = if self.arguments.flag() { -1 } else { 1 };
        let ids =
            std::iter::successors(Some(first), |id| Id::new(id.get().wrapping_add_signed(step)));
        let ids = ids.take_while(|id| id.get() < model.next_id());
        let ids = ids.take(count.saturating_mul(IDS_PER_ENTITY_MAX) as usize);
        let alike = ids
            .filter(|id| model.get(*id).is_some_and(|it| std::mem::discriminant(&it.kind) == kind));
        Ok(Value::Hash(
            alike.take(count as usize).map(|id| (id.get().into(), facet(model, id))).collect(),
        ))
    }

    /// A curve's edges, and its vertices from end to end.
    fn chain(&mut self) -> Answer {
        let curve = self.one(Entity::as_curve)?;
        let uses = chain(self.model, curve);
        let starts = uses.iter().map(|used| self.model.start_of(*used));
        let vertices = starts.chain(uses.last().map(|used| self.model.end_of(*used)));
        Ok([self.handles(uses.iter().map(|used| used.edge())), self.handles(vertices)].into())
    }

    fn classify(&mut self) -> Answer {
        let (face, [point]) = (self.one(Entity::as_face)?, self.arguments.exactly()?);
        Ok(Value::symbol(match Outline::of_face(self.model, face).map(|it| it.locate(point)) {
            Some(Location::Inside) => "PointInside",
            Some(Location::OnVertex) => "PointOnVertex",
            Some(Location::OnEdge) => "PointOnEdge",
            Some(Location::Outside) => "PointOutside",
            Some(Location::OffPlane) => "PointNotOnPlane",
            None => "PointUnknown",
        }))
    }

    /// Counted from 1, and negative where the edge that follows is not one of the face's.
    fn triangles(&mut self) -> Answer {
        let face = self.one(Entity::as_face)?;
        let mesh = self.model.mesh_of([face]);
        let sides = mesh.faces[0].loops().flat_map(sketchrig_geometry::loop_edges);
        let sides: rustc_hash::FxHashSet<[u32; 2]> = sides.collect();
        let signed = |triangle: [u32; 3]| {
            let sign = |side: [u32; 2]| if sides.contains(&side) { 1 } else { -1 };
            Value::list(
                sketchrig_geometry::loop_edges(&triangle)
                    .map(|side| sign(side) * (i64::from(side[0]) + 1)),
            )
        };
        Ok(Value::list(triangulate(&mesh.vertices, &mesh.faces[0]).into_iter().map(signed)))
    }

    fn raytest(&mut self) -> Answer {
        let (ray, visible_only) = (self.arguments.exactly()?, self.arguments.flag());
        self.check_walk([Id::ROOT])?;
        let hit = raytest(self.model, ray, visible_only);
        Ok(hit.map(|(point, path)| [point.map(inches).into(), self.handles(path)]).into())
    }

    /// A number that changes with a definition's contents.
    fn fingerprint(&mut self) -> Answer {
        let definition = self.definition()?;
        let mut hasher = DefaultHasher::new();
        for id in self.model.members(definition) {
            let ends = self.model[id]
                .as_edge()
                .map(|edge| edge.vertices.map(|end| self.model.vertex(end)));
            serde_json::to_vec(&(&self.model[id], ends)).unwrap_or_default().hash(&mut hasher);
        }
        Ok(Value::Int((hasher.finish() >> 16) as i64))
    }
}
