//! Commands that frame and draw the view.

use std::path::Path;

use sketchrig_export::ExportError;
use sketchrig_geometry::Vector;
use sketchrig_model::Id;
use sketchrig_picture::Picture;
use sketchrig_render::{RenderError, Settings, render_model, zoom_extents};
use sketchrig_types::{Bounds, ViewStyle};

use super::{Answer, Call, Raise};
use crate::marshal::Value;

impl Call<'_> {
    pub(super) fn pictures(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "frame" => self.frame(),
            "write_image" => self.write_image(),
            _ => return None,
        })
    }

    fn frame(&mut self) -> Answer {
        let ([min, max], aspect) = (self.arguments.exactly()?, self.arguments.number()?);
        let camera = &mut self.model.settings.view.camera;
        *camera = zoom_extents(camera, Some(Bounds { min, max }), aspect);
        Ok(Value::Nil)
    }

    fn write_image(&mut self) -> Answer {
        let (path, width, height) =
            (self.path()?, self.arguments.count()?, self.arguments.count()?);
        let settings = Settings {
            transparent: self.arguments.flag(),
            section_z: self.section_height()?,
            ..Settings::of_model(self.model, ViewStyle::Default, [width, height])
        };
        let picture = render_model(self.model, &settings).map_err(|error| match error {
            RenderError::TooLarge(_) => Raise::runtime(error),
            _ => Raise::argument(error),
        })?;
        Ok(write(&picture, &path).is_ok().into())
    }

    /// A section plane's arrows point at what stays, so one that faces down takes away what is above it.
    fn section_height(&self) -> Result<Option<f64>, Raise> {
        let active = self.model.definition(Id::ROOT).active_section_plane;
        let shown = active.filter(|_| self.model.settings.rendering.display_section_cuts);
        let Some(plane) = shown.map(|id| self.model.section_plane(id)) else { return Ok(None) };
        let normal = Vector::from(plane.across).cross(&Vector::from(plane.along)).normalize();
        if normal.xy().norm() < 1e-9 && normal.z < 0.0 {
            return Ok(Some(plane.origin[2]));
        }
        Err(Raise::not_simulated(
            "SketchUp draws any section cut, but the Sketchrig host only that of a level plane facing down",
        ))
    }
}

pub(super) fn write(picture: &Picture, path: &Path) -> Result<(), Raise> {
    let format = sketchrig_export::format_of(path).ok_or_else(other_format)?;
    sketchrig_export::write_picture(picture, format, path).map_err(|error| match error {
        ExportError::CannotHold(..) => other_format(),
        _ => Raise::argument(error),
    })
}

pub(super) fn other_format() -> Raise {
    Raise::not_simulated(
        "SketchUp has more image formats, but the Sketchrig host only reads and writes \
         PNG and JPEG, and reads uncompressed BMP",
    )
}
