use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

use sketchrig_formats::{Description, open};

use crate::output::{Format, Out};

#[derive(clap::Args)]
pub struct Inspect {
    /// A .skp file or a saved model
    file: PathBuf,
    #[command(flatten)]
    pub format: Format,
}

impl Inspect {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        // Freeing a large model takes time, and the process is about to end.
        let opened = ManuallyDrop::new(open(&self.file)?);
        let description = Description::of(&opened);
        self.format.print(&description, |out| as_text(out, &description))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn as_text(out: &mut Out, description: &Description) -> io::Result<()> {
    let Description { format, version, counts, bounds, unread, .. } = description;
    writeln!(out, "{:<15}{version} ({format})", "version")?;
    if let Some(bounds) = bounds {
        let [width, depth, height] = bounds.size();
        let [x, y, z] = bounds.min;
        let size = format!("{width:.1} x {depth:.1} x {height:.1} mm");
        writeln!(out, "{:<15}{size}, from ({x:.1}, {y:.1}, {z:.1})", "size")?;
    }
    for (name, count) in counts.iter().filter(|(_, count)| *count > 0) {
        writeln!(out, "{:<15}{count}", name.replace('_', " "))?;
    }
    unread.iter().try_for_each(|(what, count)| writeln!(out, "{:<15}{what} ({count})", "not read"))
}
