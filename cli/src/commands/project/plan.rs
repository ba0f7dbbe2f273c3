use std::io::{IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

use sketchrig_compiler::{Assets, compile};
use sketchrig_project::Project;

use crate::output::{self, Format, counted};

pub const EXAMPLES: &str = "\
Examples:
  sketchrig plan my-flat                       List the operations
  sketchrig plan my-flat --json > plan.json    With their payloads";

#[derive(clap::Args)]
pub struct Plan {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    pub format: Format,
}

impl Plan {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        // The process is about to end, which frees a large project faster than dropping it does.
        let project = ManuallyDrop::new(Project::open(&self.dir)?);
        let scene = ManuallyDrop::new(compile(&project, Assets::Loadable));
        let status = output::status(scene.errors.is_empty());
        if self.format.json && !std::io::stdout().is_terminal() {
            output::print(|out| scene.write_plan(out))?;
            return Ok(status);
        }
        self.format.print(&scene.streamed_plan(), |out| {
            for object in &scene.objects {
                writeln!(out, "{:16} {}", object.operation_type(), object.operation_id)?;
            }
            output::findings(out, &self.dir, &scene.errors)?;
            let operations = counted(scene.objects.len(), "operation");
            writeln!(out, "{operations}, {} left out", scene.errors.len())
        })?;
        Ok(status)
    }
}
