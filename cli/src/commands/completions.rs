//! `sketchrig completions`.

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  source <(sketchrig completions bash)
  sketchrig completions zsh > ~/.zfunc/_sketchrig
  sketchrig completions fish > ~/.config/fish/completions/sketchrig.fish
  sketchrig completions powershell >> $PROFILE";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a completion script for a shell
    #[command(after_help = EXAMPLES)]
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Completions { shell } = self;
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut crate::Cli::command(), "sketchrig", &mut script);
        crate::output::print(|out| out.write_all(&script))?;
        Ok(ExitCode::SUCCESS)
    }
}
