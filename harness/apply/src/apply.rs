//! One run: check, read the model, rehearse, send, audit, record.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;

use sketchrig_compiler::{Assets, CompiledDesign, compile};
use sketchrig_project::Project;
use sketchrig_protocol::limits::FRAME_BYTES_MAX;
use sketchrig_protocol::{Authentication, Capability, Client, ClientError, RpcError, code};
use sketchrig_protocol::{Trace, TraceResult};

use crate::changes::{Changes, Clean};
use crate::report::listed;
use crate::survey::{Reading, Survey, top_level_count};
use crate::{ApplyError, ApplyReport, ApplyStatus, Audit, HandEdit, Placed, Rehearsal};
use crate::{feedback, identity};

#[derive(Debug, Clone, Copy, Default)]
pub struct ApplyOptions {
    /// Builds what has no errors, instead of refusing the run.
    pub allow_partial: bool,
    /// Refuses the run for warnings too.
    pub strict: bool,
    pub clean: Option<Clean>,
    /// Reads the model and says what would change, but changes neither it nor any file.
    pub dry_run: bool,
    /// The bridge is a simulator that ends with this process, so its scene is nobody's real one.
    pub temporary: bool,
}

/// What a run is about to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Checking,
    Reading,
    Rehearsing,
    Sending,
    Auditing,
    Recording,
}

/// Brings the bridge's model in line with `project`, all or nothing, as one undo step.
///
/// `progress` may cancel the run up to and including [`Stage::Sending`]; later it is only told.
/// Dropping the future is safe too: the next run finds from the marks what this one did.
pub async fn apply(
    project: &Project,
    client: &Client,
    options: ApplyOptions,
    progress: impl FnMut(Stage) -> ControlFlow<()>,
) -> Result<ApplyReport, ApplyError> {
    let mut run = Run { project, client, options, progress, report: ApplyReport::default() };
    match run.perform().await {
        Ok((status, message)) | Err(Stop::Early(status, message)) => {
            Ok(run.report.ending(status, message))
        }
        Err(Stop::Error(error)) => Err(error),
    }
}

enum Stop {
    Early(ApplyStatus, String),
    Error(ApplyError),
}

impl<E: Into<ApplyError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

struct Run<'a, Progress> {
    project: &'a Project,
    client: &'a Client,
    options: ApplyOptions,
    progress: Progress,
    report: ApplyReport,
}

impl<'a, Progress: FnMut(Stage) -> ControlFlow<()>> Run<'a, Progress> {
    async fn perform(&mut self) -> Result<(ApplyStatus, String), Stop> {
        let design = self.compile_for_bridge().await?;
        let before = identity::survey(self.client, self.project, &design.objects).await?;
        self.report.backend = Some(before.backend);
        self.report.model_id = Some(before.model_id.clone());
        let changes = Changes::between(&design.objects, &before.marked, self.options.clean);
        self.protect_hand_work(&design, &changes, &before)?;
        if self.options.dry_run {
            return self.report_dry_run(&changes).await;
        }
        if changes.is_empty() && !self.cleans_all() {
            self.count(&changes);
            return self.record(&before.project_id, &changes, Audit::default());
        }
        self.send(&design, &changes, &before).await?;

        self.enter(Stage::Auditing)?;
        let after = Survey::take(self.client, before.project_id.clone(), Reading::Measures).await;
        let after = after.map_err(ApplyError::Audit)?;
        let remaining = Changes::between(&design.objects, &after.marked, None);
        let mut audit = Audit::of(&changes, &before.marked, &remaining, &after.marked);
        if self.cleans_all() {
            let total = top_level_count(self.client).await.map_err(ApplyError::Audit)?;
            audit.expect_only(after.marked.len(), total);
        }
        self.record(&before.project_id, &remaining, audit)
    }

    fn cleans_all(&self) -> bool {
        self.options.clean == Some(Clean::All)
    }

    async fn report_dry_run(
        &mut self,
        changes: &Changes<'_>,
    ) -> Result<(ApplyStatus, String), Stop> {
        self.count(changes);
        if self.cleans_all() {
            self.report.deleted = top_level_count(self.client).await?;
        }
        Ok((ApplyStatus::DryRun, format!("A dry run, which changed nothing: {}.", self.counts())))
    }

