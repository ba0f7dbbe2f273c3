//! Live sessions: a step for each command.

use std::fmt;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::Serialize;
use sketchrig_bundles::{Bundle, Head, LiveSession, Recorder, SessionSettings, Step, timestamp};
use sketchrig_files::FileError;

use crate::diff::Changes;
use crate::json::object;
use crate::snapshot::read_objects;
use crate::subject::BridgeModel;
use crate::{PreviewError, Producer, Recipe, Request, Result, Source};

const INTERIM_COMMAND: &str = "(between commands)";
const INTERIM_NOTE: &str =
    "Changed by hand, by another program, or by a command that left no picture.";

/// Why a step is added.
#[derive(Debug, Clone)]
pub struct StepCause {
    reason: &'static str,
    started_at: SystemTime,
    note: Option<String>,
    /// By session's folder: what the command found, where the last step shows something else.
    found: Vec<(PathBuf, Bundle)>,
    /// The command worked on a bridge's model, which a floor plan does not show.
    is_unseen: bool,
}

impl StepCause {
    /// For a command that started at that time.
    pub fn since(reason: &'static str, started_at: SystemTime) -> Self {
        Self { reason, started_at, note: None, found: Vec::new(), is_unseen: false }
    }

    #[must_use]
    pub fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }
}

/// What an edit added to one session.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Recorded {
    pub session: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<String>,
    /// Why there is no picture, or no step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl fmt::Display for Recorded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "live preview {}: {}",
            self.session,
            self.step_id.as_deref().unwrap_or("no step")
        )?;
        self.changes.iter().chain(&self.error).try_for_each(|remark| write!(out, "; {remark}"))
    }
}

impl Producer {
    /// Starts a session with a first step, or resumes it after the steps that it has.
    pub async fn start(
        &self,
        session: &LiveSession,
        source: Source<'_>,
        request: &Request,
        note: Option<String>,
    ) -> Result<Bundle> {
        let cause = StepCause::since("live-start", SystemTime::now()).with_note(note);
        // Capturing first leaves no trace of a session that could not start.
        let bundle = self.capture(source, request).await?;
        let mut recorder = session.recorder()?;
        let mut options = object(serde_json::json!(request));
        options.shift_remove("recipe");
        let bridge = match source {
            Source::Sim => None,
            Source::Bridge(client) => Some(client.address()),
        };
        recorder.activate(SessionSettings { recipe: request.recipe.to_string(), options, bridge });
        self.add_step(&mut recorder, cause, Some(&bundle))?;
        Ok(bundle)
    }

    /// Adds a step to an active session. If the capture fails, nothing is added.
    pub async fn push(
        &self,
        session: &LiveSession,
        source: Source<'_>,
        note: Option<String>,
    ) -> Result<Bundle> {
        let cause = StepCause::since("manual-push", SystemTime::now()).with_note(note);
        let mut recorder = active(session)?;
        let bundle = self.capture(source, &request_of(session, recorder.head())?).await?;
        self.add_step(&mut recorder, cause, Some(&bundle))?;
        Ok(bundle)
    }

    /// Keeps the history. A session that is not active stays as it is.
    pub fn stop(&self, session: &LiveSession) -> Result<()> {
        match active(session) {
            Err(PreviewError::NotActive(_)) => Ok(()),
            recorder => Ok(recorder?.stop()?),
        }
    }

    /// Call it before an edit. What has changed since the last step then gets a step of its own when
    /// the edit is recorded, and is not put down to the edit. A failure is left for the edit to meet.
    pub async fn look_before(&self, source: Source<'_>, cause: &mut StepCause) {
        for session in self.store.sessions() {
            if let Ok(Some(bundle)) = self.capture_if_changed(&session, source).await {
                cause.found.push((session.dir().to_owned(), bundle));
            }
        }
    }

    async fn capture_if_changed(
        &self,
        session: &LiveSession,
        source: Source<'_>,
    ) -> Result<Option<Bundle>> {
        let Some(head) = session.head()?.filter(Head::is_active) else { return Ok(None) };
        let request = request_of(session, &head)?;
        let is_current = match source {
            Source::Sim => match self.last_shown(&head, "design") {
                Some(last) => self.freshness(&last, source).await.source_changed != Some(true),
                None => true,
            },
            Source::Bridge(client) => match self.last_shown(&head, "bridge") {
                Some(last) if request.recipe != Recipe::FloorPlan => {
                    BridgeModel::open(client).await?.is_at(&last.manifest.source)
                }
                _ => true,
            },
        };
        if is_current { Ok(None) } else { self.capture(source, &request).await.map(Some) }
    }

