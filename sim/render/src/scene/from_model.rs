use std::sync::Arc;

use rustc_hash::FxHashMap;
use sketchrig_model::{Entity, Face, Id, Kind, Loop, Model, Placement};
use sketchrig_types::MeshFace;

use super::build::{EdgeLook, ShapeBuilder};
use super::{Object, Paint, Scene, Shape};
use crate::RenderError;

impl Scene {
    /// Refuses a model that [`Self::from_model`] would expand past what a model may hold, as a few
    /// nested copies of copies can.
    pub fn check_size(model: &Model) -> Result<(), RenderError> {
        let (count, max) = (model.summary(Id::ROOT).expanded_count, model.entities_max);
        if count <= max { Ok(()) } else { Err(RenderError::TooLarge { count, max }) }
    }

    /// What the model shows: nothing that is hidden, or on a hidden tag. Instances of one
    /// definition share one shape.
    pub fn from_model(model: &Model) -> Self {
        Self::from_model_named(model, |placement| {
            match placement.instance.map_or("", |id| &model.instance(id).name) {
                "" => &model.definition(placement.definition).name,
                own_name => own_name,
            }
        })
    }

    /// As [`Self::from_model`]. `name_of` is asked about each visible placement, parents first.
    pub fn from_model_named<'n>(
        model: &Model,
        mut name_of: impl FnMut(&Placement) -> &'n str,
    ) -> Self {
        let mut reader = Reader {
            model,
            scene: Self::default(),
            shapes: FxHashMap::default(),
            paints: FxHashMap::default(),
            builder: ShapeBuilder::default(),
            vertices: FxHashMap::default(),
            loops: MeshFace::default(),
        };
        model.walk(&model.root(), &mut |placement| {
            if placement.visible {
                reader.place(placement, name_of(placement));
            }
            placement.visible
        });
        reader.scene
    }
}

struct Reader<'a> {
    model: &'a Model,
    scene: Scene,
    shapes: FxHashMap<Id, Arc<Shape>>,
    paints: FxHashMap<Id, u32>,
    builder: ShapeBuilder,
    /// The index of each vertex of the definition being read.
    vertices: FxHashMap<Id, u32>,
    loops: MeshFace,
}

impl Reader<'_> {
    fn place(&mut self, placement: &Placement, name: &str) {
        if self.model.geometry(placement.definition).is_empty() {
            return;
        }
        let shape = self.shapes.get(&placement.definition).cloned();
        let shape = shape.unwrap_or_else(|| self.read_shape(placement.definition));
        let (name, paint) = (name.to_owned(), self.paint(placement.material));
        self.scene.objects.push(Object { name, shape, to_world: placement.to_world, paint });
    }

    fn read_shape(&mut self, definition: Id) -> Arc<Shape> {
        let model = self.model;
        // Clearing costs as much as the largest definition so far, unless the map shrinks.
        self.vertices.clear();
        self.vertices.shrink_to(64);
        for &id in model.geometry(definition) {
            let entity = &model[id];
            let is_bare = || !model.users(id).iter().any(|&face| model.is_visible(&model[face]));
            match &entity.kind {
                Kind::Face(face) if model.is_visible(entity) => self.read_face(entity, face),
                Kind::Edge(edge) if is_bare() && model.is_visible(entity) => {
                    let ends = edge.vertices.map(|vertex| self.index_of(vertex));
                    self.builder.add_loose_edge(ends);
                }
                _ => {}
            }
        }
        let shape = Arc::new(self.builder.finish());
        self.shapes.insert(definition, Arc::clone(&shape));
        shape
    }

    fn read_face(&mut self, entity: &Entity, face: &Face) {
        let model = self.model;
        let mut loops = std::mem::take(&mut self.loops);
        loops.holes.resize(face.holes.len(), Vec::new());
        let mut read_loop = |(uses, indices): (&Loop, &mut Vec<u32>)| {
            indices.clear();
            indices.extend(uses.iter().map(|&used| self.index_of(model.start_of(used))));
        };
        read_loop((&face.outer, &mut loops.outer));
        face.holes.iter().zip(&mut loops.holes).for_each(read_loop);

        let looks = face.edges().map(|id| {
            let edge = model.edge(id);
            EdgeLook::Given {
                hidden: !model.is_visible(&model[id]),
                soft: edge.soft,
                smooth: edge.smooth,
            }
        });
        let paints = [entity.material, face.back_material].map(|material| self.paint(material));
        self.builder.add_face(&loops, paints, looks);
        self.loops = loops;
    }

    fn index_of(&mut self, vertex: Id) -> u32 {
        *self.vertices.entry(vertex).or_insert_with(|| {
            self.builder.positions.push(*self.model.vertex(vertex));
            self.builder.positions.len() as u32 - 1
        })
    }

    fn paint(&mut self, material: Option<Id>) -> Paint {
        let id = material?;
        Some(*self.paints.entry(id).or_insert_with(|| {
            let material = self.model.material(id);
            self.scene.paint(&material.name, material.rgba())
        }))
    }
}
