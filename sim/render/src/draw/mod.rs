//! The passes that make a picture.
//!
//! `project` turns the scene into flat triangles and strokes. `ambience` works out shadows and the
//! dimness of corners at a lower resolution. `band` then draws a few rows at a time, at four
//! samples to the pixel, so that memory follows the picture's width and the rows go to all cores.

mod ambience;
mod band;
mod ink;
mod lens;
mod project;
mod raster;
mod shade;
mod shadow;

use std::num::NonZero;
use std::ops::Range;
use std::sync::Mutex;

use ambience::Ambience;
use band::Band;
use lens::{Lens, SAMPLES_ACROSS};
use project::Projected;
use shade::Shader;
use sketchrig_types::ViewStyle;

use crate::{Picture, Scene, Settings, Viewport};

/// Few enough that a band's samples stay in the processor's cache.
const BAND_ROWS: usize = 16;
const BAND_SAMPLES: usize = BAND_ROWS * SAMPLES_ACROSS;

pub(crate) fn picture(scene: &Scene, viewport: &Viewport, settings: &Settings) -> Picture {
    let bounds = scene.bounds();
    let lens = Lens::new(viewport, bounds);
    let Projected { facets, strokes } = project::scene(scene, &lens, settings.style);
    let [width, height] = viewport.size;
    let bands = height.div_ceil(BAND_ROWS);
    let facet_bins =
        bin(facets.iter().map(|facet| raster::rows_of(&facet.points)), BAND_SAMPLES, bands);
    let stroke_bins = bin(strokes.iter().map(ink::Stroke::rows), BAND_SAMPLES, bands);
    let lit_bounds = bounds.filter(|_| settings.style == ViewStyle::Default);
    let ambience = lit_bounds
        .map(|bounds| Ambience::new(scene, &facets, &lens, &bounds, !settings.transparent));
    let shader = Shader::new(&lens, settings, ambience.as_ref());

    let mut pixels = vec![[0; 4]; width * height];
    let rows = pixels.chunks_mut(width * BAND_ROWS).enumerate();
    in_parallel(rows, Band::default, |band, (index, pixels)| {
        band.start(width, index * BAND_ROWS..index * BAND_ROWS + pixels.len() / width);
        band.draw_facets(&facets, &facet_bins[index], &shader);
        stroke_bins[index].iter().for_each(|&at| band.draw_stroke(&strokes[at as usize], &facets));
        band.resolve(&facets, &shader, pixels);
    });
    Picture { width: settings.width, height: settings.height, pixels }
}

/// For each band, the items that reach into it, given the rows of samples that each covers.
fn bin(rows: impl Iterator<Item = Range<usize>>, band_rows: usize, bands: usize) -> Vec<Vec<u32>> {
    let mut bins = vec![Vec::new(); bands];
    for (index, rows) in (0..).zip(rows).filter(|(_, rows)| !rows.is_empty()) {
        let reached =
            bins.iter_mut().take(rows.end.div_ceil(band_rows)).skip(rows.start / band_rows);
        reached.for_each(|bin| bin.push(index));
    }
    bins
}

/// Shares out jobs that do not depend on each other, so the result does not depend on who ran which.
fn in_parallel<Job, Scratch>(
    jobs: impl Iterator<Item = Job> + Send,
    scratch: impl Fn() -> Scratch + Sync,
    run: impl Fn(&mut Scratch, Job) + Sync,
) {
    const JOBS_PER_THREAD_MIN: usize = 4;
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = cores.min(jobs.size_hint().0 / JOBS_PER_THREAD_MIN);
    let jobs = Mutex::new(jobs);
    let work = || {
        let mut scratch = scratch();
        while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            run(&mut scratch, job);
        }
    };
    std::thread::scope(|scope| {
        // If no thread can be had, this one does all the work.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
}

/// Per-pixel vectors are plain arrays: unoptimised, nalgebra would make every test's picture crawl.
type Triple = [f32; 3];

#[inline]
fn dot(a: Triple, b: Triple) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// `a + b * factor`.
#[inline]
fn add_scaled(a: Triple, b: Triple, factor: f32) -> Triple {
    [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor]
}

fn narrow(vector: sketchrig_geometry::Vector) -> Triple {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

/// Adding 2^23 leaves the nearest integer in the low bits, at a fraction of the cost of `as`.
#[inline]
fn byte(value: f32) -> u8 {
    (value.clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8
}
