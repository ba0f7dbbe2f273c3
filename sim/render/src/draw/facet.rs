//! A triangle on the picture.

use super::raster::{Flat, Gradient};
use super::texture::Mapping;
use super::triple::{Triple, add_scaled, dot};

pub(super) struct Facet<'a> {
    pub points: [Flat; 3],
    pub nearness: Gradient,
    pub rgba: [u8; 4],
    /// In view space, on the side that is seen: at the first point, then per step in x and in y.
    pub normal: [Triple; 3],
    pub texture: Option<Box<Mapping<'a>>>,
    /// Whether its texture has pixels that are less than opaque.
    pub is_cut_out: bool,
    pub receives_shadows: bool,
}

impl Facet<'_> {
    /// From this opacity on, a texel hides what is behind it.
    const SOLID: f32 = 0.95;

    /// Whether it hides what is behind it, everywhere.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        !self.is_glass() && !self.is_cut_out
    }

    /// Whether it does so nowhere.
    #[inline]
    pub fn is_glass(&self) -> bool {
        self.rgba[3] < u8::MAX
    }

    /// Whether its texture does so at a sample.
    #[inline]
    pub fn is_solid_at(&self, at: Flat) -> bool {
        self.texel_opacity(at) >= Self::SOLID
    }

    #[inline]
    pub fn texel_opacity(&self, at: Flat) -> f32 {
        self.texture.as_ref().map_or(1.0, |texture| texture.opacity(at))
    }

    #[inline]
    pub fn normal_at(&self, [x, y]: Flat) -> Triple {
        let [start, per_x, per_y] = self.normal;
        let along = add_scaled(start, per_x, (x - self.points[0][0]) as f32);
        let normal = add_scaled(along, per_y, (y - self.points[0][1]) as f32);
        add_scaled([0.0; 3], normal, dot(normal, normal).sqrt().max(f32::MIN_POSITIVE).recip())
    }
}
