//! How much sky and sun reach each place in the picture: contact shade and cast shadows.
//!
//! Both are soft, so they are sampled on a coarse grid, blurred within each surface, and read back
//! from the cells that lie on the surface being shaded.

use sketchrig_geometry::Vector;
use sketchrig_types::Bounds;

use super::lens::{Lens, SAMPLES_ACROSS};
use super::project::Facet;
use super::raster::{Nearest, rows_of};
use super::shadow::ShadowMap;
use super::{Triple, add_scaled, bin, dot, in_parallel, narrow};
use crate::Scene;

const GRID_SIDE_MAX: usize = 1024;
const ROWS_PER_JOB: usize = 16;
/// Cells in a square of this side each probe in directions of their own; the blur spans as much.
const PATTERN_SIDE: usize = 4;
const PATTERN_CELLS: usize = PATTERN_SIDE * PATTERN_SIDE;
/// How far around a cell its sky is probed, as a share of the picture's shorter side.
const SKY_RADIUS_SHARE: f32 = 0.06;
const SKY_PROBES: usize = 8;
const SUN_PROBES: usize = 3;

/// Each from 0, cut off, to 1, unobstructed.
#[derive(Clone, Copy)]
pub(super) struct Exposure {
    pub sky: f32,
    pub sun: f32,
}

impl Exposure {
    pub const FULL: Self = Self { sky: 1.0, sun: 1.0 };
}

/// The surface that a cell shows, in view space.
#[derive(Clone, Copy)]
struct Spot {
    position: Triple,
    normal: Triple,
}

impl Spot {
    /// Too far away to shade anything.
    const NONE: Self = Self { position: [0.0, 0.0, 1e15], normal: [0.0; 3] };
}

/// A level plane under the scene, which shows nothing but shadows.
struct Ground {
    up: Triple,
    /// Where `up · p` equals this.
    level: f32,
}

pub(super) struct Ambience<'a> {
    lens: &'a Lens,
    ground: Option<Ground>,
    /// Samples along the side of a cell.
    pitch: f32,
    width: usize,
    height: usize,
    spots: Vec<Spot>,
    exposures: Vec<Exposure>,
}

impl<'a> Ambience<'a> {
    pub fn new(
        scene: &Scene,
        facets: &[Facet],
        lens: &'a Lens,
        bounds: &Bounds,
        has_ground: bool,
    ) -> Self {
        let size = lens.viewport.size;
        let pitch = size[0].max(size[1]).div_ceil(GRID_SIDE_MAX).max(2 * SAMPLES_ACROSS);
        let [width, height] = size.map(|side| side.div_ceil(pitch));
        let level = lens.up().dot(&lens.viewport.seen(Vector::from(bounds.min)));
        let is_from_above =
            if lens.viewport.perspective { level < 0.0 } else { lens.up().z < -0.01 };
        let ground = (has_ground && is_from_above)
            .then(|| Ground { up: narrow(lens.up()), level: level as f32 });
        let (spots, exposures) = (Vec::new(), Vec::new());
        let mut grid = Self { lens, ground, pitch: pitch as f32, width, height, spots, exposures };

        grid.spots = grid.find_spots(facets);
        let receivers = grid
            .spots
            .iter()
            .filter(|spot| spot.normal != Spot::NONE.normal)
            .map(|spot| spot.position);
        let shadows = ShadowMap::new(scene, lens, bounds, receivers, 2 * width.max(height));
        let radius = SKY_RADIUS_SHARE * width.min(height) as f32;
        let in_cells = |probe: [f32; 2]| probe.map(|part| (part * radius).round() as isize);
        let sky_probes = pattern::<SKY_PROBES>(|share| share).map(|probes| probes.map(in_cells));
        let sun_probes = pattern::<SUN_PROBES>(f32::sqrt);
        grid.exposures = grid.each_cell(|x, y, spot| {
            let phase = y % PATTERN_SIDE * PATTERN_SIDE + x % PATTERN_SIDE;
            let sunlight =
                |map: &ShadowMap| map.sunlight(spot.position, spot.normal, &sun_probes[phase]);
            Exposure {
                sky: grid.openness([x, y], spot, radius, &sky_probes[phase]),
                sun: shadows.as_ref().map_or(1.0, sunlight),
            }
        });
        grid.exposures =
            grid.each_cell(|x, y, spot| grid.blurred(spot, x, grid.width, |x| y * grid.width + x));
        grid.exposures =
            grid.each_cell(|x, y, spot| grid.blurred(spot, y, grid.height, |y| y * grid.width + x));
        grid
    }