    /// Adds a step for an edit to each active session. The edit has happened, so this cannot fail
    /// it, and a capture that fails still leaves a step, which says why it has no picture.
    pub async fn record(&self, source: Source<'_>, cause: &StepCause) -> Vec<Recorded> {
        let mut all = Vec::new();
        for session in self.store.sessions() {
            let recorded = match self.record_in(&session, source, cause.clone()).await {
                Err(PreviewError::NotActive(_)) => continue,
                Err(error) => Recorded { error: Some(error.to_string()), ..Recorded::default() },
                Ok(recorded) => recorded,
            };
            all.push(Recorded { session: session.name(), ..recorded });
        }
        all
    }

    async fn record_in(
        &self,
        session: &LiveSession,
        source: Source<'_>,
        mut cause: StepCause,
    ) -> Result<Recorded> {
        let mut recorder = active(session)?;
        if let Some((_, found)) = cause.found.iter().find(|(dir, _)| dir == session.dir()) {
            self.add_interim_step(&mut recorder, found)?;
        }
        let request = request_of(session, recorder.head())?;
        cause.is_unseen =
            request.recipe == Recipe::FloorPlan && matches!(source, Source::Bridge(_));
        let captured = self.capture(source, &request).await;
        let error = captured.as_ref().err().map(|error| format!("The capture failed: {error}"));
        let notes = cause.note.iter().chain(&error).cloned();
        cause.note = notes.reduce(|first, second| format!("{first} {second}"));
        let step = self.add_step(&mut recorder, cause, captured.as_ref().ok())?;
        Ok(Recorded {
            step_id: Some(step.step_id),
            changes: step.changes,
            error,
            ..Recorded::default()
        })
    }

    fn add_interim_step(&self, recorder: &mut Recorder, found: &Bundle) -> Result<()> {
        let time = &found.manifest.created_at;
        // Another publisher may have added a later step meanwhile.
        let last = self.last_shown(recorder.head(), found.manifest.source.kind());
        let last = last.filter(|last| last.manifest.created_at < *time);
        let changes = last.and_then(|last| changes(&last, found));
        if changes.as_deref().is_some_and(names_a_change) {
            let step = Step {
                command: INTERIM_COMMAND.to_owned(),
                command_started_at: time.clone(),
                command_finished_at: time.clone(),
                publish_reason: "outside-edit".to_owned(),
                note: Some(INTERIM_NOTE.to_owned()),
                changes,
                ..Step::default()
            };
            recorder.push(step, Some(found))?;
        }
        Ok(())
    }

    /// The bundle of the session's last step with that kind of source.
    fn last_shown(&self, head: &Head, kind: &str) -> Option<Bundle> {
        self.store.find(head.bundle_by_source.get(kind)?)
    }

    fn add_step(
        &self,
        recorder: &mut Recorder,
        cause: StepCause,
        bundle: Option<&Bundle>,
    ) -> Result<Step> {
        let earlier =
            |bundle: &Bundle| self.last_shown(recorder.head(), bundle.manifest.source.kind());
        let changes = bundle.and_then(|bundle| changes(&earlier(bundle)?, bundle));
        let step = Step {
            command: self.command.clone(),
            command_started_at: timestamp(cause.started_at),
            command_finished_at: timestamp(SystemTime::now()),
            publish_reason: cause.reason.to_owned(),
            note: cause.note,
            changes: changes.filter(|it| !cause.is_unseen || names_a_change(it)),
            ..Step::default()
        };
        Ok(recorder.push(step, bundle)?)
    }
}

/// It looks before it locks, so that a mistyped name makes no folder, and again once it has the lock.
fn active(session: &LiveSession) -> Result<Recorder> {
    let is_active = session.head()?.is_some_and(|head| head.is_active());
    let recorder = is_active.then(|| session.recorder()).transpose()?;
    recorder
        .filter(|it| it.head().is_active())
        .ok_or_else(|| PreviewError::NotActive(session.name()))
}

fn request_of(session: &LiveSession, head: &Head) -> Result<Request> {
    let mut fields = head.options.clone();
    fields.insert("recipe".into(), head.recipe.as_str().into());
    serde_json::from_value(fields.into()).map_err(|error| {
        let message = format!("its recipe cannot be used ({error}); start the session again");
        FileError::new(&session.dir().join(LiveSession::FILE), message).into()
    })
}

fn names_a_change(changes: &str) -> bool {
    changes != Changes::default().to_string()
}

fn changes(before: &Bundle, after: &Bundle) -> Option<String> {
    if before.manifest.source.project_fingerprint == after.manifest.source.project_fingerprint {
        return Some(Changes::default().to_string());
    }
    let (before, after) = (read_objects(before).ok()?, read_objects(after).ok()?);
    Some(Changes::between(&before, &after).to_string())
}
