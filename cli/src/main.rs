//! The `sketchrig` command line: argument parsing and printing.

use std::process::ExitCode;

use clap::Parser;

mod address;
mod commands;
mod signals;

const COULD_NOT_RUN: u8 = 2;

/// Build and test SketchUp automation without SketchUp.
#[derive(Parser)]
#[command(name = "sketchrig", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(COULD_NOT_RUN)
    })
}