    /// At a sample of the picture that shows a surface with this depth and normal.
    #[inline]
    pub fn at(&self, at: [f32; 2], depth: f32, normal: Triple) -> Exposure {
        self.interpolated(at, || Some(Spot { position: self.lens.unproject(at, depth), normal }))
    }

    /// At a sample of the picture that shows the background.
    #[inline]
    pub fn on_ground(&self, at: [f32; 2]) -> Exposure {
        self.interpolated(at, || self.ground_spot(at))
    }

    #[inline]
    fn interpolated(&self, at: [f32; 2], spot: impl FnOnce() -> Option<Spot>) -> Exposure {
        let split = |at: f32, cells: usize| {
            let at = (at / self.pitch - 0.5).max(0.0);
            let before = (at as u32 as usize).min(cells - 1);
            (before, (before + 1).min(cells - 1), at - before as u32 as f32)
        };
        let (left, right, across) = split(at[0], self.width);
        let (top, bottom, down) = split(at[1], self.height);
        let cells = [
            (top * self.width + left, (1.0 - across) * (1.0 - down)),
            (top * self.width + right, across * (1.0 - down)),
            (bottom * self.width + left, (1.0 - across) * down),
            (bottom * self.width + right, across * down),
        ];
        self.if_even(&cells)
            .or_else(|| Some(self.average(&spot()?, cells)))
            .unwrap_or(Exposure::FULL)
    }

    fn find_spots(&self, facets: &[Facet]) -> Vec<Spot> {
        let pitch = f64::from(self.pitch);
        let in_cells = |facet: &Facet| facet.points.map(|[x, y]| [x / pitch, y / pitch]);
        let rows = facets
            .iter()
            .map(|facet| if facet.is_opaque() { rows_of(&in_cells(facet)) } else { 0..0 });
        let bins = bin(rows, ROWS_PER_JOB, self.height.div_ceil(ROWS_PER_JOB));
        let mut spots = vec![Spot::NONE; self.width * self.height];
        let jobs = spots.chunks_mut(self.width * ROWS_PER_JOB).enumerate();
        in_parallel(jobs, Nearest::default, |nearest, (job, spots)| {
            let top = job * ROWS_PER_JOB;
            nearest.clear(self.width, top..top + spots.len() / self.width);
            for &index in &bins[job] {
                let facet = &facets[index as usize];
                nearest.draw(index, &in_cells(facet), &facet.nearness.coarser(pitch));
            }
            let places = nearest.rows.clone().flat_map(|y| (0..self.width).map(move |x| [x, y]));
            for (cell, (spot, place)) in spots.iter_mut().zip(places).enumerate() {
                let at = place.map(|index| (index as u32 as f32 + 0.5) * self.pitch);
                *spot = match facets.get(nearest.facets[cell] as usize) {
                    None => self.ground_spot(at).unwrap_or(Spot::NONE),
                    Some(facet) => Spot {
                        position: self.lens.unproject(at, self.lens.depth(nearest.nearness[cell])),
                        normal: facet.normal_at(at.map(f64::from)),
                    },
                };
            }
        });
        spots
    }

    #[inline]
    fn ground_spot(&self, at: [f32; 2]) -> Option<Spot> {
        let Ground { up, level } = *self.ground.as_ref()?;
        let start = self.lens.unproject(at, 0.0);
        let ray = add_scaled(self.lens.unproject(at, 1.0), start, -1.0);
        let descent = dot(up, ray);
        (descent < -1e-3).then(|| Spot {
            position: add_scaled(start, ray, (level - dot(up, start)) / descent),
            normal: up,
        })
    }

    fn each_cell(
        &self,
        exposure: impl Fn(usize, usize, &Spot) -> Exposure + Sync,
    ) -> Vec<Exposure> {
        let mut exposures = vec![Exposure::FULL; self.spots.len()];
        let jobs = exposures.chunks_mut(self.width * ROWS_PER_JOB).enumerate();
        in_parallel(
            jobs,
            || (),
            |(), (job, rows)| {
                for (y, row) in (job * ROWS_PER_JOB..).zip(rows.chunks_mut(self.width)) {
                    for (x, (out, spot)) in
                        row.iter_mut().zip(&self.spots[y * self.width..]).enumerate()
                    {
                        if spot.normal != Spot::NONE.normal {
                            *out = exposure(x, y, spot);
                        }
                    }
                }
            },
        );
        exposures
    }

