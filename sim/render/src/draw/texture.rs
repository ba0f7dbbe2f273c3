//! Reads textures, averaged over what a pixel covers, so that distant ones do not shimmer.

use std::borrow::Cow;
use std::sync::OnceLock;

use sketchrig_picture::Picture;
use sketchrig_types::Point;
use sketchrig_visible::{Texture, VisibleModel};

use super::raster::{Flat, Gradient};
use super::triple::Color;

/// A slanted face is read at up to this many places along the slant, and stays sharp across it.
const TAPS_MAX: usize = 4;

/// One material's texture. It is decoded and reduced when it is first read.
pub(super) struct Sampler<'a> {
    pub texture: &'a Texture,
    /// What a damaged image shows.
    color: [u8; 4],
    levels: OnceLock<Vec<Level<'a>>>,
}

/// The texture at some size, with its colours multiplied by their opacity. Each is half the last.
struct Level<'a> {
    size: [usize; 2],
    texels: Cow<'a, [[u8; 4]]>,
}

/// A texture as it lies on one triangle of a picture.
pub(super) struct Mapping<'a> {
    sampler: &'a Sampler<'a>,
    /// U, V and the weight that divides them, which takes in the perspective.
    uvq: [Gradient; 3],
}

impl<'a> Mapping<'a> {
    /// Each corner is a place on the picture with its U, V and weight. `None` if they are in line,
    /// or are not numbers.
    pub fn new(sampler: &'a Sampler<'a>, corners: [(Flat, Point); 3]) -> Option<Self> {
        let gradient = |part: usize| {
            Gradient::through(corners.map(|([x, y], uvq)| [x, y, uvq[part]]))
                .filter(|it| it.at_origin.is_finite())
        };
        Some(Self { sampler, uvq: [gradient(0)?, gradient(1)?, gradient(2)?] })
    }

    /// The mean over a square whose side is `width` samples. Inlined, it slows untextured pictures.
    #[inline(never)]
    pub fn color(&self, at: Flat, width: f32) -> Color {
        let levels = self.sampler.levels();
        let Footprint { center, slant, long, short } = self.footprint(at, width, levels[0].size);
        let taps = ((long / short.max(1.0) + 0.25) as usize).clamp(1, TAPS_MAX);
        let share = (taps as u32 as f32).recip();
        let (level, blend) = level_for((long * share).max(short));
        let [fine, coarse] = [level, level + 1].map(|it| &levels[it.min(levels.len() - 1)]);
        let mut sum = [0.0; 4];
        for tap in 0..taps {
            let along = (tap as u32 as f32 + 0.5) * share - 0.5;
            let place = [center[0] + slant[0] * along, center[1] + slant[1] * along];
            fine.add(place, share * (1.0 - blend), &mut sum);
            if blend > 0.0 {
                coarse.add(place, share * blend, &mut sum);
            }
        }
        [sum[0], sum[1], sum[2], sum[3] / 255.0]
    }

    /// At one sample, from 0 to 1. It reads one place, since every layer of a cut-out is asked.
    pub fn opacity(&self, at: Flat) -> f32 {
        let levels = self.sampler.levels();
        let Footprint { center, long, .. } = self.footprint(at, 1.0, levels[0].size);
        let mut sum = [0.0; 4];
        levels[level_for(long).0.min(levels.len() - 1)].add(center, 1.0 / 255.0, &mut sum);
        sum[3]
    }

    #[inline(always)]
    fn footprint(&self, at: Flat, width: f32, size: [usize; 2]) -> Footprint {
        let [u, v, q] = &self.uvq;
        let scale = q.at(at).recip();
        let place = [u.at(at) * scale, v.at(at) * scale];
        let side = |u: f64, v: f64, q: f64| {
            let side = [u - place[0] * q, v - place[1] * q].map(|it| (it * scale) as f32 * width);
            let (across, up) = (side[0] * size[0] as u32 as f32, side[1] * size[1] as u32 as f32);
            (side, (across * across + up * up).sqrt())
        };
        let (one, other) = (side(u.per_x, v.per_x, q.per_x), side(u.per_y, v.per_y, q.per_y));
        let ((slant, long), (_, short)) = if one.1 > other.1 { (one, other) } else { (other, one) };
        Footprint { center: place.map(|it| (it - it as i64 as f64) as f32), slant, long, short }
    }
}

