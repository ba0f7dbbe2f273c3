use sketchrig_model::Model;
use sketchrig_picture::Picture;
use sketchrig_render::{RenderError, Settings, frame, render};
use sketchrig_types::ViewStyle;
use sketchrig_visible::{Coloring, VisibleModel};

/// All that is visible, from the direction of the model's camera.
pub fn framed_picture(model: &Model, [width, height]: [u32; 2]) -> Result<Picture, RenderError> {
    let visible = VisibleModel::from_model(model, Coloring::displayed(model))?;
    let settings = Settings::of_model(model, ViewStyle::Default, [width, height]);
    let camera = frame(&settings.camera, visible.positions(), f64::from(width) / f64::from(height));
    render(&visible, &Settings { camera, ..settings })
}
