//! Pixels, and PNG and JPEG files.

mod image_file;
mod picture;

pub use image_file::{ImageError, ImageFile, ImageFormat, PIXELS_MAX};
pub use picture::{JPEG_SIDE_MAX, Picture};
