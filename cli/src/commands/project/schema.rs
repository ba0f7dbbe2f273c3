use std::io::Write;
use std::process::ExitCode;

use schemars::schema_for;
use sketchrig_files::to_pretty_json;
use sketchrig_project::{DesignModel, LibraryFile, RulesFile};
use sketchrig_scenario::Scenario;

use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  sketchrig schema > design_model.schema.json    For completion and checks in your editor
  sketchrig schema design_rules";

#[derive(clap::Args)]
pub struct Schema {
    /// The file that the schema describes
    #[arg(value_enum, ignore_case = true, default_value_t = File::DesignModel)]
    file: File,
    /// Has no effect, as a schema is JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
enum File {
    #[value(alias = "design_model.json")]
    DesignModel,
    #[value(alias = "design_rules.json")]
    DesignRules,
    #[value(alias = "component_library.json")]
    ComponentLibrary,
    Scenario,
}

impl Schema {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        let schema = match self.file {
            File::DesignModel => schema_for!(DesignModel),
            File::DesignRules => schema_for!(RulesFile),
            File::ComponentLibrary => schema_for!(LibraryFile),
            File::Scenario => schema_for!(Scenario),
        };
        output::print(|out| out.write_all(to_pretty_json(&schema).as_bytes()))?;
        Ok(ExitCode::SUCCESS)
    }
}
