//! Pixels, and image files.

mod bmp;
mod headers;
mod image_file;
mod picture;

pub use image_file::{ImageError, ImageFile, ImageFormat, PIXELS_MAX};
pub use picture::{JPEG_SIDE_MAX, Picture};
