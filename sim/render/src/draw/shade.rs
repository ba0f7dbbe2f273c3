//! The colour of a face, and of the background.

use sketchrig_types::ViewStyle;

use super::ambience::{Ambience, Exposure};
use super::lens::Lens;
use super::project::Facet;
use super::raster::Flat;
use super::{Triple, add_scaled, dot, narrow};
use crate::Settings;

/// Red, green and blue from 0 to 255, already multiplied by the opacity that follows, from 0 to 1.
pub(super) type Color = [f32; 4];

pub(super) const INK: Triple = [36.0, 39.0, 46.0];
const BACKDROP_TOP: Triple = [230.0, 233.0, 236.0];
const BACKDROP_BOTTOM: Triple = [244.0, 247.0, 250.0];
/// A cool sky and a warm sun, which add up to white on a level face.
const SKY: Triple = [0.975, 0.995, 1.03];
const SUN: Triple = [1.08, 1.01, 0.89];

pub(super) struct Shader<'a> {
    lens: &'a Lens,
    style: ViewStyle,
    transparent: bool,
    ambience: Option<&'a Ambience<'a>>,
    up: Triple,
    sun: Triple,
}

impl<'a> Shader<'a> {
    pub fn new(lens: &'a Lens, settings: &Settings, ambience: Option<&'a Ambience>) -> Self {
        let (up, sun) = (narrow(lens.up()), narrow(lens.sun()));
        Self { lens, style: settings.style, transparent: settings.transparent, ambience, up, sun }
    }

    #[inline]
    pub fn facet(&self, facet: &Facet, at: Flat) -> Color {
        if self.style == ViewStyle::HiddenLine {
            return [255.0, 255.0, 255.0, 1.0];
        }
        let normal = facet.normal_at(at);
        let exposure = match self.ambience {
            Some(ambience) if facet.is_opaque() => ambience.at(
                [at[0] as f32, at[1] as f32],
                self.lens.depth(facet.nearness.at(at) as f32),
                normal,
            ),
            _ => Exposure::FULL,
        };
        let (level, facing) = (dot(normal, self.up), normal[2].abs());
        let sky = (0.715 + 0.03 * level + 0.115 * facing) * exposure.sky;
        let sun = 0.205 * dot(normal, self.sun).max(0.0) * exposure.sun;
        let light = add_scaled(add_scaled([0.0; 3], SKY, sky), SUN, sun);
        // A little sheen, by which even black shows its form.
        let sheen = 40.0 * (sky + sun - 0.6).max(0.0);
        let opacity = f32::from(facet.rgba[3]) / 255.0;
        let channel = |index: usize| {
            let own = f32::from(facet.rgba[index]);
            (own * light[index] + sheen * (1.0 - own / 255.0)) * opacity
        };
        [channel(0), channel(1), channel(2), opacity]
    }

    #[inline]
    pub fn background(&self, at: Flat) -> Color {
        if self.transparent {
            return [0.0; 4];
        }
        if matches!(self.style, ViewStyle::HiddenLine | ViewStyle::Wireframe) {
            return [255.0, 255.0, 255.0, 1.0];
        }
        let at = [at[0] as f32, at[1] as f32];
        let down = at[1] / self.lens.viewport.size[1] as f32;
        let plain = add_scaled(BACKDROP_TOP, add_scaled(BACKDROP_BOTTOM, BACKDROP_TOP, -1.0), down);
        let exposure = self.ambience.map_or(Exposure::FULL, |ambience| ambience.on_ground(at));
        let lost = add_scaled(
            add_scaled([0.0; 3], SKY, 0.7 * (1.0 - exposure.sky)),
            SUN,
            0.12 * (1.0 - exposure.sun),
        );
        [plain[0] * (1.0 - lost[0]), plain[1] * (1.0 - lost[1]), plain[2] * (1.0 - lost[2]), 1.0]
    }
}

#[inline]
pub(super) fn over(top: Color, under: Color) -> Color {
    let rest = 1.0 - top[3];
    [
        top[0] + under[0] * rest,
        top[1] + under[1] * rest,
        top[2] + under[2] * rest,
        top[3] + under[3] * rest,
    ]
}
