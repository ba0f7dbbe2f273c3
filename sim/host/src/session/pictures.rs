//! Commands for the camera, for pictures of the model, and for image files.

use std::io::Cursor;
use std::path::Path;

use sketchrig_files::{read_bytes, write_atomic};
use sketchrig_model::Entity;
use sketchrig_protocol::{Bounds, Camera, ExportFormat, ViewStyle};
use sketchrig_render::{Picture, Settings, render, zoom_extents};

use super::arguments::{Arguments, inches};
use super::{Answer, Call, Raise};
use crate::marshal::Value;

const JPEG_QUALITY: u8 = 92;
const JPEG_SIDE_MAX: u32 = u16::MAX as u32;
/// Decoded. It admits the largest picture that `write_image` makes.
const IMAGE_BYTES_MAX: usize = 1 << 30;

impl Call<'_> {
    pub(super) fn pictures(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "camera" => Ok(state(&self.model.camera)),
            "set_camera" => self.set_camera(),
            "framing" => self.framing(),
            "write_image" => self.write_image(),
            "read_picture" => self.path().and_then(|path| read_picture(&path)),
            "write_picture" => self.write_picture(),
            "average_color" => self.average_color(),
            _ => return None,
        })
    }

    fn set_camera(&mut self) -> Answer {
        let given = &mut self.arguments;
        self.model.camera = Camera {
            eye: given.triple(Arguments::length)?,
            target: given.triple(Arguments::length)?,
            up: given.triple(Arguments::number)?,
            perspective: given.flag(),
            fov: given.number()?,
            height: given.length()?,
        };
        Ok(Value::Nil)
    }

    fn framing(&mut self) -> Answer {
        let ([min, max], aspect) = (self.arguments.exactly()?, self.arguments.number()?);
        Ok(state(&zoom_extents(&self.model.camera, Some(Bounds { min, max }), aspect)))
    }

    fn write_image(&mut self) -> Answer {
        let (path, width, height) =
            (self.path()?, self.arguments.count()?, self.arguments.count()?);
        let style = match self.arguments.integer()? {
            0 => ViewStyle::Wireframe,
            1 => ViewStyle::HiddenLine,
            _ => ViewStyle::Default,
        };
        let (transparent, section_z) = (self.arguments.flag(), self.section_height()?);
        let settings = Settings {
            style,
            transparent,
            section_z,
            ..Settings::new(self.model.camera, width, height)
        };
        let picture = render(&self.scene(false)?, &settings).map_err(Raise::argument)?;
        Ok(write(&picture, &path).is_ok().into())
    }

    /// A section plane's arrows point at what stays, so one that faces down takes away what is above it.
    fn section_height(&mut self) -> Result<Option<f64>, Raise> {
        let Some(section) = self.optional(Entity::as_marker)? else { return Ok(None) };
        let marker = self.model.marker(section);
        match (marker.points.as_slice(), marker.vectors.as_slice()) {
            ([origin], [across, along])
                if across[2].abs() + along[2].abs() < 1e-9
                    && across[0] * along[1] < across[1] * along[0] =>
            {
                Ok(Some(origin[2]))
            }
            _ => Err(Raise::not_simulated(
                "SketchUp draws any section cut, but the Sketchrig host only that of a level plane facing down",
            )),
        }
    }

    fn write_picture(&mut self) -> Answer {
        let (path, width, height) =
            (self.path()?, self.arguments.count()?, self.arguments.count()?);
        let bytes = self.arguments.bytes()?;
        let rows = bytes.as_chunks::<4>().0.chunks(width.max(1) as usize).rev();
        let pixels = rows.flatten().map(|&[blue, green, red, alpha]| [red, green, blue, alpha]);
        write(&Picture { width, height, pixels: pixels.collect() }, &path).map(Value::from)
    }

    /// Of rows of grey, or of blue, green and red with or without alpha.
    fn average_color(&mut self) -> Answer {
        let bytes = self.arguments.bytes()?;
        let mut size = || self.arguments.count().map(|count| count as usize);
        let (width, depth, padding) = (size()?.max(1), size()?.max(1), size()?);
        let pixels = bytes
            .chunks_exact(width * depth + padding)
            .flat_map(|row| row.chunks(depth).take(width));
        let (mut sums, mut count) = ([0_usize; 3], 0);
        for pixel in pixels {
            (0..3).for_each(|channel| {
                sums[channel] += usize::from(pixel[(2 - channel).min(depth - 1)])
            });
            count += 1;
        }
        Ok(sums.map(|sum| sum / count.max(1)).into())
    }
}

