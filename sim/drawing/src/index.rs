//! Finding the geometry near a point or a box.
//!
//! Small definitions are scanned. A large one gets a grid of its vertices and, once something asks,
//! a tree of its edges and faces. Both follow the model's feed of touched ids. Entries that have
//! gone out of date stay, and are checked against the model when they are found.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree};
use rustc_hash::FxHashMap;
use sketchrig_geometry::Vector;
use sketchrig_model::{Id, Kind, Model};
use sketchrig_protocol::{Bounds, Point, TOLERANCE_MM};
use smallvec::SmallVec;

use crate::position;

const SCAN_MAX: usize = 48;
/// A script works in few definitions at a time, so the others are not worth their memory.
const DEFINITIONS_MAX: usize = 16;
/// Ten tolerances wide, with round coordinates in the middle: most points touch one cell only.
const CELLS_PER_MM: f64 = 4.0;

#[derive(Default)]
pub struct Index {
    definitions: FxHashMap<Id, Lookup>,
    /// How much of the model's feed is taken in.
    seen: usize,
}

#[derive(Default)]
struct Lookup {
    grid: FxHashMap<[i64; 3], SmallVec<[Id; 2]>>,
    tree: Option<Tree>,
}

struct Tree {
    boxes: RTree<GeomWithData<Rectangle<Point>, Id>>,
    filed: FxHashMap<Id, AABB<Point>>,
    waiting: Vec<Id>,
}

impl Index {
    /// Switches the model's feed on.
    pub fn new(model: &mut Model) -> Self {
        model.track_changes(true);
        Self::default()
    }

    /// Empties the model's feed, which nothing else may do while this index is in use.
    pub fn drain(&mut self, model: &mut Model) {
        self.catch_up(model);
        model.track_changes(true);
        self.seen = 0;
        self.definitions.retain(|id, lookup| {
            let is_mostly_current = |live: usize| lookup.entry_count() <= 8 * live;
            model.get(*id).is_some() && is_mostly_current(model.geometry(*id).len())
        });
    }

    /// The nearest vertex within the tolerance.
    pub(crate) fn vertex_at(&mut self, model: &Model, definition: Id, at: Point) -> Option<Id> {
        let gap = |vertex: Id| (position(model, vertex) - Vector::from(at)).norm_squared();
        let nearest = |candidates: &mut dyn Iterator<Item = Id>| {
            let near = candidates.filter(|id| gap(*id) < TOLERANCE_MM * TOLERANCE_MM);
            near.min_by(|one, other| gap(*one).total_cmp(&gap(*other)))
        };
        let Some(lookup) = self.lookup(model, definition) else {
            return nearest(&mut vertices(model, definition));
        };
        let span = |axis: usize| cell(at[axis] - TOLERANCE_MM)..=cell(at[axis] + TOLERANCE_MM);
        let cells =
            span(0).flat_map(|x| span(1).flat_map(move |y| span(2).map(move |z| [x, y, z])));
        let filed = cells.filter_map(|cell| lookup.grid.get(&cell)).flatten().copied();
        nearest(&mut filed.filter(|id| is_in(model, *id, definition)))
    }

    /// The edges and faces whose boxes touch `bounds`, oldest first.
    pub(crate) fn near(&mut self, model: &Model, definition: Id, bounds: &Bounds) -> Vec<Id> {
        let meets = |id: &Id| model.bounds(*id).is_some_and(|own| own.meets(bounds));
        let Some(lookup) = self.lookup(model, definition) else {
            return model.geometry(definition).iter().copied().filter(meets).collect();
        };
        let tree = lookup.tree.get_or_insert_with(|| Tree::of(model, definition));
        tree.file_waiting(model);
        let reach = AABB::from_corners(
            bounds.min.map(|low| low - TOLERANCE_MM),
            bounds.max.map(|high| high + TOLERANCE_MM),
        );
        let filed = tree.boxes.locate_in_envelope_intersecting(reach).map(|entry| entry.data);
        let mut found: Vec<Id> = filed.filter(|id| is_in(model, *id, definition)).collect();
        found.sort_unstable();
        found.dedup();
        found.retain(meets);
        found
    }

    fn lookup(&mut self, model: &Model, definition: Id) -> Option<&mut Lookup> {
        if model.geometry(definition).len() <= SCAN_MAX {
            return None;
        }
        self.catch_up(model);
        if self.definitions.len() >= DEFINITIONS_MAX && !self.definitions.contains_key(&definition)
        {
            self.definitions.clear();
        }
        Some(self.definitions.entry(definition).or_insert_with(|| {
            let mut lookup = Lookup::default();
            vertices(model, definition).for_each(|id| lookup.file_vertex(id, *model.vertex(id)));
            lookup
        }))
    }

    fn catch_up(&mut self, model: &Model) {
        let fresh = &model.touched()[self.seen..];
        self.seen += fresh.len();
        if self.definitions.is_empty() {
            return;
        }
        for &id in fresh {
            let Some(entity) = model.get(id) else { continue };
            let Some(lookup) = entity.parent.and_then(|it| self.definitions.get_mut(&it)) else {
                continue;
            };
            match (&entity.kind, &mut lookup.tree) {
                (Kind::Vertex(at), _) => lookup.file_vertex(id, *at),
                (Kind::Edge(_) | Kind::Face(_), Some(tree)) => tree.waiting.push(id),
                _ => {}
            }
        }
    }
}

impl Lookup {
    fn file_vertex(&mut self, vertex: Id, at: Point) {
        let filed = self.grid.entry(at.map(cell)).or_default();
        if !filed.contains(&vertex) {
            filed.push(vertex);
        }
    }

    fn entry_count(&self) -> usize {
        self.grid.len() + self.tree.as_ref().map_or(0, |it| it.boxes.size() + it.waiting.len())
    }
}

impl Tree {
    fn of(model: &Model, definition: Id) -> Self {
        let geometry = model.geometry(definition).iter();
        let boxes: Vec<_> = geometry.filter_map(|id| Some((*id, envelope(model, *id)?))).collect();
        let entries = boxes.iter().map(|(id, own)| GeomWithData::new((*own).into(), *id));
        Self {
            boxes: RTree::bulk_load(entries.collect()),
            filed: boxes.into_iter().collect(),
            waiting: Vec::new(),
        }
    }

    fn file_waiting(&mut self, model: &Model) {
        for id in self.waiting.drain(..) {
            let Some(own) = envelope(model, id) else { continue };
            if !self.filed.get(&id).is_some_and(|filed| filed.contains_envelope(&own)) {
                self.filed.insert(id, own);
                self.boxes.insert(GeomWithData::new(own.into(), id));
            }
        }
    }
}

/// Padded, because the tree tells boxes apart by their volume and most here are flat.
fn envelope(model: &Model, id: Id) -> Option<AABB<Point>> {
    let Bounds { min, max } = model.get(id).and_then(|_| model.bounds(id))?;
    Some(AABB::from_corners(min.map(|it| it - TOLERANCE_MM), max.map(|it| it + TOLERANCE_MM)))
}

fn is_in(model: &Model, id: Id, definition: Id) -> bool {
    model.get(id).is_some_and(|entity| entity.parent == Some(definition))
}

fn vertices(model: &Model, definition: Id) -> impl Iterator<Item = Id> {
    let edges = model.geometry(definition).iter().filter_map(|id| model[*id].as_edge());
    edges.flat_map(|edge| edge.vertices)
}

fn cell(coordinate: f64) -> i64 {
    (coordinate * CELLS_PER_MM).round() as i64
}
