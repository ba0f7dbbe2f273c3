//! What a model holds. These types are also its file format.

use std::num::NonZeroU32;

use nalgebra::Matrix4;
use serde::{Deserialize, Serialize};
use sketchrig_protocol::Point;
use smallvec::SmallVec;

use crate::{Attributes, Model};

/// An entity's persistent id. Ids rise with time, and are never used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(NonZeroU32);

impl Id {
    /// The definition that holds the top level, and the model's own attributes.
    pub const ROOT: Self = Self::new(1).unwrap();
    pub const DEFAULT_LAYER: Self = Self::new(2).unwrap();
    /// SketchUp's ids are signed 32-bit integers too.
    pub const MAX: u32 = i32::MAX as u32;

    #[inline]
    pub const fn new(number: u32) -> Option<Self> {
        match NonZeroU32::new(number) {
            Some(id) if number <= Self::MAX => Some(Self(id)),
            _ => None,
        }
    }

    #[inline]
    pub const fn get(self) -> u32 {
        self.0.get()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    /// The definition that holds it; `None` for definitions, materials and tags.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<Id>,
    /// `None` is the default tag.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: Option<Id>,
    /// On a face, the front's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<Id>,
    /// A hidden definition or material is an image's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Attributes::is_empty")]
    pub attributes: Attributes,
    pub kind: Kind,
}

/// Large kinds are boxed, since every vertex pays for the largest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Vertex(Point),
    Edge(Edge),
    Face(Box<Face>),
    /// A group or a component instance, according to its definition.
    Instance(Box<Instance>),
    Definition(Box<Definition>),
    Material(Box<Material>),
    Layer(Box<Layer>),
    /// A folder of tags, which has a name and a switch as they do.
    Folder(Box<Layer>),
    Curve(Box<Curve>),
    Marker(Box<Marker>),
    /// A scene. What it stores is in its attributes.
    Page,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub vertices: [Id; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub soft: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub smooth: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub curve: Option<Id>,
}

/// Edges that act as one. They name it, and it goes with the last of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// An arc's centre and its two axes, each as long as the radius.
    pub arc: Option<[Point; 3]>,
    /// A polygon keeps its corners sharp when it is extruded.
    pub is_polygon: bool,
}

/// A guide or an annotation: points and vectors that move with it, and that nothing sticks to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub role: Role,
    pub points: Vec<Point>,
    pub vectors: Vec<Point>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    GuidePoint,
    GuideLine,
    Text,
    LinearDimension,
    RadialDimension,
    /// A point on the plane, and two directions in it.
    SectionPlane,
}

/// An edge as a loop runs along it: its id, negated when the loop runs from its end to its start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EdgeUse(std::num::NonZeroI32);

pub type Loop = SmallVec<[EdgeUse; 4]>;

/// The front is the side from which the outer loop runs anticlockwise; holes run the other way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub outer: Loop,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holes: Box<[Loop]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub back_material: Option<Id>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Instance {
    pub definition: Id,
    /// From the definition's coordinates to the parent's.
    #[serde(with = "columns")]
    pub transform: Matrix4<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Definition {
    /// A group's is usually empty; see [`Model::definition_name`].
    pub name: String,
    pub is_group: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub name: String,
    pub color: [u8; 3],
    /// From 0, clear, to 1, opaque.
    pub alpha: f64,
}

/// What SketchUp's interface calls a tag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    pub color: [u8; 3],
    pub visible: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub folder: Option<Id>,
}

impl Entity {
    pub fn new(parent: Option<Id>, kind: Kind) -> Self {
        let attributes = Attributes::default();
        Self { parent, layer: None, material: None, hidden: false, attributes, kind }
    }
}

impl EdgeUse {
    #[inline]
    pub fn new(edge: Id, reversed: bool) -> Self {
        let forward = edge.0.cast_signed();
        Self(if reversed { -forward } else { forward })
    }

    #[inline]
    pub fn edge(self) -> Id {
        Id(self.0.unsigned_abs())
    }

    /// The same edge, run the other way.
    #[inline]
    #[must_use]
    pub fn flipped(self) -> Self {
        Self(-self.0)
    }

    #[inline]
    pub fn is_reversed(self) -> bool {
        self.0.is_negative()
    }
}

impl Face {
    /// The outer loop, then the holes.
    #[inline]
    pub fn loops(&self) -> impl Iterator<Item = &Loop> {
        std::iter::once(&self.outer).chain(&self.holes)
    }

    pub fn loops_mut(&mut self) -> impl Iterator<Item = &mut Loop> {
        std::iter::once(&mut self.outer).chain(&mut self.holes)
    }

    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = Id> {
        self.loops().flatten().map(|used| used.edge())
    }

    /// Swaps front and back. The materials stay on the front and on the back.
    pub fn reverse(&mut self) {
        for uses in self.loops_mut() {
            uses.reverse();
            uses.iter_mut().for_each(|used| *used = used.flipped());
        }
    }
}

impl Material {
    pub fn rgba(&self) -> [u8; 4] {
        let [red, green, blue] = self.color;
        [red, green, blue, (self.alpha * 255.0).round() as u8]
    }
}

impl Layer {
    /// The colour is assumed: SketchUp picks one for each new tag.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), color: [255, 84, 84], visible: true, folder: None }
    }
}

macro_rules! kinds {
    ($($variant:ident($data:ty): $as_kind:ident, $read:ident, $edit:ident;)*) => {
        impl Entity {$(
            #[inline]
            pub fn $as_kind(&self) -> Option<&$data> {
                match &self.kind {
                    Kind::$variant(data) => Some(data),
                    _ => None,
                }
            }
        )*}

        impl Model {$(
            #[inline]
            pub fn $read(&self, id: Id) -> &$data {
                self[id].$as_kind().unwrap_or_else(|| panic!("{id:?} is no {}", stringify!($read)))
            }

            pub fn $edit<T>(&mut self, id: Id, change: impl FnOnce(&mut $data) -> T) -> T {
                self.edit(id, |entity| match &mut entity.kind {
                    Kind::$variant(data) => change(data),
                    _ => panic!("{id:?} is no {}", stringify!($read)),
                })
            }
        )*}
    };
}

kinds! {
    Vertex(Point): as_vertex, vertex, edit_vertex;
    Edge(Edge): as_edge, edge, edit_edge;
    Face(Face): as_face, face, edit_face;
    Instance(Instance): as_instance, instance, edit_instance;
    Definition(Definition): as_definition, definition, edit_definition;
    Material(Material): as_material, material, edit_material;
    Layer(Layer): as_layer, layer, edit_layer;
    Folder(Layer): as_folder, folder, edit_folder;
    Curve(Curve): as_curve, curve, edit_curve;
    Marker(Marker): as_marker, marker, edit_marker;
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A matrix as its 16 numbers, column by column.
mod columns {
    use nalgebra::Matrix4;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(matrix: &Matrix4<f64>, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(matrix.as_slice())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Matrix4<f64>, D::Error> {
        <[f64; 16]>::deserialize(input).map(|numbers| Matrix4::from_column_slice(&numbers))
    }
}
