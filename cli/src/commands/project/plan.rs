use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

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
        let plan = ManuallyDrop::new(sketchrig_compiler::plan(&project));
        self.format.print(&*plan, |out| {
            for operation in &plan.bridge_operations {
                writeln!(
                    out,
                    "{:16} {}",
                    operation.action.operation_type(),
                    operation.operation_id
                )?;
            }
            output::findings(out, &self.dir, &plan.findings)?;
            writeln!(
                out,
                "{}, {} left out",
                counted(plan.operation_count, "operation"),
                plan.skipped_count
            )
        })?;
        Ok(output::status(plan.skipped_count == 0))
    }
}