fn state(camera: &Camera) -> Value {
    let [eye, target] = [camera.eye, camera.target].map(|point| point.map(inches).into());
    [
        eye,
        target,
        camera.up.into(),
        camera.perspective.into(),
        camera.fov.into(),
        Value::Float(inches(camera.height)),
    ]
    .into()
}

fn write(picture: &Picture, path: &Path) -> Result<(), Raise> {
    let bytes = match sketchrig_export::format_of(path) {
        Some(ExportFormat::Png) => picture.png(),
        Some(ExportFormat::Jpeg) if picture.width.max(picture.height) > JPEG_SIDE_MAX => {
            let message = format!("A JPEG's sides are at most {JPEG_SIDE_MAX} pixels; use PNG");
            return Err(Raise::argument(message));
        }
        Some(ExportFormat::Jpeg) => picture.jpeg(JPEG_QUALITY),
        _ => return Err(other_format()),
    };
    write_atomic(path, bytes).map_err(Raise::argument)
}

fn other_format() -> Raise {
    Raise::not_simulated(
        "SketchUp has more image formats, but the Sketchrig host only PNG and JPEG",
    )
}

/// The width, the height, and rows of blue, green, red and alpha from the bottom up.
fn read_picture(path: &Path) -> Answer {
    let bytes = read_bytes(path).map_err(Raise::argument)?;
    let picture = match bytes.as_slice() {
        [0x89, b'P', b'N', b'G', ..] => decode_png(&bytes, IMAGE_BYTES_MAX),
        [0xFF, 0xD8, ..] => decode_jpeg(&bytes),
        [b'B', b'M', ..] | [b'I', b'I', ..] | [b'M', b'M', ..] | [b'G', b'I', b'F', ..] => {
            return Err(other_format());
        }
        _ => None,
    };
    let picture = picture.ok_or_else(|| {
        Raise::argument(format_args!("{} is not a readable image, or is too large", path.display()))
    })?;
    let rows = picture.pixels.chunks(picture.width.max(1) as usize).rev();
    let data = rows.flatten().flat_map(|&[red, green, blue, alpha]| [blue, green, red, alpha]);
    Ok([picture.width.into(), picture.height.into(), Value::Bytes(data.collect())].into())
}

fn decode_png(bytes: &[u8], bytes_max: usize) -> Option<Picture> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let mut samples = vec![0; reader.output_buffer_size().filter(|size| *size <= bytes_max)?];
    let info = reader.next_frame(&mut samples).ok()?;
    let widen = |pixel: &[u8]| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [red, green, blue] => [red, green, blue, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [pixel[0], pixel[0], pixel[0], 255],
    };
    let pixels =
        samples[..info.buffer_size()].chunks(info.color_type.samples()).map(widen).collect();
    Some(Picture { width: info.width, height: info.height, pixels })
}

fn decode_jpeg(bytes: &[u8]) -> Option<Picture> {
    let image =
        image::load_from_memory_with_format(bytes, image::ImageFormat::Jpeg).ok()?.into_rgba8();
    Some(Picture {
        width: image.width(),
        height: image.height(),
        pixels: image.pixels().map(|it| it.0).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_is_decoded_up_to_the_limit() {
        let png = Picture { width: 3, height: 2, pixels: vec![[1, 2, 3, 4]; 6] }.png();
        assert_eq!(decode_png(&png, 24).unwrap().pixels, [[1, 2, 3, 4]; 6]);
        assert!(decode_png(&png, 23).is_none());
    }
}
