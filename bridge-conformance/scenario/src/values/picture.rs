//! What a pattern can ask about a PNG.

use std::collections::HashSet;
use std::io::Cursor;

use base64::Engine;
use png::{ColorType, Decoder, Transformations};
use serde_json::{Value, json};

const PIXEL_BYTES_MAX: usize = 256 << 20;
/// A channel this far from the background's is not the background.
const CONTRAST_MIN: u8 = 12;

type Pixel = [u8; 4];

/// The facts about a picture in Base64, or what was expected in its place.
pub fn describe(base64: &Value) -> Result<Value, String> {
    let bytes = base64
        .as_str()
        .and_then(|text| base64::engine::general_purpose::STANDARD.decode(text).ok())
        .ok_or("Base64 without line breaks")?;
    let (width, pixels) = decode(&bytes, PIXEL_BYTES_MAX)?;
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

fn decode(bytes: &[u8], pixel_bytes_max: usize) -> Result<(usize, Vec<Pixel>), String> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().or(Err("a PNG"))?;
    let size = reader.output_buffer_size().filter(|size| *size <= pixel_bytes_max);
    let size = size.ok_or_else(|| format!("a PNG of at most {pixel_bytes_max} bytes unpacked"))?;
    let mut samples = vec![0; size];
    let frame = reader.next_frame(&mut samples).or(Err("a PNG"))?;
    let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let pixels = pixels.map(|s| match frame.color_type {
        ColorType::Rgba => [s[0], s[1], s[2], s[3]],
        ColorType::Rgb => [s[0], s[1], s[2], u8::MAX],
        ColorType::GrayscaleAlpha => [s[0], s[0], s[0], s[1]],
        ColorType::Grayscale | ColorType::Indexed => [s[0], s[0], s[0], u8::MAX],
    });
    Ok((frame.width as usize, pixels.collect()))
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

    /// 10 by 8 pixels of three bytes.
    fn red_bar_on_white() -> Vec<u8> {
        let in_bar =
            |index: &usize| (2..8).contains(&(index % 10)) && (3..5).contains(&(index / 10));
        let samples: Vec<u8> =
            (0..80).flat_map(|index| if in_bar(&index) { [255, 0, 0] } else { [255; 3] }).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 10, 8);
        encoder.set_color(ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&samples).unwrap();
        bytes
    }

    #[test]
    fn a_picture_may_reach_its_limit() {
        assert!(decode(&red_bar_on_white(), 240).is_ok());
        assert!(decode(&red_bar_on_white(), 239).unwrap_err().contains("at most 239 bytes"));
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
