//! What Ruby caches of each entity: a handle, and a record of the fields that scripts read most.
//!
//! Ruby is sent the names declared here, and numbers nothing itself.

use sketchrig_geometry::{face_area, face_normal};
use sketchrig_model::{Definition, DefinitionKind, Edge, EdgeUse, Entity, Face, Id, Instance};
use sketchrig_model::{Kind, MM_PER_INCH, Material, Model};

use super::arguments::{inches, packed_matrix, tidy};
use super::edit_context::reported;
use crate::marshal::Value;

/// The low bits of a handle that hold its class.
const CLASS_BITS: u32 = 5;

macro_rules! classes {
    ($($class:ident),*) => {
        /// In Ruby's module `Sketchup`.
        #[derive(Clone, Copy)]
        enum Class { $($class),* }

        const CLASS_NAMES: &[&str] = &[$(stringify!($class)),*];
    };
}

classes!(
    Vertex,
    Edge,
    Face,
    Curve,
    ArcCurve,
    Group,
    ComponentInstance,
    Image,
    ComponentDefinition,
    Model,
    Material,
    Layer,
    LayerFolder,
    ConstructionPoint,
    ConstructionLine,
    Text,
    DimensionLinear,
    DimensionRadial,
    SectionPlane,
    Page,
    Style,
    Snap,
    Environment
);

/// An id, and in the low bits its class.
pub(super) fn handle(model: &Model, id: Id) -> i64 {
    handle_of(model, id, &model[id])
}

/// As [`handle`], for an entity that may be out of the model.
pub(super) fn handle_of(model: &Model, id: Id, entity: &Entity) -> i64 {
    i64::from(id.get()) << CLASS_BITS | class(model, id, entity) as i64
}

fn class(model: &Model, id: Id, entity: &Entity) -> Class {
    match &entity.kind {
        Kind::Vertex(_) => Class::Vertex,
        Kind::Edge(_) => Class::Edge,
        Kind::Face(_) => Class::Face,
        Kind::Curve(curve) if curve.arc.is_some() => Class::ArcCurve,
        Kind::Curve(_) => Class::Curve,
        Kind::Instance(instance) => {
            match model.get(instance.definition).and_then(Entity::as_definition).map(|it| it.kind) {
                Some(DefinitionKind::Image) => Class::Image,
                Some(DefinitionKind::Component) => Class::ComponentInstance,
                Some(DefinitionKind::Group) | None => Class::Group,
            }
        }
        Kind::Definition(_) if id == Id::ROOT => Class::Model,
        Kind::Definition(_) => Class::ComponentDefinition,
        Kind::Material(_) => Class::Material,
        Kind::Layer(_) => Class::Layer,
        Kind::Folder(_) => Class::LayerFolder,
        Kind::GuidePoint(_) => Class::ConstructionPoint,
        Kind::GuideLine(_) => Class::ConstructionLine,
        Kind::Text(_) => Class::Text,
        Kind::LinearDimension(_) => Class::DimensionLinear,
        Kind::RadialDimension(_) => Class::DimensionRadial,
        Kind::SectionPlane(_) => Class::SectionPlane,
        Kind::Scene(_) => Class::Page,
        Kind::Style(_) => Class::Style,
        Kind::Snap(_) => Class::Snap,
        Kind::Environment(_) => Class::Environment,
    }
}

/// Declares the parts of a record: the function that adds each part, the part that it comes after,
/// and the Ruby constant for each of its places.
macro_rules! parts {
    ($(fn $part:ident($($argument:ident: $type:ty),*) $(after $first:ident)? { $($place:ident: $value:expr,)* })*) => {
        $(
            fn $part(record: &mut Vec<Value>, $($argument: $type),*) {
                record.extend([$(Value::from($value)),*]);
            }

            mod $part {
                pub const PLACES: &[&str] = &[$(stringify!($place)),*];
                pub const START: usize = 0 $(+ super::$first::PLACES.len())?;
            }
        )*

        fn places() -> impl Iterator<Item = (&'static str, usize)> {
            [$($part::PLACES.iter().copied().zip($part::START..)),*].into_iter().flatten()
        }
    };
}

