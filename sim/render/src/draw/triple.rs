//! Arithmetic that is done for each pixel.

/// Per-pixel vectors are plain arrays: unoptimised, nalgebra would make every test's picture crawl.
pub(super) type Triple = [f32; 3];

#[inline]
pub(super) fn dot(a: Triple, b: Triple) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// `a + b * factor`.
#[inline]
pub(super) fn add_scaled(a: Triple, b: Triple, factor: f32) -> Triple {
    [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor]
}

pub(super) fn narrow(vector: sketchrig_geometry::Vector) -> Triple {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

/// Adding 2^23 leaves the nearest integer in the low bits, at a fraction of the cost of `as`.
#[inline]
pub(super) fn byte(value: f32) -> u8 {
    (value.clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8
}

/// Red, green and blue from 0 to 255, already multiplied by the opacity that follows, from 0 to 1.
pub(super) type Color = [f32; 4];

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
