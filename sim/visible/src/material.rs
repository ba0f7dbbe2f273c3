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
            Some(Arc::new(Texture {
                image: texture
                    .image
                    .clone()
                    .filter(|_| tile_size.iter().all(|it| it.is_normal()))?,
                tile_size,
                recoloring: (material.color != texture.average_color).then_some(Recoloring {
                    from: texture.average_color,
                    to: material.color,
                    method: material.colorize,
                }),
                recolored_picture: OnceLock::new(),
                recolored_file: OnceLock::new(),
                has_alpha: OnceLock::new(),
            }))
        });
        Self { name: material.name.clone(), rgba: material.rgba(), texture }
    }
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

    /// The stored file, or a new PNG if the material is colorized.
    pub fn file(&self) -> &ImageFile {
        let encode = || self.recoloring.and_then(|_| self.picture()).cloned().map(ImageFile::from);
        self.recolored_file.get_or_init(encode).as_ref().unwrap_or(&self.image)
    }

    /// Whether any pixel is less than opaque. A JPEG is not decoded to find out.
    pub fn has_alpha(&self) -> bool {
        *self.has_alpha.get_or_init(|| {
            self.image.format() == ImageFormat::Png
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
