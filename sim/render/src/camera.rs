//! Aiming the camera, and the mapping from the world to the picture.

use nalgebra::Matrix3;
use sketchrig_geometry::Vector;
use sketchrig_types::IMAGE_SIDE_MAX;
use sketchrig_types::{Bounds, Camera, Point, TOLERANCE_MM, ViewPreset};

use crate::error::RenderError;

/// Looks at the centre of `bounds` from 1.5 diagonals away, keeping the projection of `current`. A
/// parallel camera sees 0.6 diagonals. With no bounds it looks at a metre's cube at the origin.
pub fn preset_camera(preset: ViewPreset, bounds: Option<Bounds>, current: &Camera) -> Camera {
    const UPRIGHT: Point = [0.0, 0.0, 1.0];
    const NORTH: Point = [0.0, 1.0, 0.0];
    let (from, up) = match preset {
        ViewPreset::Current => return *current,
        ViewPreset::Front => (-Vector::y(), UPRIGHT),
        ViewPreset::Back => (Vector::y(), UPRIGHT),
        ViewPreset::Left => (-Vector::x(), UPRIGHT),
        ViewPreset::Right => (Vector::x(), UPRIGHT),
        ViewPreset::Top => (Vector::z(), NORTH),
        ViewPreset::Bottom => (-Vector::z(), NORTH),
        ViewPreset::Iso => (Vector::new(1.0, -1.0, 1.0).normalize(), UPRIGHT),
    };
    let bounds = bounds.unwrap_or(Bounds { min: [-500.0; 3], max: [500.0; 3] });
    let (target, diagonal) = (bounds.center(), bounds.diagonal().max(TOLERANCE_MM));
    let eye = (Vector::from(target) + from * 1.5 * diagonal).into();
    let height = if current.perspective { current.height } else { 0.6 * diagonal };
    Camera { eye, target, up, height, ..*current }
}

/// Keeps the camera's direction, and moves it so that `bounds` fill a picture whose width is
/// `aspect` times its height. With no bounds it stays. See also [`frame`].
pub fn zoom_extents(camera: &Camera, bounds: Option<Bounds>, aspect: f64) -> Camera {
    frame(camera, bounds.iter().flat_map(Bounds::corners), aspect)
}

/// As [`zoom_extents`], but fitted to the points themselves rather than to their box.
pub fn frame(camera: &Camera, points: impl Iterator<Item = Point>, aspect: f64) -> Camera {
    /// How much of the picture's width or height the points take.
    const FILL: f64 = 0.88;
    let Ok(axes) = axes(camera) else { return *camera };
    let rise = if camera.perspective { (camera.fov.to_radians() / 2.0).tan() * FILL } else { 0.0 };
    let slopes = [rise * aspect, rise];
    // How far out the right, top, left and bottom sides of the view must be, then its front and back.
    let reaches = points.map(|point| {
        let seen = axes * Vector::from(point);
        let side = |axis: usize, sign: f64| sign * seen[axis] - slopes[axis] * seen.z;
        [side(0, 1.0), side(1, 1.0), side(0, -1.0), side(1, -1.0), -seen.z, seen.z]
    });
    let farthest = reaches.reduce(|a, b| std::array::from_fn(|side| a[side].max(b[side])));
    let Some([right, top, left, bottom, front, back]) = farthest else { return *camera };

    let middle = Vector::new(right - left, top - bottom, back - front) / 2.0;
    let size = Vector::new(right + left, top + bottom, back + front);
    let (mut distance, mut height) = (1.5 * size.norm(), camera.height);
    if camera.perspective {
        let touching = middle.z + (size.x / slopes[0]).max(size.y / slopes[1]) / 2.0;
        distance = touching.max(0.55 * size.z);
    } else {
        height = (size.y.max(size.x / aspect) / FILL).max(TOLERANCE_MM);
    }
    let eye = middle - Vector::z() * distance.max(TOLERANCE_MM);
    Camera { eye: axes.tr_mul(&eye).into(), target: axes.tr_mul(&middle).into(), height, ..*camera }
}

/// Rows that point right, up and ahead.
fn axes(camera: &Camera) -> Result<Matrix3<f64>, RenderError> {
    let unit = |vector: Vector, problem| {
        let unit = vector.try_normalize(1e-9).filter(|unit| unit.norm() > 0.5);
        unit.ok_or(RenderError::Camera(problem))
    };
    let sight = Vector::from(camera.target) - Vector::from(camera.eye);
    let ahead = unit(sight, "its eye and target must be two distinct, finite points")?;
    let right =
        unit(ahead.cross(&Vector::from(camera.up)), "its up must point across the line of sight")?;
    Ok(Matrix3::from_columns(&[right, right.cross(&ahead), ahead]).transpose())
}

/// A camera with a picture's size: it says where a point of the world falls in that picture.
#[derive(Debug, Clone, Copy)]
pub struct Viewport {
    pub(crate) eye: Vector,
    pub(crate) axes: Matrix3<f64>,
    pub(crate) perspective: bool,
    pub(crate) size: [usize; 2],
    /// Pixels per millimetre; in perspective, at a depth of one millimetre.
    pub(crate) scale: f64,
}

impl Viewport {
    pub fn new(camera: &Camera, width: u32, height: u32) -> Result<Self, RenderError> {
        if ![width, height].iter().all(|side| (1..=IMAGE_SIDE_MAX).contains(side)) {
            return Err(RenderError::Size(width, height));
        }
        let seen = match camera.perspective {
            true if camera.fov > 0.0 && camera.fov < 180.0 => {
                2.0 * (camera.fov.to_radians() / 2.0).tan()
            }
            true => return Err(RenderError::Camera("its fov must be between 0 and 180 degrees")),
            false if camera.height > 0.0 && camera.height.is_finite() => camera.height,
            false => return Err(RenderError::Camera("its height must be above 0")),
        };
        Ok(Self {
            eye: camera.eye.into(),
            axes: axes(camera)?,
            perspective: camera.perspective,
            size: [width as usize, height as usize],
            scale: f64::from(height) / seen,
        })
    }

    /// In pixels from the top left corner; `None` behind a perspective camera.
    pub fn locate(&self, point: Point) -> Option<[f64; 2]> {
        let seen = self.seen(point.into());
        (!self.perspective || seen.z > 0.0).then(|| self.on_picture(seen.into()))
    }

    /// A point of the world in view space: right of, above and ahead of the eye.
    pub(crate) fn seen(&self, point: Vector) -> Vector {
        self.axes * (point - self.eye)
    }

    #[inline]
    pub(crate) fn on_picture(&self, [x, y, depth]: Point) -> [f64; 2] {
        let scale = if self.perspective { self.scale / depth } else { self.scale };
        [self.size[0] as f64 / 2.0 + x * scale, self.size[1] as f64 / 2.0 - y * scale]
    }
}
