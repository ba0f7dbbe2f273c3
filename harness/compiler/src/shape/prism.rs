//! Upright prisms, and cutting some out of others.

use sketchrig_protocol::Bounds;
use smallvec::{SmallVec, smallvec};

use super::{Convex, SNAP_MM, Vec2};

/// A range of heights, or of distances along a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub from: f64,
    pub to: f64,
}

impl From<[f64; 2]> for Span {
    fn from([one, other]: [f64; 2]) -> Self {
        Self { from: one.min(other), to: one.max(other) }
    }
}

impl From<Span> for [f64; 2] {
    fn from(span: Span) -> Self {
        [span.from, span.to]
    }
}

impl Span {
    pub fn new(from: f64, to: f64) -> Self {
        Self { from, to }
    }

    pub fn length(self) -> f64 {
        self.to - self.from
    }

    pub fn middle(self) -> f64 {
        f64::midpoint(self.from, self.to)
    }

    /// What both hold. Its length is negative if they are apart.
    pub fn shared(self, other: Self) -> Self {
        Self::new(self.from.max(other.from), self.to.min(other.to))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.from.min(other.from), self.to.max(other.to))
    }

    pub fn widened(self, margin: f64) -> Self {
        Self::new(self.from - margin, self.to + margin)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.shared(other).length() > SNAP_MM
    }

    pub fn covers(self, other: Self) -> bool {
        self.from <= other.from + SNAP_MM && other.to <= self.to + SNAP_MM
    }

    pub fn holds(self, value: f64) -> bool {
        self.covers(Self::new(value, value))
    }

    pub fn without(self, other: Self) -> impl Iterator<Item = Self> {
        let parts = if self.overlaps(other) {
            [Self::new(self.from, other.from), Self::new(other.to, self.to)]
        } else {
            [self, Self::new(0.0, 0.0)]
        };
        parts.into_iter().filter(|part| part.length() > SNAP_MM)
    }

    /// The box around `corners` at these heights.
    pub fn bounds_over(self, corners: &[Vec2]) -> Bounds {
        let mut low = Vec2::repeat(f64::INFINITY);
        let mut high = -low;
        for corner in corners {
            (low, high) = (low.inf(corner), high.sup(corner));
        }
        Bounds { min: [low.x, low.y, self.from], max: [high.x, high.y, self.to] }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Prism {
    pub outline: Convex,
    pub heights: Span,
}

impl Prism {
    pub fn bounds(&self) -> Bounds {
        self.heights.bounds_over(self.outline.corners())
    }

    /// The shortest move that parts the two; zero or less if they are apart.
    pub fn overlap(&self, other: &Self) -> f64 {
        let (mine, theirs) = (self.heights, other.heights);
        let vertical = (mine.to - theirs.from).min(theirs.to - mine.from);
        if vertical <= 0.0 { vertical } else { vertical.min(self.outline.overlap(&other.outline)) }
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { outline: self.outline.grown(margin), heights: self.heights.widened(margin) }
    }
}

/// A patch of plan that is solid over the same heights throughout.
#[derive(Debug, Clone)]
pub(crate) struct Cell {
    pub outline: Convex,
    /// In rising order, and apart from each other.
    pub filled: SmallVec<[Span; 2]>,
}

impl Cell {
    pub fn prisms(&self) -> impl Iterator<Item = Prism> + '_ {
        self.filled.iter().map(|&heights| Prism { outline: self.outline.clone(), heights })
    }

    fn is_cut_by(&self, cutter: &Prism) -> bool {
        self.filled.iter().any(|span| span.overlaps(cutter.heights))
            && self.outline.overlap(&cutter.outline) > SNAP_MM
    }
}

/// Adds to `cells` what is left of `body` once `cutters` are taken away.
pub(crate) fn carve(body: &Prism, cutters: Vec<&Prism>, cells: &mut Vec<Cell>) {
    let whole = Cell { outline: body.outline.clone(), filled: smallvec![body.heights] };
    let mut pending = vec![(whole, cutters)];
    while let Some((cell, mut cutters)) = pending.pop() {
        cutters.retain(|cutter| cell.is_cut_by(cutter));
        if cutters.is_empty() {
            cells.push(cell);
            continue;
        }
        // Taking the middle cutter first halves the work on a wall with a long row of windows.
        let cutter = cutters.remove(cutters.len() / 2);
        let mut inside = Some(cell.outline);
        for side in cutter.outline.sides() {
            let Some(rest) = inside else { break };
            if let Some(outline) = rest.clipped(side.flipped()) {
                pending.push((Cell { outline, filled: cell.filled.clone() }, cutters.clone()));
            }
            inside = rest.clipped(side);
        }
        let filled: SmallVec<_> =
            cell.filled.iter().flat_map(|span| span.without(cutter.heights)).collect();
        if let Some(outline) = inside.filter(|_| !filled.is_empty()) {
            pending.push((Cell { outline, filled }, cutters));
        }
    }
}
