//! Tools that make a picture or a file.

use serde_json::json;
use sketchrig_model::Model;
use sketchrig_protocol::limits::IMAGE_SIDE_MAX;
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{CaptureRequest, Export, ExportFormat, ViewPreset, ViewStyle};

use super::Answer;
use crate::operations::view;

/// The simulated window is 16:9.
const VIEWPORT_HEIGHT_PER_WIDTH: f64 = 9.0 / 16.0;

pub fn screenshot(model: &mut Model, arguments: Arguments<'_>) -> Answer {
    let width = arguments.integer("max_size", None, 64..=4096)? as u32;
    let preset: ViewPreset = arguments.get("view_preset", None)?;
    let style: ViewStyle = arguments.get("style", None)?;
    let request = CaptureRequest {
        width,
        height: (f64::from(width) * VIEWPORT_HEIGHT_PER_WIDTH).round() as u32,
        view_preset: Some(preset),
        style,
        zoom_extents: arguments.get("zoom_extents", Some(false))?,
        ..CaptureRequest::default()
    };
    let restores_view = arguments.get("restore_view", Some(true))?;
    let capture = view::capture(model, &request)?;
    if !restores_view {
        model.settings.view.camera = capture.camera;
    }
    Ok(json!({
        "png_base64": capture.png_base64,
        "width": capture.width,
        "height": capture.height,
        "preset_used": preset,
        "style_used": style,
    }))
}

pub fn export(model: &Model, arguments: Arguments<'_>) -> Answer {
    let format: ExportFormat = arguments.get("format", None)?;
    let is_picture = matches!(format, ExportFormat::Png | ExportFormat::Jpeg);
    let side = |key| {
        let given = is_picture && arguments.0.contains_key(key);
        given.then(|| arguments.integer(key, None, 1..=IMAGE_SIDE_MAX.into())).transpose()
    };
    let [width, height] = [side("width")?, side("height")?].map(|side| side.map(|it| it as u32));
    Ok(json!(view::export(model, &Export { format, output_path: None, width, height })?))
}
