use std::path::Path;

use sketchrig_export::ExportError;
use sketchrig_model::Model;
use sketchrig_render::{Settings, render_model};
use sketchrig_types::{ExportFormat, ViewStyle};

use crate::save::{encode_skp, skp_kind};
use crate::{LeftOut, check_save_path};

/// Writes any format, whatever the path's suffix. A picture is of the model's own view, at `size`.
/// Only a `.skp` is meant to hold the whole model, so only for that is anything named as left out.
pub fn export(
    model: &Model,
    format: ExportFormat,
    path: &Path,
    size: [u32; 2],
) -> Result<LeftOut, ExportError> {
    if format == ExportFormat::Skp {
        check_save_path(model, path)?;
        let encoded = encode_skp(model);
        skp_kind().write(path, encoded.bytes)?;
        return Ok(encoded.dropped);
    }
    let settings = Settings::of_model(model, ViewStyle::Default, size);
    let draw = |transparent| render_model(model, &Settings { transparent, ..settings });
    sketchrig_export::export(model, format, path, draw).map(|()| LeftOut::default())
}
