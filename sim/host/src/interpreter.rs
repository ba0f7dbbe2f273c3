//! The Ruby child process. It is killed when this is dropped, and ends by itself if this process dies.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use include_dir::{Dir, include_dir};
use tempfile::TempDir;

use crate::installed::default_ruby;
use crate::link::{Door, Link};
use crate::marshal::Value;
use crate::{HostError, Input, Launch};

static FACADE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/ruby");

const START_TIME_MAX: Duration = Duration::from_secs(60);
const START_POLL: Duration = Duration::from_micros(500);

/// By default Ruby collects garbage often in a small heap, and keeps two fifths of a large one for it.
const GARBAGE_SETTINGS: [(&str, &str); 4] = [
    ("RUBY_GC_HEAP_INIT_SLOTS", "60000"),
    ("RUBY_GC_HEAP_FREE_SLOTS", "100000"),
    ("RUBY_GC_HEAP_FREE_SLOTS_MIN_RATIO", "0.1"),
    ("RUBY_GC_HEAP_FREE_SLOTS_GOAL_RATIO", "0.2"),
];

pub(crate) struct Interpreter {
    pub child: Child,
    /// A second connection, which brings the options. Ruby then watches for its end.
    lifeline: Option<Link>,
    /// Holds the facade, the socket and unpacked extensions. Only this user can enter it.
    _scratch: TempDir,
}

impl Interpreter {
    pub fn start(launch: &Launch) -> Result<(Self, Link), HostError> {
        let scratch = private_folder()?;
        let options = launch.options(scratch.path())?;
        let door = Door::open(scratch.path())?;
        let facade = scratch.path().join("ruby");
        std::fs::create_dir(&facade)?;
        let boot = FACADE.get_file("boot.rb").expect("the facade has a boot file");
        std::fs::write(facade.join("boot.rb"), boot.contents())?;
        let child = spawn(launch, facade.join("boot.rb"), &door)?;
        let mut interpreter = Self { lifeline: None, child, _scratch: scratch };
        // Ruby starts meanwhile, and reads no other file until it has its options.
        extract(&FACADE, &facade)?;
        let mut lifeline = interpreter.await_link(&door)?;
        // If Ruby has ended already, its status says more than the broken connection does.
        let _ = lifeline.send(&Value::from(&options), None);
        interpreter.lifeline = Some(lifeline);
        let link = interpreter.await_link(&door)?;
        Ok((interpreter, link))
    }

    /// Kills Ruby, unless it ends by itself in this time.
    pub fn stop(&mut self, patience: Duration) -> io::Result<ExitStatus> {
        let deadline = Instant::now() + patience;
        while self.child.try_wait()?.is_none() && Instant::now() < deadline {
            std::thread::sleep(START_POLL);
        }
        self.child.kill().and_then(|()| self.child.wait())
    }

    fn await_link(&mut self, door: &Door) -> Result<Link, HostError> {
        let deadline = Instant::now() + START_TIME_MAX;
        while Instant::now() < deadline {
            let ended = self.child.try_wait()?;
            if let Some(link) = door.admit()? {
                return Ok(link);
            }
            if let Some(status) = ended {
                return Err(HostError::EndedEarly(status));
            }
            std::thread::sleep(START_POLL);
        }
        Err(io::Error::new(io::ErrorKind::TimedOut, "Ruby did not start within a minute").into())
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("sketchrig-").tempdir()
}

fn extract(folder: &Dir<'_>, root: &std::path::Path) -> io::Result<()> {
    for file in folder.files().filter(|file| file.path() != "boot.rb") {
        std::fs::write(root.join(file.path()), file.contents())?;
    }
    folder.dirs().try_for_each(|inner| {
        std::fs::create_dir(root.join(inner.path()))?;
        extract(inner, root)
    })
}

fn spawn(launch: &Launch, boot: PathBuf, door: &Door) -> Result<Child, HostError> {
    let ruby = launch.ruby.clone().unwrap_or_else(default_ruby);
    Command::new(&ruby)
        // SketchUp's Ruby reads and writes UTF-8, whatever the locale.
        .args(["--disable-gems", "-EUTF-8"])
        .arg(boot)
        .envs(GARBAGE_SETTINGS.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()))
        .envs(launch.env.iter().map(|(name, value)| (name, value)))
        // Unlike arguments, these are hidden from other users.
        .env("SKETCHRIG_DOOR", format!("{} {}", door.token, door.address))
        .stdin(if launch.stdin == Input::Inherit { Stdio::inherit() } else { Stdio::null() })
        .stdout(launch.stdout)
        .stderr(launch.stderr)
        .spawn()
        .map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => HostError::NoRuby(ruby),
            _ => error.into(),
        })
}
