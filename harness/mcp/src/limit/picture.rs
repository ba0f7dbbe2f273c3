//! Pictures that every client passes on.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use sketchrig_picture::{ImageError, ImageFile, Picture};

use crate::Failure;

/// Claude's API refuses a longer side once a conversation has many pictures.
const SIDE_PIXELS_MAX: u32 = 2000;
/// Claude Desktop refuses a result over 1 MB, and the text beside the picture counts too.
const BASE64_BYTES_MAX: usize = 900_000;

/// The PNG as it is, or reduced to the limits, which `report` then says.
pub fn fit_picture(png_base64: String, report: &mut Value) -> Result<String, Failure> {
    let png = BASE64_STANDARD.decode(&png_base64).map_err(unreadable)?;
    let file = ImageFile::new(png).map_err(unreadable)?;
    let [width, height] = file.size();
    if width.max(height) <= SIDE_PIXELS_MAX && png_base64.len() <= BASE64_BYTES_MAX {
        return Ok(png_base64);
    }
    let whole = file.picture().ok_or_else(|| unreadable(ImageError::Unreadable))?;
    let mut side = width.max(height).min(SIDE_PIXELS_MAX);
    loop {
        let picture = whole.reduced(side);
        let encoded = encode(&picture);
        if encoded.len() <= BASE64_BYTES_MAX {
            if picture.width < width || picture.height < height {
                report["width"] = picture.width.into();
                report["height"] = picture.height.into();
                report["reduced_from"] = json!({"width": width, "height": height});
            }
            return Ok(encoded);
        }
        // The size follows the area, near enough.
        let share = (BASE64_BYTES_MAX as f64 / encoded.len() as f64).sqrt();
        side = (f64::from(side) * share * 0.95) as u32;
    }
}

fn encode(picture: &Picture) -> String {
    BASE64_STANDARD.encode(picture.small_png())
}

fn unreadable(error: impl std::fmt::Display) -> Failure {
    Failure::new("bad_picture", format_args!("the picture cannot be read as a PNG: {error}"))
        .or_next("Call get_viewport_screenshot or capture_preview for a new, smaller one.")
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    /// Noise packs no better than a photographic texture.
    #[test]
    fn a_picture_of_too_many_bytes_is_reduced_until_it_fits() {
        let noise = (0_u32..).flat_map(|at| Sha256::digest(at.to_le_bytes()));
        let noise: Vec<u8> = noise.take(800 * 400 * 3).collect();
        let pixels = noise.chunks(3).map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect();
        let (png, mut report) = (encode(&Picture { width: 800, height: 400, pixels }), json!({}));
        assert!(png.len() > 1_000_000);
        assert!((600_000..=900_000).contains(&fit_picture(png, &mut report).unwrap().len()));
        assert_eq!(report["reduced_from"], json!({"width": 800, "height": 400}));
        let [width, height] = ["width", "height"].map(|side| report[side].as_u64().unwrap());
        assert!(width.abs_diff(2 * height) <= 1);
    }
}
