//! One module per family of commands. Each parses arguments, calls a library and prints.

use std::process::ExitCode;

mod child;
mod compare;
mod completions;
mod conform;
mod extension;
mod fuzz;
mod mcp;
mod model;
mod preview;
mod project;
mod record;
mod replay;
mod ruby;
mod sim;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Conform(conform::Command),
    #[command(flatten)]
    Record(record::Command),
    #[command(flatten)]
    Replay(replay::Command),
    #[command(flatten)]
    Fuzz(fuzz::Command),
    #[command(flatten)]
    Sim(sim::Command),
    #[command(flatten)]
    Model(model::Command),
    #[command(flatten)]
    Ruby(ruby::Command),
    #[command(flatten)]
    Project(project::Command),
    #[command(flatten)]
    Mcp(mcp::Command),
    #[command(flatten)]
    Preview(preview::Command),
    #[command(flatten)]
    Extension(extension::Command),
    #[command(flatten)]
    Compare(compare::Command),
    #[command(flatten)]
    Completions(completions::Command),
}

impl Command {
    /// An `Err` means that the command could not run at all.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Conform(command) => command.run(),
            Self::Record(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Fuzz(command) => command.run(),
            Self::Sim(command) => command.run(),
            Self::Model(command) => command.run(),
            Self::Ruby(command) => command.run(),
            Self::Project(command) => command.run(),
            Self::Mcp(command) => command.run(),
            Self::Preview(command) => command.run(),
            Self::Extension(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
