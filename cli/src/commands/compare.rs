//! `sketchrig compare`.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::json;
use sketchrig_compare::{Row, ServerCommand, compare_bridges, compare_servers};
use sketchrig_protocol::Client;
use sketchrig_sim::Server;

use super::child::locate;
use crate::address::parse_address;
use crate::output::Format;

const EXAMPLES: &str = "\
Examples:
  sketchrig compare --bridge 127.0.0.1:9876                 That bridge beside the simulator
  sketchrig compare -- sketchup-mcp2                        That MCP server beside ours
  sketchrig compare --bridge HOST:PORT --ours HOST:PORT     Any two bridges

Both MCP servers talk to one embedded simulator. Edits fill a bridge's undo stack, so they are timed
only if both models are empty.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Time Sketchrig beside another bridge or MCP server, and print the ratios
    #[command(after_help = EXAMPLES)]
    Compare(Compare),
}

#[derive(clap::Args)]
pub struct Compare {
    /// The other bridge
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address)]
    #[arg(required_unless_present = "server")]
    bridge: Option<String>,
    /// Our side of that comparison [default: an embedded simulator]
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address, requires = "bridge")]
    ours: Option<String>,
    /// How long to sample each piece of work on each side
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    time: u32,
    #[command(flatten)]
    format: Format,
    /// The command of the other MCP server
    #[arg(last = true)]
    server: Vec<OsString>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Compare(compare) = self;
        compare.format.guard(compare.run())
    }
}

impl Compare {
    #[tokio::main(flavor = "current_thread")]
    async fn run(self) -> anyhow::Result<ExitCode> {
        let simulator = Server::start(Default::default())?;
        let time = Duration::from_millis(self.time.into());
        let ours = self.ours.map_or_else(|| simulator.client(), Client::new);
        let backend = ours.session().await?.hello.backend;

        let mut rows = Vec::new();
        if let Some(theirs) = self.bridge {
            rows.extend(compare_bridges([ours, Client::new(theirs)], time).await?);
        }
        if let Some((program, arguments)) = self.server.split_first() {
            let commands = [
                ServerCommand {
                    program: std::env::current_exe()?.into(),
                    arguments: vec!["mcp".into()],
                },
                ServerCommand { program: locate(program), arguments: arguments.to_vec() },
            ];
            rows.extend(compare_servers(commands, simulator.address(), time).await?);
        }

        self.format.print(&json!({ "backend": backend, "rows": rows }), |out| {
            let title = format!("median ms; our bridge: {backend}");
            writeln!(out, "{title:<34}{:>12}{:>12}{:>10}", "ours", "theirs", "ratio")?;
            rows.iter().try_for_each(|Row { work, ours_ms, theirs_ms, ratio }| {
                writeln!(out, "{work:<34}{ours_ms:>12.3}{theirs_ms:>12.3}{ratio:>9.1}x")
            })
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
