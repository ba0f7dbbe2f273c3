//! Finds what is near a box, so that no step compares everything with everything.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use sketchrig_protocol::Bounds;
use smallvec::SmallVec;

/// The positions, in some list, of things with the given bounds.
#[derive(Debug)]
pub(crate) struct Index(RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>);

impl Index {
    pub fn new(bounds: impl IntoIterator<Item = Bounds>) -> Self {
        let entry = |(position, bounds): (usize, Bounds)| {
            GeomWithData::new(Rectangle::from_corners(bounds.min, bounds.max), position)
        };
        Self(RTree::bulk_load(bounds.into_iter().enumerate().map(entry).collect()))
    }

    /// What comes within `margin` of `bounds`, in list order. A negative margin leaves out what
    /// only touches.
    pub fn near(&self, bounds: Bounds, margin: f64) -> SmallVec<[usize; 16]> {
        let area = AABB::from_corners(
            bounds.min.map(|value| value - margin),
            bounds.max.map(|value| value + margin),
        );
        let mut found = SmallVec::<[usize; 16]>::new();
        let _ = self.0.locate_in_envelope_intersecting_int(area, |entry| {
            found.push(entry.data);
            std::ops::ControlFlow::<()>::Continue(())
        });
        found.sort_unstable();
        found
    }
}
