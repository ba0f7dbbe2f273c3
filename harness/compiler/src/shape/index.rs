//! Finds what is near a box, so that no step compares everything with everything.

use std::ops::ControlFlow;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};
use sketchrig_protocol::Bounds;
use smallvec::SmallVec;

/// Up to this many boxes, looking at each is quicker than building a tree.
const LIST_MAX: usize = 48;

type Entry = GeomWithData<Rectangle<[f64; 3]>, usize>;

/// The positions, in some list, of things with the given bounds.
#[derive(Debug)]
pub(crate) enum Index {
    List(Vec<Entry>),
    Tree(RTree<Entry>),
}

/// A list that can be searched by place.
#[derive(Debug)]
pub(crate) struct Located<T> {
    pub all: Vec<T>,
    index: Index,
}

impl Index {
    pub fn new(bounds: impl IntoIterator<Item = Bounds>) -> Self {
        let entry = |(position, bounds): (usize, Bounds)| {
            Entry::new(Rectangle::from_corners(bounds.min, bounds.max), position)
        };
        let entries: Vec<Entry> = bounds.into_iter().enumerate().map(entry).collect();
        if entries.len() <= LIST_MAX {
            Self::List(entries)
        } else {
            Self::Tree(RTree::bulk_load(entries))
        }
    }

    /// What comes within `margin` of `bounds`, in list order. A negative margin leaves out what
    /// only touches.
    pub fn near(&self, bounds: Bounds, margin: f64) -> SmallVec<[usize; 16]> {
        let area = AABB::from_corners(
            bounds.min.map(|value| value - margin),
            bounds.max.map(|value| value + margin),
        );
        let mut found = SmallVec::<[usize; 16]>::new();
        match self {
            Self::List(entries) => {
                let meeting = entries.iter().filter(|entry| area.intersects(&entry.envelope()));
                found.extend(meeting.map(|entry| entry.data));
            }
            Self::Tree(tree) => {
                let _ = tree.locate_in_envelope_intersecting_int(area, |entry| {
                    found.push(entry.data);
                    ControlFlow::<()>::Continue(())
                });
                found.sort_unstable();
            }
        }
        found
    }
}

impl<T> Located<T> {
    pub fn new(all: Vec<T>, bounds: impl Fn(&T) -> Bounds) -> Self {
        Self { index: Index::new(all.iter().map(bounds)), all }
    }

    pub fn near(&self, bounds: Bounds, margin: f64) -> impl Iterator<Item = &T> {
        self.index.near(bounds, margin).into_iter().map(|number| &self.all[number])
    }
}
