//! Whether a texture is colorized.

use sketchrig_model::Material;

/// The kind of a material whose texture takes its colour. 0 is plain, and 1 textured.
pub const COLORIZED: u32 = 2;

/// A file says whether a texture is colorized, and the model goes by whether the colours differ.
pub fn with_kind(mut material: Material, kind: u32) -> Material {
    match &mut material.texture {
        Some(it) if kind == COLORIZED => {
            it.average_is_colorized = it.average_color == material.color
        }
        Some(it) => material.color = it.average_color,
        None => {}
    }
    material
}

#[cfg(test)]
mod tests {
    use sketchrig_model::Texture;
    use sketchrig_picture::{ImageFile, Picture};

    use super::*;

    #[test]
    fn the_kind_and_not_the_stored_average_says_what_is_colorized() {
        let image = ImageFile::from(Picture { width: 1, height: 1, pixels: vec![[9; 4]] });
        let stored = |average_color| {
            let texture =
                Texture::new(ImageFile::new(image.bytes()).unwrap().into(), String::new());
            let texture = texture.map(|it| Texture { average_color, ..it });
            Material { texture, ..Material::new("Oak", [70; 3], 1.0) }
        };
        assert!(!with_kind(stored([9; 3]), 1).is_colorized());
        let colorized = with_kind(stored([70; 3]), COLORIZED);
        assert!(colorized.is_colorized());
        assert_eq!(colorized.texture.unwrap().image_average(), [9; 3]);
    }
}
