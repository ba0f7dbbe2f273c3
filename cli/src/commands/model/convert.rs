use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use serde_json::json;
use sketchrig_export::{format_of, write_picture};
use sketchrig_files::Output;
use sketchrig_formats::{LeftOut, export, file_kind, framed_picture, save};
use sketchrig_types::{ExportFormat, IMAGE_SIDE_MAX};

use super::{note_dropped, open_model};
use crate::output::Format;

#[derive(clap::Args)]
pub struct Convert {
    /// A .skp file or a saved model
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Ends in .skp, .json, .obj, .stl, .dae, .glb, .png or .jpg
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    size: PictureSize,
    /// Draw what the model's camera sees, rather than the whole model from its direction
    #[arg(long)]
    saved_view: bool,
    #[command(flatten)]
    pub format: Format,
}

#[derive(clap::Args, Clone, Copy)]
pub struct PictureSize {
    /// Of a picture
    #[arg(long, value_name = "PIXELS", default_value_t = 1920,
          value_parser = clap::value_parser!(u32).range(1..=i64::from(IMAGE_SIDE_MAX)))]
    pub width: u32,
    /// Of a picture
    #[arg(long, value_name = "PIXELS", default_value_t = 1080,
          value_parser = clap::value_parser!(u32).range(1..=i64::from(IMAGE_SIDE_MAX)))]
    pub height: u32,
}

impl Convert {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        let (path, size) = (&self.output, [self.size.width, self.size.height]);
        let format = format_of(path);
        if format.is_none() && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            let formats = ".skp, .json, .obj, .stl, .dae, .glb, .png or .jpg";
            bail!("{}: its suffix names no format; end it in {formats}", path.display());
        }
        let kind = match format {
            None | Some(ExportFormat::Skp) => file_kind(path),
            Some(format) => sketchrig_export::file_kind(format, path),
        };
        let output = Output::check(path, kind)?;
        let model = ManuallyDrop::new(open_model(&self.input)?);
        output.make_folder()?;
        let dropped = match format {
            None => save(&model, path)?,
            Some(format @ (ExportFormat::Png | ExportFormat::Jpeg)) if !self.saved_view => {
                write_picture(&framed_picture(&model, size)?, format, path)?;
                LeftOut::default()
            }
            Some(format) => export(&model, format, path, size)?,
        };
        note_dropped(path, &dropped);
        let format = format.map_or("json", ExportFormat::extension);
        let result = json!({"path": path, "format": format, "dropped": dropped.0});
        self.format.print(&result, |out| writeln!(out, "wrote {}", path.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}
