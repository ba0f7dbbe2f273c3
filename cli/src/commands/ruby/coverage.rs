//! `sketchrig ruby coverage`.

use std::io::Write;
use std::process::ExitCode;

use serde_json::json;
use sketchrig_host::ClassCoverage;

use crate::output::Format;

/// List what the host has of SketchUp's Ruby API, as a Markdown table
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sketchrig ruby coverage | grep Sketchup::Face")]
pub struct Coverage {
    #[command(flatten)]
    format: Format,
}

impl Coverage {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        self.format.guard(self.report())
    }

    fn report(&self) -> anyhow::Result<ExitCode> {
        let classes = sketchrig_host::coverage()?;
        let methods: usize = classes.iter().map(|class| class.methods).sum();
        let simulated = methods - classes.iter().map(|class| class.missing.len()).sum::<usize>();
        let result = json!({ "simulated": simulated, "methods": methods, "classes": classes });
        self.format.print(&result, |out| {
            writeln!(out, "| Class | Simulated | Not simulated |\n|---|---|---|")?;
            classes.iter().try_for_each(|class| out.write_all(row(class).as_bytes()))?;
            writeln!(out, "| **All** | {simulated} of {methods} | |")
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn row(ClassCoverage { class, methods, missing }: &ClassCoverage) -> String {
    let names: Vec<String> = missing.iter().map(|name| format!("`{name}`")).collect();
    let names = if missing.len() == *methods { "all".to_owned() } else { names.join(" ") };
    format!("| `{class}` | {} of {methods} | {names} |\n", methods - missing.len())
}