    fn enter(&mut self, stage: Stage) -> Result<(), Stop> {
        if (self.progress)(stage).is_break() && stage <= Stage::Sending {
            return Err(Stop::Early(
                ApplyStatus::Cancelled,
                "Cancelled; nothing was changed.".into(),
            ));
        }
        Ok(())
    }

    /// A design's errors are told even when no bridge is up, so it is checked before connecting.
    async fn compile_for_bridge(&mut self) -> Result<CompiledDesign<'a>, Stop> {
        self.enter(Stage::Checking)?;
        let design = self.checked(Assets::Loadable)?;
        self.enter(Stage::Reading)?;
        let session = self.client.session().await?;
        let loads_assets = session.hello.offers(Capability::Skp)
            && matches!(session.authentication, Authentication::Accepted);
        let mut definitions = design.objects.iter().filter_map(|object| object.definition());
        if !loads_assets && definitions.any(|definition| definition.asset.is_some()) {
            self.report.backend = Some(session.hello.backend);
            return self.checked(Assets::Unloadable);
        }
        Ok(design)
    }

    fn checked(&mut self, assets: Assets) -> Result<CompiledDesign<'a>, Stop> {
        let design = compile(self.project, assets);
        let report = &mut self.report;
        report.findings = design.findings();
        report.skipped_instances = design.skipped();
        report.skipped_count = report.skipped_instances.len();
        let (errors, warnings) = report.findings.split_at(design.errors.len());
        let (reason, blocking) = match self.options {
            ApplyOptions { allow_partial: false, .. } if !errors.is_empty() => {
                ("the design has errors", errors)
            }
            ApplyOptions { strict: true, .. } if !warnings.is_empty() => {
                ("a strict run allows no warnings", warnings)
            }
            _ => return Ok(design),
        };
        let list = listed(blocking.iter().map(|finding| &finding.message));
        Err(Stop::Early(
            ApplyStatus::NotExecuted,
            format!("Nothing was changed, as {reason}: {list}."),
        ))
    }

    /// Refuses a run that would lose any, unless it is a clean.
    fn protect_hand_work(
        &mut self,
        design: &CompiledDesign,
        changes: &Changes,
        before: &Survey,
    ) -> Result<(), Stop> {
        let is_another_projects =
            identity::is_another_projects(self.project, &design.objects, before);
        let losses = |changes: &Changes| -> Vec<HandEdit> {
            let others = ["built by another project of this name"];
            match is_another_projects {
                true => changes.delete.iter().filter_map(|it| it.hand_edit(&others)).collect(),
                false => changes.losses(),
            }
        };
        let report = &mut self.report;
        if self.options.clean.is_some() {
            report.discarded = losses(changes);
            return Ok(());
        }
        report.conflicts = losses(changes);
        if report.conflicts.is_empty() {
            return Ok(());
        }
        let named: HashSet<_> = report.conflicts.iter().map(|it| it.entity_id).collect();
        let others = &mut report.clean_would_also_discard;
        *others = losses(&Changes::between(&design.objects, &before.marked, Some(Clean::Managed)));
        others.retain(|it| !named.contains(&it.entity_id));
        let mut message =
            format!("Nothing was changed, as work would be lost: {}.", listed(&report.conflicts));
        if is_another_projects {
            message += " Remove metadata.project_id from this project's file to build both.";
        } else if !others.is_empty() {
            message += &format!(" Cleaning the whole project would lose more: {}.", listed(others));
        }
        Err(Stop::Early(ApplyStatus::NotExecuted, message))
    }

    async fn send(
        &mut self,
        design: &CompiledDesign<'_>,
        changes: &Changes<'_>,
        before: &Survey,
    ) -> Result<(), Stop> {
        self.enter(Stage::Rehearsing)?;
        let as_built = Rehearsal::as_built(design, &changes.create)?;
        let trace = Trace {
            label: Some(format!("Apply {}", self.project.model.project_name)),
            // Whatever was edited since the survey has not been looked at, and must not be lost.
            expected_revision: Some(before.revision),
            expected_model_id: Some(before.model_id.clone()),
            ..Trace::new(changes.operations(
                design,
                &before.project_id,
                &as_built,
                self.options.clean,
            ))
        };
        self.enter(Stage::Sending)?;
        match self.client.execute_trace(trace).await {
            Ok(TraceResult { results, .. }) => {
                self.count(changes);
                let cleaned = results.into_iter().find_map(|outcome| outcome.cleanup_info);
                self.report.deleted = cleaned.map_or(self.report.deleted, |it| it.deleted_count);
                Ok(())
            }
            Err(ClientError::Refused(error)) if error.blocker().is_none() => {
                let message = format!("Nothing was changed, as {}", refusal(&error, changes));
                self.report.error = Some(error);
                Err(Stop::Early(ApplyStatus::Failed, message))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn count(&mut self, changes: &Changes) {
        let report = &mut self.report;
        report.created_subjects = changes.create.iter().map(|object| object.subject()).collect();
        report.deleted_subjects = changes.delete.iter().map(|it| it.subject.clone()).collect();
        report.hand_edited =
            changes.keep.iter().filter_map(|(_, it)| it.hand_edit(&it.edits)).collect();
        (report.created, report.deleted) = (changes.create.len(), changes.delete.len());
        report.kept = changes.keep.len();
    }

    fn counts(&self) -> String {
        let ApplyReport { created, deleted, kept, skipped_count, .. } = self.report;
        let left_out =
            if skipped_count > 0 { format!(", {skipped_count} left out") } else { String::new() };
        let discarded = match &self.report.discarded[..] {
            [] => String::new(),
            work => format!(", discarding work done by hand: {}", listed(work)),
        };
        format!("{created} created, {deleted} deleted, {kept} kept{left_out}{discarded}")
    }

    /// `standing` is the model as it is after the run.
    fn record(
        &mut self,
        project_id: &str,
        standing: &Changes,
        audit: Audit,
    ) -> Result<(ApplyStatus, String), Stop> {
        self.enter(Stage::Recording)?;
        let placements =
            standing.keep.iter().filter_map(|(object, entity)| Placed::of(object, entity));
        self.report.placements = placements.collect();
        let ending = if audit.is_clean() {
            let status = if self.report.skipped_count > 0 {
                ApplyStatus::Partial
            } else {
                ApplyStatus::Success
            };
            (status, format!("{}.", self.counts()))
        } else {
            let message = format!(
                "The scene is not as rehearsed: {}. One undo takes the run back.",
                listed(audit.faults())
            );
            (ApplyStatus::PostExecutionAuditFailed, message)
        };
        self.report.status = ending.0;
        self.report.audit = Some(audit);
        let run = feedback::FinishedRun {
            project_id,
            standing: &standing.keep,
            report: &self.report,
            temporary: self.options.temporary,
        };
        self.report.sync = Some(run.write(self.project).map_err(ApplyError::Feedback)?);
        Ok(ending)
    }
}

fn refusal(error: &RpcError, changes: &Changes) -> String {
    match error.data.get("operation_id").and_then(|id| id.as_str()) {
        Some(id) => format!("`{id}` was refused: {error}"),
        // A request of ours is invalid only for its size.
        None if error.code == code::INVALID_REQUEST => format!(
            "{} new objects do not fit in the {} MiB that one run can send. Apply a part of the \
             design and then add the rest, or split it into several projects.",
            changes.create.len(),
            FRAME_BYTES_MAX >> 20,
        ),
        None => format!("the trace was refused: {error}"),
    }
}

impl Stage {
    pub const COUNT: usize = Self::Recording as usize + 1;

    /// From 0. A run that has nothing to send skips some.
    pub fn number(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Checking => "checking the design",
            Self::Reading => "reading the model",
            Self::Rehearsing => "rehearsing on the simulator",
            Self::Sending => "building",
            Self::Auditing => "auditing the scene",
            Self::Recording => "writing feedback",
        })
    }
}