/// The parallelogram of a texture that a square of the picture shows.
struct Footprint {
    /// In tiles, as is its longer side.
    center: [f32; 2],
    slant: [f32; 2],
    /// The lengths of its sides, in texels.
    long: f32,
    short: f32,
}

/// The last level whose texels are no wider than this many, and how near the next one is.
#[inline]
fn level_for(texels: f32) -> (usize, f32) {
    // A float's exponent and fraction are its logarithm, nearly, and alike on every platform.
    let bits = texels.max(1.0).to_bits();
    ((bits >> 23) as usize - 127, (bits & 0x7F_FFFF) as f32 / 8_388_608.0)
}

impl<'a> Sampler<'a> {
    /// One for each material that has a texture, at that material's index.
    pub fn for_materials(visible: &'a VisibleModel) -> Vec<Option<Self>> {
        let materials = visible.materials.iter();
        materials
            .map(|material| {
                let [red, green, blue, _] = material.rgba;
                let color = [red, green, blue, u8::MAX];
                Some(Self { texture: material.texture.as_deref()?, color, levels: OnceLock::new() })
            })
            .collect()
    }

    #[inline]
    fn levels(&self) -> &[Level<'a>] {
        self.levels.get_or_init(|| self.reduce())
    }

    fn reduce(&self) -> Vec<Level<'a>> {
        let whole = match self.texture.picture() {
            Some(picture) => Level::of(picture, self.texture.has_alpha()),
            None => Level { size: [1, 1], texels: vec![self.color].into() },
        };
        std::iter::successors(Some(whole), |it| (it.size != [1, 1]).then(|| it.halved())).collect()
    }
}

impl<'a> Level<'a> {
    fn of(picture: &'a Picture, has_alpha: bool) -> Self {
        let multiplied = |&[red, green, blue, alpha]: &[u8; 4]| {
            let scaled = |value: u8| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8;
            [scaled(red), scaled(green), scaled(blue), alpha]
        };
        let texels = match has_alpha {
            true => picture.pixels.iter().map(multiplied).collect(),
            false => Cow::from(&picture.pixels),
        };
        Self { size: [picture.width as usize, picture.height as usize], texels }
    }

    fn halved(&self) -> Self {
        let ([width, height], size) = (self.size, self.size.map(|side| side.div_ceil(2)));
        // Along an odd side, one texel near the middle is in two pairs.
        let pair = |index: usize, whole: usize| {
            let first = 2 * index - usize::from(whole % 2 == 1 && 4 * index > whole);
            [first, (first + 1).min(whole - 1)]
        };
        let mut texels = Vec::with_capacity(size[0] * size[1]);
        for y in 0..size[1] {
            let [upper, lower] = pair(y, height).map(|row| &self.texels[row * width..][..width]);
            texels.extend((0..size[0]).map(|x| {
                let [left, right] = pair(x, width);
                let four = [upper[left], upper[right], lower[left], lower[right]];
                let sum =
                    |channel: usize| four.iter().map(|it| u16::from(it[channel])).sum::<u16>();
                std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8)
            }));
        }
        Self { size, texels: texels.into() }
    }

    /// Adds the colour between the four texels around a place. V runs upward, and rows downward.
    #[inline(always)]
    fn add(&self, [u, v]: [f32; 2], weight: f32, sum: &mut [f32; 4]) {
        let ([left, right], across) = around(u, self.size[0]);
        let ([upper, lower], down) = around(-v, self.size[1]);
        for (row, weight) in [(upper, weight * (1.0 - down)), (lower, weight * down)] {
            for (column, weight) in [(left, weight * (1.0 - across)), (right, weight * across)] {
                let texel = self.texels[row * self.size[0] + column];
                *sum = std::array::from_fn(|at| sum[at] + f32::from(texel[at]) * weight);
            }
        }
    }
}

/// The texels on either side of a place, in tiles, and how far it is from the first to the second.
#[inline]
fn around(place: f32, texels: usize) -> ([usize; 2], f32) {
    let fraction = place - place as i32 as f32;
    let fraction = if fraction < 0.0 { fraction + 1.0 } else { fraction };
    // At the vanishing line of a projective map, the place is no number.
    let fraction = if (0.0..=1.0).contains(&fraction) { fraction } else { 0.0 };
    let at = fraction * texels as u32 as f32 + 0.5;
    let after = (at as u32 as usize).min(texels);
    let pair = if after == 0 || after == texels { [texels - 1, 0] } else { [after - 1, after] };
    (pair, at - after as u32 as f32)
}
