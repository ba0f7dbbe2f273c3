//! Writes what is visible in a model as OBJ, STL, DAE, GLB, PNG or JPEG.

mod dae;
mod glb;
mod kind;
mod ncname;
mod obj;
mod piece;
mod read_glb;
mod stl;

use std::path::Path;

pub use dae::dae;
pub use glb::glb;
pub use kind::file_kind;
pub use obj::{mtl, obj};
pub use read_glb::read_glb;
use sketchrig_files::FileError;
use sketchrig_model::Model;
use sketchrig_render::{RenderError, Scene, Settings, render};
use sketchrig_types::ExportFormat;
pub use stl::stl;

const JPEG_QUALITY: u8 = 92;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("only SketchUp can write .skp; the simulator exports obj, stl, dae, glb, png and jpeg")]
    Skp,
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Writes `path`, and for OBJ its materials beside it with the suffix `.mtl`. A picture is taken
/// by the model's camera at `picture_size`; a PNG has a clear background. A file of another kind
/// is never replaced.
pub fn export(
    model: &Model,
    format: ExportFormat,
    path: &Path,
    picture_size: [u32; 2],
) -> Result<(), ExportError> {
    Scene::check_size(model)?;
    let scene = || Scene::from_model(model);
    let [width, height] = picture_size;
    let picture = |transparent| {
        render(
            &scene(),
            &Settings { transparent, ..Settings::new(model.settings.view.camera, width, height) },
        )
    };
    let bytes = match format {
        ExportFormat::Skp => return Err(ExportError::Skp),
        ExportFormat::Obj => return Ok(write_obj(&scene(), path)?),
        ExportFormat::Stl => stl(&scene()),
        ExportFormat::Dae => dae(&scene()).into_bytes(),
        ExportFormat::Glb => glb(&scene()),
        ExportFormat::Png => picture(true)?.png(),
        ExportFormat::Jpeg => picture(false)?.jpeg(JPEG_QUALITY),
    };
    Ok(file_kind(format, path).write(path, bytes)?)
}

/// The format that a path's suffix names, in any case.
pub fn format_of(path: &Path) -> Option<ExportFormat> {
    use ExportFormat::{Dae, Glb, Jpeg, Obj, Png, Skp, Stl};
    let suffix = path.extension()?.to_ascii_lowercase();
    let named = [Skp, Obj, Dae, Stl, Glb, Png, Jpeg]
        .into_iter()
        .find(|format| suffix == format.extension());
    named.or((suffix == "jpg").then_some(Jpeg))
}

/// Writes `path`, and its materials beside it.
pub fn write_obj(scene: &Scene, path: &Path) -> Result<(), FileError> {
    // `with_extension` alone would make a path that ends in `.mtl` its own library.
    let is_obj = format_of(path) == Some(ExportFormat::Obj);
    let library =
        if is_obj { path.with_extension("mtl") } else { path.with_added_extension("mtl") };
    let text = obj(scene, &library.file_name().unwrap_or_default().to_string_lossy());
    file_kind(ExportFormat::Obj, path).write(path, text)?;
    // Its suffix is always its own.
    sketchrig_files::write_atomic(&library, mtl(scene))
}
