//! A software renderer of the model. The same input gives the same bytes.
//!
//! ```
//! # use sketchrig_types::{Bounds, Camera, ViewPreset};
//! # use sketchrig_render::{Scene, Settings, preset_camera, render};
//! let mut scene = Scene::default();
//! let cube = sketchrig_geometry::cuboid(Bounds { min: [0.0; 3], max: [100.0; 3] });
//! scene.add_mesh("cube", &cube, |_| Some([184, 134, 72, 255]));
//! let camera = preset_camera(ViewPreset::Iso, scene.bounds(), &Camera::default());
//! let png = render(&scene, &Settings::new(camera, 64, 48))?.png();
//! # Ok::<(), sketchrig_render::RenderError>(())
//! ```

mod camera;
mod draw;
pub mod scene;

pub use camera::{Viewport, preset_camera, zoom_extents};
pub use scene::Scene;
pub use sketchrig_picture::Picture;
use sketchrig_types::IMAGE_SIDE_MAX;
use sketchrig_types::{Camera, ViewStyle};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    pub camera: Camera,
    pub width: u32,
    pub height: u32,
    pub style: ViewStyle,
    /// Leaves the background clear, with no shadow on it.
    pub transparent: bool,
    /// Hides what is above this height, and fills the cut through each solid.
    pub section_z: Option<f64>,
}

impl Settings {
    /// The default style, opaque and uncut.
    pub fn new(camera: Camera, width: u32, height: u32) -> Self {
        Self {
            camera,
            width,
            height,
            style: ViewStyle::Default,
            transparent: false,
            section_z: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    #[error(
        "a picture of {0} by {1} pixels cannot be made; each side must be 1 to {IMAGE_SIDE_MAX}"
    )]
    Size(u32, u32),
    #[error("the camera cannot be used: {0}")]
    Camera(&'static str),
    #[error(
        "the model's copies come to {count} faces, edges and groups, and at most {max} can be drawn or exported; delete some, or simplify the components"
    )]
    TooLarge { count: usize, max: usize },
}

pub fn render(scene: &Scene, settings: &Settings) -> Result<Picture, RenderError> {
    let viewport = Viewport::new(&settings.camera, settings.width, settings.height)?;
    let cut = settings.section_z.map(|height| scene.cut_at(height));
    Ok(draw::picture(cut.as_ref().unwrap_or(scene), &viewport, settings))
}
