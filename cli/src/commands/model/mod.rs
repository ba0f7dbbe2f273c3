//! `sketchrig model`.

mod convert;
mod diff;
mod inspect;

use std::path::Path;
use std::process::ExitCode;

use sketchrig_formats::LeftOut;
use sketchrig_model::Model;

use crate::output::note;

const EXAMPLES: &str = "\
Examples:
  sketchrig model inspect house.skp                      Version, counts, size, and what was not read
  sketchrig model convert house.skp house.glb            Also .skp, .json, .obj, .stl, .dae, .png, .jpg
  sketchrig model diff old.skp new.skp --picture d.png   What changed, in words and in colour";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Inspect, convert and compare .skp files and saved models
    #[command(subcommand, after_help = EXAMPLES)]
    Model(Action),
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Describe a .skp file or a saved model
    Inspect(inspect::Inspect),
    /// Write a model in the format that a suffix names
    Convert(convert::Convert),
    /// Compare two models by content, not by id; exit 1 if they differ
    Diff(diff::Diff),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Model(Action::Inspect(inspect)) => inspect.format.guard(inspect.run()),
            Self::Model(Action::Convert(convert)) => convert.format.guard(convert.run()),
            Self::Model(Action::Diff(diff)) => diff.format.guard(diff.run()),
        }
    }
}

pub fn open_model(path: &Path) -> anyhow::Result<Model> {
    Ok(sketchrig_formats::open(path)?.model)
}

pub fn note_dropped(path: &Path, dropped: &LeftOut) {
    if !dropped.is_empty() {
        note!("warning: left out of {}: {dropped}", path.display());
    }
}