/// Declares the bits of a record's flags, each with the Ruby constant for it.
macro_rules! flags {
    (|$entity:ident| $($flag:ident: $is_set:expr,)*) => {
        const FLAG_NAMES: &[&str] = &[$(stringify!($flag)),*];

        fn flags($entity: &Entity) -> u32 {
            [$($is_set),*].into_iter().rev().fold(0, |bits, is_set| bits << 1 | u32::from(is_set))
        }
    };
}

flags! {
    |entity|
    HIDDEN_FLAG: match &entity.kind {
        Kind::Layer(tag) => !tag.visible,
        Kind::Folder(folder) => !folder.visible,
        _ => entity.hidden,
    },
    CASTS_SHADOWS_FLAG: entity.casts_shadows,
    RECEIVES_SHADOWS_FLAG: entity.receives_shadows,
    SOFT_FLAG: entity.as_edge().is_some_and(|edge| edge.soft),
    SMOOTH_FLAG: entity.as_edge().is_some_and(|edge| edge.smooth),
    LOCKED_FLAG: entity.as_instance().is_some_and(|instance| instance.locked),
}

parts! {
    fn placed(model: &Model, parent: Option<Id>) {
        PARENT: link(model, parent),
    }
    fn vertex(model: &Model, id: Id, position: [f64; 3]) after placed {
        VERTEX_X: inches(position[0]),
        VERTEX_Y: inches(position[1]),
        VERTEX_Z: inches(position[2]),
        VERTEX_EDGES: links(model, model.users(id)),
    }
    fn common(model: &Model, entity: &Entity, parent: Option<Id>, name: Option<&str>) {
        PARENT: link(model, parent),
        FLAGS: flags(entity),
        TAG: link(model, entity.layer),
        MATERIAL: link(model, entity.material),
        NAME: name,
    }
    fn edge(model: &Model, id: Id, edge: &Edge) after common {
        EDGE_START: handle(model, edge.vertices[0]),
        EDGE_END: handle(model, edge.vertices[1]),
        EDGE_FACES: faces_of(model, id),
        EDGE_CURVE: link(model, edge.curve),
    }
    fn face(model: &Model, id: Id, face: &Face) after common {
        FACE_BACK_MATERIAL: link(model, face.back_material),
        FACE_VERTEX_LOOPS: loops(model, face, |used| model.start_of(used)),
        FACE_EDGE_LOOPS: loops(model, face, EdgeUse::edge),
        FACE_NORMAL_AND_AREA: normal_and_area(model, id),
        FACE_HAS_GLUED: model.glued(id).next().is_some(),
    }
    fn instance(model: &Model, id: Id, instance: &Instance) after common {
        INSTANCE_DEFINITION: handle(model, instance.definition),
        INSTANCE_MATRIX: packed_matrix(&reported(model, id)),
        INSTANCE_GLUED_TO: link(model, instance.glued_to),
    }
    fn definition(model: &Model, id: Id, definition: &Definition) after common {
        DEFINITION_IS_GROUP: definition.is_group(),
        DEFINITION_IS_IMAGE: definition.is_image(),
        DEFINITION_INSTANCE_COUNT: model.instances(id).len(),
        MODEL_EDIT_PATH: (id == Id::ROOT).then(|| links(model, model.edit_path())),
    }
    fn material(material: &Material) after common {
        MATERIAL_COLOR: material.color,
        MATERIAL_COLOR_ALPHA: material.color_alpha,
        MATERIAL_ALPHA: material.alpha,
        MATERIAL_HAS_TEXTURE: material.texture.is_some(),
        MATERIAL_BELONGS_TO_IMAGE: material.belongs_to_image,
    }
}

