//! Which samples a triangle covers. Sample `[x, y]` sits at `[x + 0.5, y + 0.5]`.

use std::ops::Range;

use sketchrig_types::Point;

pub(super) type Flat = [f64; 2];

/// A quantity that varies linearly over the picture.
#[derive(Clone, Copy)]
pub(super) struct Gradient {
    pub per_x: f64,
    pub per_y: f64,
    pub at_origin: f64,
}

impl Gradient {
    /// The third coordinate of three points, over their first two. `None` if they are in line.
    #[inline]
    pub fn through([a, b, c]: [Point; 3]) -> Option<Self> {
        let [u, v] = [b, c].map(|end| [end[0] - a[0], end[1] - a[1], end[2] - a[2]]);
        let span = u[0] * v[1] - u[1] * v[0];
        (span.abs() > 1e-9).then(|| {
            let per_x = (u[2] * v[1] - v[2] * u[1]) / span;
            let per_y = (v[2] * u[0] - u[2] * v[0]) / span;
            Self { per_x, per_y, at_origin: a[2] - per_x * a[0] - per_y * a[1] }
        })
    }

    #[inline]
    pub fn at(&self, [x, y]: Flat) -> f64 {
        self.at_origin + self.per_x * x + self.per_y * y
    }

    /// The gradient over a picture whose samples are `factor` times as far apart.
    pub fn coarser(&self, factor: f64) -> Self {
        Self { per_x: self.per_x * factor, per_y: self.per_y * factor, ..*self }
    }

    /// The value at the start of a run of samples, and the step from one to the next.
    #[inline]
    pub fn along(&self, y: usize, columns: &Range<usize>) -> (f32, f32) {
        (self.at([columns.start as f64 + 0.5, y as f64 + 0.5]) as f32, self.per_x as f32)
    }
}

#[inline]
pub(super) fn rows_of([a, b, c]: &[Flat; 3]) -> Range<usize> {
    first_sample(a[1].min(b[1]).min(c[1]))..first_sample(a[1].max(b[1]).max(c[1]))
}

/// The first sample after a coordinate. Triangles that share an edge thus share no sample.
#[inline]
pub(super) fn first_sample(coordinate: f64) -> usize {
    /// Adding this leaves the nearest integer in the low bits, at a fraction of the cost of `as`.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    const FAR: f64 = (1u64 << 30) as f64;
    let at_least = if coordinate > 0.0 { coordinate } else { 0.0 };
    ((if at_least < FAR { at_least } else { FAR }) + ROUNDER).to_bits() as u32 as usize
}

/// Calls `fill` with each of `rows` that the triangle covers, and the columns below `width` there.
#[inline]
pub(super) fn spans(
    points: &[Flat; 3],
    rows: Range<usize>,
    width: usize,
    mut fill: impl FnMut(usize, Range<usize>),
) {
    let ordered = |a: Flat, b: Flat| if a[1] <= b[1] { (a, b) } else { (b, a) };
    let (upper, lower) = ordered(points[0], points[1]);
    let (lower, bottom) = ordered(lower, points[2]);
    let (top, middle) = ordered(upper, lower);
    let slope = |from: Flat, to: Flat| (to[0] - from[0]) / (to[1] - from[1]);
    for (from, to) in [(top, middle), (middle, bottom)] {
        let half = first_sample(from[1]).max(rows.start)..first_sample(to[1]).min(rows.end);
        if half.is_empty() {
            continue;
        }
        let (long, short) = (slope(top, bottom), slope(from, to));
        for y in half {
            let level = y as f64 + 0.5;
            let one = first_sample(top[0] + (level - top[1]) * long).min(width);
            let other = first_sample(from[0] + (level - from[1]) * short).min(width);
            if one != other {
                fill(y, one.min(other)..one.max(other));
            }
        }
    }
}

#[inline]
pub(super) fn center(x: usize, y: usize) -> Flat {
    [f64::from(x as u32) + 0.5, f64::from(y as u32) + 0.5]
}

/// Which triangle is nearest at each sample of some rows.
#[derive(Default)]
pub(super) struct Nearest {
    pub width: usize,
    pub rows: Range<usize>,
    pub nearness: Vec<f32>,
    pub facets: Vec<u32>,
}

impl Nearest {
    pub const NONE: u32 = u32::MAX;
    /// Faces in one plane differ only by rounding. The later one wins, rather than both in stripes.
    pub const TIE: f32 = 1.0 - 2e-6;

    pub fn clear(&mut self, width: usize, rows: Range<usize>) {
        self.nearness.clear();
        self.nearness.resize(width * rows.len(), 0.0);
        self.facets.clear();
        self.facets.resize(width * rows.len(), Self::NONE);
        (self.width, self.rows) = (width, rows);
    }

    #[inline]
    pub fn index(&self, x: usize, y: usize) -> usize {
        (y - self.rows.start) * self.width + x
    }

    /// As [`Self::draw`], but only at the places that `covers`.
    pub fn draw_where(
        &mut self,
        facet: u32,
        points: &[Flat; 3],
        nearness: &Gradient,
        covers: impl Fn(Flat) -> bool,
    ) {
        spans(points, self.rows.clone(), self.width, |y, columns| {
            for x in columns {
                let (sample, at) = (self.index(x, y), center(x, y));
                let here = nearness.at(at) as f32;
                if here >= self.nearness[sample] * Self::TIE && covers(at) {
                    (self.nearness[sample], self.facets[sample]) = (here, facet);
                }
            }
        });
    }

    #[inline]
    pub fn draw(&mut self, facet: u32, points: &[Flat; 3], nearness: &Gradient) {
        spans(points, self.rows.clone(), self.width, |y, columns| {
            let (start, step) = nearness.along(y, &columns);
            let run = self.index(columns.start, y)..self.index(columns.end, y);
            let samples = self.nearness[run.clone()].iter_mut().zip(&mut self.facets[run]);
            for (offset, (nearest, owner)) in samples.enumerate() {
                let here = start + step * offset as i32 as f32;
                let wins = here >= *nearest * Self::TIE;
                *nearest = if wins { here } else { *nearest };
                *owner = if wins { facet } else { *owner };
            }
        });
    }
}
