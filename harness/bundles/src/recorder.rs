//! Writing to a live session.

use std::path::Path;

use serde_json::json;
use sketchrig_files::{FileError, FolderLock, to_pretty_json};

use crate::command::without_code;
use crate::disk::{self, Durability, text};
use crate::{Bundle, Head, LiveSession, Object, SOFTWARE, Step, command_line, session, trajectory};

/// A step keeps this much of its command and of its note.
pub const COMMAND_CHARS_MAX: usize = 2000;
const CURRENT_LINK: &str = "current";

/// The sole right to change a session. Hold it while capturing, so that a later step never shows an
/// earlier state.
#[derive(Debug)]
pub struct Recorder {
    session: LiveSession,
    head: Head,
    _lock: FolderLock,
}

/// What a session captures.
#[derive(Debug, Clone, Default)]
pub struct SessionSettings {
    pub recipe: String,
    pub options: Object,
    pub bridge: Option<String>,
}

impl LiveSession {
    /// Waits for any other publisher. It makes the folder, but does not start the session.
    pub fn recorder(&self) -> Result<Recorder, FileError> {
        let _lock = disk::lock(&self.dir)?;
        Ok(Recorder { head: self.head()?.unwrap_or_default(), session: self.clone(), _lock })
    }
}

impl Recorder {
    pub fn head(&self) -> &Head {
        &self.head
    }

    /// Starts or resumes the session. It takes effect with the next step.
    pub fn activate(&mut self, settings: SessionSettings) {
        let head = &mut self.head;
        SessionSettings { recipe: head.recipe, options: head.options, bridge: head.bridge } =
            settings;
        head.status = session::ACTIVE.to_owned();
        if head.created_at.is_empty() {
            head.created_at = crate::now();
        }
    }

    /// Numbers a step and adds it. `bundle` is of this session's store; without one, the step is
    /// one whose capture failed.
    pub fn push(&mut self, step: Step, bundle: Option<&Bundle>) -> Result<Step, FileError> {
        let mut step = Step {
            command: shortened(without_code(step.command)),
            note: step.note.map(shortened),
            status: "error".to_owned(),
            ..step
        };
        if let Some(bundle) = bundle {
            step.show(bundle);
            self.make_current(bundle)?;
        }
        let step = trajectory::append(&self.session.dir, &self.preamble(), step)?;
        let head = &mut self.head;
        head.current_step_id.clone_from(&step.step_id);
        head.latest_command.clone_from(&step.command);
        head.latest_publish_reason.clone_from(&step.publish_reason);
        head.trajectory_step_count = step.step_index;
        self.save_head()?;
        Ok(step)
    }

    /// The history stays.
    pub fn stop(mut self) -> Result<(), FileError> {
        self.head.status = "stopped".to_owned();
        self.save_head()
    }

    fn make_current(&mut self, bundle: &Bundle) -> Result<(), FileError> {
        let (manifest, link) = (&bundle.manifest, self.session.dir.join(CURRENT_LINK));
        let target = Path::new("../..").join(&manifest.recipe).join(&manifest.bundle_id);
        disk::point(&link, &target).map_err(|it| FileError::io(&link, "update the link", &it))?;
        let head = &mut self.head;
        head.project_path.clone_from(&manifest.source.project_path);
        head.project_name.clone_from(&manifest.source.project_name);
        head.current_bundle_id.clone_from(&manifest.bundle_id);
        head.bundle_by_source.insert(manifest.source.kind().to_owned(), manifest.bundle_id.clone());
        head.current_bundle_dir = text(&bundle.dir);
        head.current_manifest_path = text(&bundle.manifest_path());
        head.current_summary_path = text(&bundle.summary_path());
        Ok(())
    }

    /// The keys that a new history starts with.
    fn preamble(&self) -> serde_json::Value {
        let Head { recipe, project_path, project_name, created_at, .. } = &self.head;
        json!({
            "protocol_version": trajectory::PROTOCOL,
            "software": SOFTWARE,
            "recipe": recipe,
            "session_name": self.session.name(),
            "project_path": project_path,
            "project_name": project_name,
            "created_at": created_at,
        })
    }

    fn save_head(&mut self) -> Result<(), FileError> {
        let (head, name, hints) =
            (&mut self.head, self.session.name(), self.session.viewer_hints());
        let push = ["sketchrig", "preview", "live", "push", "--project", &head.project_path];
        head.publish_command = command_line(push.into_iter().chain(["--session", &name]));
        (head.watch_command, head.inspect_command) = (hints.watch, hints.inspect);
        head.protocol_version = session::PROTOCOL.to_owned();
        head.software = SOFTWARE.to_owned();
        head.session_name = name;
        head.current_link = CURRENT_LINK.to_owned();
        head.trajectory_path = trajectory::FILE.to_owned();
        head.updated_at = crate::now();
        let path = self.session.dir.join(LiveSession::FILE);
        disk::put(&path, to_pretty_json(head).as_bytes(), Durability::SurvivesPowerCut)
            .map_err(|error| FileError::io(&path, "save the session", &error))
    }
}

fn shortened(text: String) -> String {
    if text.chars().nth(COMMAND_CHARS_MAX).is_none() {
        return text;
    }
    text.chars().take(COMMAND_CHARS_MAX - 1).chain(['…']).collect()
}
