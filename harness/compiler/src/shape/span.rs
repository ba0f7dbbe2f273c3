use sketchrig_protocol::Bounds;

use super::{SNAP_MM, Vec2};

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
