use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;
use sketchrig_diff::{Change, LEGEND, diff, marked};
use sketchrig_export::{file_kind, format_of, write_picture};
use sketchrig_files::Output;
use sketchrig_formats::framed_picture;
use sketchrig_types::ExportFormat;

use super::convert::PictureSize;
use super::open_model;
use crate::output::{Format, Out, counted, status};

#[derive(clap::Args)]
pub struct Diff {
    /// A .skp file or a saved model
    #[arg(value_name = "A")]
    first: PathBuf,
    /// The one that it became
    #[arg(value_name = "B")]
    second: PathBuf,
    /// Draw B with each change in its colour, as .png or .jpg
    #[arg(long, short = 'o', value_name = "FILE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    size: PictureSize,
    #[command(flatten)]
    pub format: Format,
}

impl Diff {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        let picture = self.picture.as_deref().map(check_picture).transpose()?;
        let models = ManuallyDrop::new([open_model(&self.first)?, open_model(&self.second)?]);
        let [first, second] = models.each_ref().map(|model| model.closed());
        let changes = diff(&first, &second);
        if let Some((output, format)) = picture {
            let size = [self.size.width, self.size.height];
            let picture = framed_picture(&marked(&first, &second, &changes), size)?;
            output.make_folder()?;
            write_picture(&picture, format, output.path())?;
        }
        let result =
            json!({"same": changes.is_empty(), "changes": changes, "picture": self.picture});
        self.format.print(&result, |out| self.as_text(out, &changes))?;
        Ok(status(changes.is_empty()))
    }

    fn as_text(&self, out: &mut Out, changes: &[Change]) -> io::Result<()> {
        changes.iter().try_for_each(|change| writeln!(out, "{change}"))?;
        match changes.len() {
            0 => writeln!(out, "the models are the same")?,
            count => writeln!(out, "{}", counted(count, "change"))?,
        }
        let Some(picture) = &self.picture else { return Ok(()) };
        let shown = LEGEND.iter().filter(|(kind, ..)| changes.iter().any(|it| it.kind == *kind));
        let legend: String = shown.map(|(kind, _, color)| format!("; {kind} is {color}")).collect();
        writeln!(out, "wrote {}{legend}", picture.display())
    }
}

fn check_picture(path: &Path) -> anyhow::Result<(Output, ExportFormat)> {
    let format = format_of(path).filter(|it| matches!(it, ExportFormat::Png | ExportFormat::Jpeg));
    let format = format.with_context(|| format!("{}: end it in .png or .jpg", path.display()))?;
    Ok((Output::check(path, file_kind(format, path))?, format))
}
