//! Edges, drawn as strokes with round ends and a soft rim.

use std::ops::Range;

use sketchrig_protocol::Point;

use super::lens::{Lens, SAMPLES_ACROSS};
use super::raster::{Flat, Ramp, first_sample};

#[derive(Clone, Copy)]
pub(super) enum Weight {
    /// Where a body ends against what is behind it.
    Profile,
    Crease,
    /// Between faces that hardly bend.
    Seam,
}

pub(super) struct Stroke {
    start: Point,
    run: Point,
    half_width: f32,
    opacity: f32,
    /// How far behind a face it may be and still show, as a factor of its nearness.
    allowance: f32,
}

/// A sample under a stroke.
pub(super) struct Touch {
    pub x: usize,
    pub y: usize,
    pub ink: u8,
    /// The nearest point of the stroke's centre line.
    center: Flat,
    nearness: f64,
}

impl Touch {
    /// Whether the stroke shows on a face that has this nearness here. The face's plane is also
    /// read at the centre line, where a face and its own edge agree however steeply it is seen.
    #[inline]
    pub fn shows_on(&self, nearness: f32, face: impl FnOnce() -> Ramp) -> bool {
        self.nearness >= f64::from(nearness) || self.nearness >= face().at(self.center)
    }
}

impl Stroke {
    pub fn new([start, end]: [Point; 2], weight: Weight, lens: &Lens) -> Self {
        /// Lines thicken in pictures larger than this many pixels, as if they were enlarged.
        const PLAIN_SIDE: f32 = 900.0;
        let run = [end[0] - start[0], end[1] - start[1], end[2] - start[2]];
        let side = lens.viewport.size[0].min(lens.viewport.size[1]) as f32;
        let pixel = (side / PLAIN_SIDE).max(SAMPLES_ACROSS as f32);
        let length = ((run[0] * run[0] + run[1] * run[1]) as f32).sqrt() / pixel;
        // Short edges fade, or fine detail would turn into a black blot.
        let (width, opacity) = match weight {
            Weight::Profile => {
                (1.0 + (length / 40.0).clamp(0.15, 0.4), (0.5 + length / 8.0).min(0.92))
            }
            Weight::Crease => (0.9, (0.15 + length / 10.0).min(0.75)),
            Weight::Seam => (0.8, (length / 30.0).min(0.4)),
        };
        let allowance = 1.0 + lens.nearness_per_sample(start[2]) as f32 * 0.75 + 4e-6;
        Self { start, run, half_width: width * pixel / 2.0, opacity, allowance }
    }

    /// How far from the centre line it leaves any ink, in samples.
    pub fn reach(&self) -> f64 {
        f64::from(self.half_width) + 0.5
    }

    pub fn rows(&self) -> Range<usize> {
        self.extent(1, 0.0, 1.0)
    }

    /// Calls `mark` for each sample that it inks within `rows` and below `width`.
    #[inline]
    pub fn trace(&self, rows: &Range<usize>, width: usize, mut mark: impl FnMut(Touch)) {
        let (own, reach) = (self.rows(), self.reach());
        let [run_x, run_y, run_nearness] = self.run;
        let per_length = (run_x * run_x + run_y * run_y).max(1e-12).recip();
        let per_row = (if run_y.abs() < 1e-9 { 1e-9 } else { run_y }).recip();
        for y in own.start.max(rows.start)..own.end.min(rows.end) {
            let down = y as f64 + 0.5 - self.start[1];
            let [enters, leaves] =
                [-reach, reach].map(|side| ((down + side) * per_row).clamp(0.0, 1.0));
            let columns = self.extent(0, enters, leaves);
            for x in columns.start..columns.end.min(width) {
                let across = x as f64 + 0.5 - self.start[0];
                let along = ((across * run_x + down * run_y) * per_length).clamp(0.0, 1.0);
                let (off_x, off_y) = (across - run_x * along, down - run_y * along);
                let distance_squared = off_x * off_x + off_y * off_y;
                if distance_squared < reach * reach {
                    let cover = (reach as f32 - (distance_squared as f32).sqrt()).min(1.0);
                    mark(Touch {
                        x,
                        y,
                        ink: (cover * self.opacity * 255.0) as u8,
                        center: [self.start[0] + run_x * along, self.start[1] + run_y * along],
                        nearness: (self.start[2] + run_nearness * along)
                            * f64::from(self.allowance),
                    });
                }
            }
        }
    }

    /// The samples, along one axis, that the part between two shares of its length can reach.
    #[inline]
    fn extent(&self, axis: usize, from: f64, to: f64) -> Range<usize> {
        let (one, other) =
            (self.start[axis] + self.run[axis] * from, self.start[axis] + self.run[axis] * to);
        first_sample(one.min(other) - self.reach())..first_sample(one.max(other) + self.reach())
    }
}
