use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use sketchrig_picture::{ImageFile, ImageFormat, Picture};

use crate::colorize::Recoloring;

/// The colour of a face's front if nothing paints it.
pub const UNPAINTED: [u8; 4] = [246, 244, 239, 255];

/// An index into the visible model's materials, or `None` for unpainted.
pub type Paint = Option<u32>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Material {
    pub name: String,
    /// A texture takes the place of the colour, and keeps the opacity.
    pub rgba: [u8; 4],
    pub texture: Option<Arc<Texture>>,
}

/// An image as a material shows it. Nothing is decoded until it is asked for.
#[derive(Debug)]
pub struct Texture {
    /// The width and height of one tile, in the millimetres that a UV map gives.
    pub tile_size: [f64; 2],
    image: Arc<ImageFile>,
    recoloring: Option<Recoloring>,
    recolored_picture: OnceLock<Option<Picture>>,
    recolored_file: OnceLock<Option<ImageFile>>,
    has_alpha: OnceLock<bool>,
}

impl Material {
    /// A texture without pixels, or without a size, leaves the plain colour.
    pub(crate) fn of(material: &sketchrig_model::Material, with_texture: bool) -> Self {
        let texture = material.texture.as_ref().filter(|_| with_texture).and_then(|texture| {
            let tile_size = [texture.width, texture.height];
            let image =
                texture.image.as_ref().filter(|_| tile_size.iter().all(|it| it.is_normal()));
            let image = image.filter(|it| it.format().is_portable() || it.picture().is_some())?;
            Some(Arc::new(Texture {
                image: image.clone(),
                tile_size,
                recoloring: Recoloring::of(material),
                recolored_picture: OnceLock::new(),
                recolored_file: OnceLock::new(),
                has_alpha: OnceLock::new(),
            }))
        });
        Self { name: material.name.clone(), rgba: material.rgba(), texture }
    }
}

/// A square picture of a material: one tile of its texture, or else its colour.
pub fn swatch(material: &sketchrig_model::Material, side: u32) -> Picture {
    let Material { rgba, texture, .. } = Material::of(material, true);
    let tile = texture.as_ref().and_then(|it| it.picture()).map(|it| it.reduced(side));
    let pixel = |x: u32, y: u32| {
        let Some(tile) = &tile else { return rgba };
        let place =
            |at: u32, whole: u32| (u64::from(at) * u64::from(whole) / u64::from(side)) as u32;
        let [red, green, blue, alpha] = tile.pixel(place(x, tile.width), place(y, tile.height));
        [red, green, blue, (f64::from(alpha) * material.alpha).round() as u8]
    };
    let pixels = (0..side).flat_map(|y| (0..side).map(move |x| pixel(x, y))).collect();
    Picture { width: side, height: side, pixels }
}

impl Hash for Material {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.rgba).hash(state);
    }
}

impl Texture {
    /// In the material's colour. `None` if the image is damaged.
    pub fn picture(&self) -> Option<&Picture> {
        let Some(recoloring) = &self.recoloring else { return self.image.picture() };
        let recolor = || self.image.picture().map(|picture| recoloring.apply(picture));
        self.recolored_picture.get_or_init(recolor).as_ref()
    }

    /// A PNG or a JPEG: the stored file, unless that is neither or the material is colorized.
    pub fn file(&self) -> &ImageFile {
        let is_new = self.recoloring.is_some() || !self.image.format().is_portable();
        let encode = || is_new.then(|| self.picture()).flatten().cloned().map(ImageFile::from);
        self.recolored_file.get_or_init(encode).as_ref().unwrap_or(&self.image)
    }

    /// Whether any pixel is less than opaque. A JPEG is not decoded to find out.
    pub fn has_alpha(&self) -> bool {
        *self.has_alpha.get_or_init(|| {
            self.image.format() != ImageFormat::Jpeg
                && self.image.picture().is_some_and(|picture| !picture.is_opaque())
        })
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        (self.tile_size, self.recoloring) == (other.tile_size, other.recoloring)
            && self.image == other.image
    }
}

impl Eq for Texture {}