/// The constants by which Ruby reads handles and records.
pub(super) fn layout() -> Value {
    let flags = FLAG_NAMES.iter().enumerate().map(|(bit, name)| (*name, 1 << bit));
    let numbers = places().chain(flags).map(|(name, number)| (Value::symbol(name), number.into()));
    let classes = Value::list(CLASS_NAMES.iter().copied().map(Value::symbol));
    let handles = [("CLASSES", classes), ("CLASS_BITS", CLASS_BITS.into())];
    Value::Hash(numbers.chain(handles.map(|(name, it)| (Value::symbol(name), it))).collect())
}

pub(super) fn record(model: &Model, id: Id) -> Value {
    let (entity, mut values) = (&model[id], Vec::with_capacity(9));
    let record = &mut values;
    let mut start = |parent, name| common(record, model, entity, parent, name);
    match &entity.kind {
        Kind::Vertex(position) => {
            placed(record, model, entity.parent);
            vertex(record, model, id, *position);
        }
        Kind::Edge(it) => {
            start(entity.parent, None);
            edge(record, model, id, it);
        }
        Kind::Face(it) => {
            start(entity.parent, None);
            face(record, model, id, it);
        }
        Kind::Instance(it) => {
            start(entity.parent, Some(&it.name));
            instance(record, model, id, it);
        }
        Kind::Definition(it) => {
            common(record, model, entity, None, Some(&model.definition_name(id)));
            definition(record, model, id, it);
        }
        Kind::Material(it) => {
            start(None, Some(&it.name));
            material(record, it);
        }
        Kind::Layer(tag) => start(tag.folder, Some(&tag.name)),
        Kind::Folder(folder) => start(folder.folder, Some(&folder.name)),
        Kind::Scene(scene) => start(None, Some(&scene.name)),
        _ => start(entity.parent, None),
    }
    Value::Array(values)
}

fn link(model: &Model, id: Option<Id>) -> Option<i64> {
    id.map(|id| handle(model, id))
}

/// A face whose loop runs along the edge and back is listed twice, as SketchUp lists it.
fn faces_of(model: &Model, edge: Id) -> Value {
    /// Reading a larger face for each of its edges would take the square of its size.
    const SEARCHED_SIDES_MAX: usize = 512;
    let times = |id: &Id| {
        let face = model.face(*id);
        let is_odd_at = |end: Id| {
            let sides = model.users(end).iter().take(SEARCHED_SIDES_MAX);
            sides.filter(|side| model.users(**side).contains(id)).count() % 2 == 1
        };
        // Where a loop turns back, an odd number of its edges meet.
        let is_large = face.edges().nth(SEARCHED_SIDES_MAX).is_some();
        let is_plain = is_large && !model.edge(edge).vertices.into_iter().any(is_odd_at);
        if is_plain { 1 } else { face.edges().filter(|side| *side == edge).count() }
    };
    let faces = model.users(edge).iter().flat_map(|id| std::iter::repeat_n(*id, times(id)));
    Value::list(faces.map(|id| handle(model, id)))
}

fn links(model: &Model, ids: &[Id]) -> Value {
    Value::list(ids.iter().map(|id| handle(model, *id)))
}

fn loops(model: &Model, face: &Face, pick: impl Fn(EdgeUse) -> Id) -> Value {
    Value::list(
        face.loops().map(|uses| Value::list(uses.iter().map(|it| handle(model, pick(*it))))),
    )
}

fn normal_and_area(model: &Model, face: Id) -> Value {
    let mesh = model.mesh_of([face]);
    let area = face_area(&mesh.vertices, &mesh.faces[0]) / MM_PER_INCH.powi(2);
    let normal = face_normal(&mesh.vertices, &mesh.faces[0]).map(|part| tidy(part) + 0.0);
    Value::packed(normal.into_iter().chain([tidy(area)]))
}