    /// Falls as the surfaces nearby rise above this one's plane.
    #[inline]
    fn openness(
        &self,
        [x, y]: [usize; 2],
        spot: &Spot,
        radius: f32,
        probes: &[[isize; 2]; SKY_PROBES],
    ) -> f32 {
        /// The squared sine of a slope that is only a curved surface's facets.
        const STEEPNESS_MIN: f32 = 0.02;
        const STRENGTH: f32 = 0.85;
        let reach = 1.8 * radius * self.pitch * self.lens.sample_size(spot.position[2]);
        let falloff = (reach * reach).recip();
        let mut blocked = 0.0;
        for &[right, down] in probes {
            let column = x.saturating_add_signed(right).min(self.width - 1);
            let row = y.saturating_add_signed(down).min(self.height - 1);
            let gap =
                add_scaled(self.spots[row * self.width + column].position, spot.position, -1.0);
            let (rise, distance_squared) = (dot(gap, spot.normal), dot(gap, gap));
            let steepness = rise * rise.abs() / distance_squared - STEEPNESS_MIN;
            blocked += positive(steepness) * positive(1.0 - distance_squared * falloff);
        }
        1.0 - STRENGTH * blocked / SKY_PROBES as f32
    }

    /// Along one axis, where `cell` gives the index of the cell at a place on that axis.
    #[inline]
    fn blurred(
        &self,
        spot: &Spot,
        place: usize,
        places: usize,
        cell: impl Fn(usize) -> usize,
    ) -> Exposure {
        let tap = |step: isize, weight: f32| {
            (cell(place.saturating_add_signed(step).min(places - 1)), weight)
        };
        let cells = [tap(-2, 0.5), tap(-1, 1.0), tap(0, 1.0), tap(1, 1.0), tap(2, 0.5)];
        self.if_even(&cells).unwrap_or_else(|| self.average(spot, cells))
    }

    /// The first cell's exposure, if the others differ from it too little to see.
    #[inline]
    fn if_even(&self, cells: &[(usize, f32)]) -> Option<Exposure> {
        let first = self.exposures[cells[0].0];
        let is_alike = |&(cell, _): &(usize, f32)| {
            let other = self.exposures[cell];
            (other.sky - first.sky).abs() + (other.sun - first.sun).abs() < 0.004
        };
        cells[1..].iter().all(is_alike).then_some(first)
    }

    /// Of weighted cells, all but ignoring those that are not on the same surface as `spot`.
    #[inline]
    fn average<const N: usize>(&self, spot: &Spot, cells: [(usize, f32); N]) -> Exposure {
        let thickness = self.pitch * self.lens.sample_size(spot.position[2]);
        let (mut sky, mut sun, mut total) = (0.0, 0.0, 0.0);
        for (cell, weight) in cells {
            let other = &self.spots[cell];
            let off_plane = dot(add_scaled(other.position, spot.position, -1.0), spot.normal).abs();
            // Which cells are alike is too erratic to branch on.
            let is_alike = (off_plane < thickness) & (dot(other.normal, spot.normal) > 0.8);
            let weight = (weight + 1e-2) * [1e-4, 1.0][usize::from(is_alike)];
            sky += self.exposures[cell].sky * weight;
            sun += self.exposures[cell].sun * weight;
            total += weight;
        }
        Exposure { sky: sky / total, sun: sun / total }
    }
}

/// Points of the unit disc on a golden spiral, dealt out among the cells of the pattern. `radius`
/// maps an even share of the way along the spiral to a distance from the centre.
fn pattern<const PROBES: usize>(radius: fn(f32) -> f32) -> [[[f32; 2]; PROBES]; PATTERN_CELLS] {
    /// Bayer's order, which keeps neighbouring cells unlike.
    const ORDER: [usize; PATTERN_CELLS] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    /// The cosine and sine of the golden angle, written out so that every platform agrees.
    const TURN: [f32; 2] = [-0.737_368_9, 0.675_490_3];
    let turned = |&[x, y]: &[f32; 2]| Some([x * TURN[0] - y * TURN[1], x * TURN[1] + y * TURN[0]]);
    let directions: Vec<_> =
        std::iter::successors(Some([1.0, 0.0]), turned).take(PATTERN_CELLS * PROBES).collect();
    let probe = |cell: usize, probe: usize| {
        let distance =
            radius(((probe * PATTERN_CELLS + cell) as f32 + 0.5) / (PATTERN_CELLS * PROBES) as f32);
        directions[cell * PROBES + probe].map(|part| part * distance)
    };
    ORDER.map(|cell| std::array::from_fn(|index| probe(cell, index)))
}

/// Zero for a negative value, and for no number at all.
#[inline]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}
