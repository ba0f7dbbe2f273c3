//! What a pattern can ask about a PNG.

use std::collections::HashSet;

use base64::Engine;
use serde_json::{Value, json};
use sketchrig_picture::{ImageError, ImageFile};

const PIXELS_MAX: u64 = 1 << 26;
/// A channel this far from the background's is not the background.
const CONTRAST_MIN: u8 = 12;

type Pixel = [u8; 4];

/// The facts about a picture in Base64, or what was expected in its place.
pub fn describe(base64: &Value) -> Result<Value, String> {
    let bytes = base64
        .as_str()
        .and_then(|text| base64::engine::general_purpose::STANDARD.decode(text).ok())
        .ok_or("Base64 without line breaks")?;
    let (width, pixels) = decode(&bytes, PIXELS_MAX)?;
    let height = pixels.len() / width;
    let [red, green, blue, _] = pixels[height / 2 * width + width / 2];
    Ok(json!({
        "width": width,
        "height": height,
        "opaque": pixels.iter().all(|pixel| pixel[3] == u8::MAX),
        "colours": pixels.iter().collect::<HashSet<_>>().len(),
        "centre": {"red": red, "green": green, "blue": blue},
        "subject": subject(width, &pixels),
    }))
}

fn decode(bytes: &[u8], pixels_max: u64) -> Result<(usize, Vec<Pixel>), String> {
    match ImageFile::png(bytes, pixels_max).and_then(ImageFile::into_picture) {
        Ok(picture) => Ok((picture.width as usize, picture.pixels)),
        Err(ImageError::TooLarge(max)) => Err(format!("a PNG of at most {max} pixels")),
        Err(_) => Err("a PNG".to_owned()),
    }
}

/// What stands out from the background, which is read from each row's first pixel because a sky
/// may shade from top to bottom.
fn subject(width: usize, pixels: &[Pixel]) -> Value {
    let (mut left, mut right, mut top, mut bottom, mut count) = (width, 0, usize::MAX, 0, 0_usize);
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        let stands_out =
            |pixel: &Pixel| (0..4).any(|c| pixel[c].abs_diff(row[0][c]) > CONTRAST_MIN);
        for (x, _) in row.iter().enumerate().filter(|(_, pixel)| stands_out(pixel)) {
            (left, right) = (left.min(x), right.max(x + 1));
            (top, bottom) = (top.min(y), y + 1);
            count += 1;
        }
    }
    if count == 0 {
        return Value::Null;
    }
    let (across, down) = ((right - left) as f64, (bottom - top) as f64);
    json!({"aspect": across / down, "filled": count as f64 / (across * down)})
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 10 by 8 pixels.
    fn red_bar_on_white() -> Vec<u8> {
        let in_bar =
            |index: &usize| (2..8).contains(&(index % 10)) && (3..5).contains(&(index / 10));
        let pixels = (0..80).map(|index| if in_bar(&index) { [255, 0, 0, 255] } else { [255; 4] });
        sketchrig_picture::Picture { width: 10, height: 8, pixels: pixels.collect() }.png()
    }

    #[test]
    fn a_picture_may_reach_its_limit() {
        assert!(decode(&red_bar_on_white(), 80).is_ok());
        assert!(decode(&red_bar_on_white(), 79).unwrap_err().contains("at most 79 pixels"));
    }

    #[test]
    fn measures_a_red_bar_on_white() {
        let text = base64::engine::general_purpose::STANDARD.encode(red_bar_on_white());
        let facts = describe(&json!(text));

        let expected = json!({
            "width": 10, "height": 8, "opaque": true, "colours": 2,
            "centre": {"red": 255, "green": 0, "blue": 0},
            "subject": {"aspect": 3.0, "filled": 1.0},
        });
        assert_eq!(facts, Ok(expected));
    }

    #[test]
    fn other_bytes_are_not_a_picture() {
        assert_eq!(describe(&json!("AAAA")), Err("a PNG".into()));
    }
}
