//! The step that an editing call adds to a live session.

use std::io::Cursor;
use std::path::Path;
use std::time::SystemTime;

use serde_json::json;
use sketchrig_bundles::{COMMAND_CHARS_MAX, Store};
use sketchrig_preview::{Producer, Source, StepCause};
use sketchrig_project::Object;
use tokio::sync::MutexGuard;

use crate::call::blocking;
use crate::state::ServerState;
use crate::{Call, Effect, Reply};

/// The call, for a step to show; the store takes evaluated code out. A long one is not serialised
/// past what a step keeps.
pub(crate) fn command_text(tool: &str, arguments: &Object) -> String {
    if arguments.is_empty() {
        return tool.to_owned();
    }
    let mut start = Cursor::new([0; 4 * COMMAND_CHARS_MAX]);
    // It fails once the buffer is full.
    let _ = serde_json::to_writer(&mut start, arguments);
    format!("{tool} {}", String::from_utf8_lossy(&start.get_ref()[..start.position() as usize]))
}

/// While a session is live, calls run one at a time, so that a step shows its own call's result.
pub(crate) async fn take_turn(server: &ServerState) -> Option<MutexGuard<'_, ()>> {
    if server.known_projects().iter().any(|dir| is_live(dir)) {
        Some(server.shared.step_turn.lock().await)
    } else {
        None
    }
}

/// Sets apart what was changed before this call. Its project is not chosen yet, so it looks at each.
pub(crate) async fn look_before(call: &Call, effect: Effect) -> StepCause {
    let mut cause = StepCause::since("mcp-edit", SystemTime::now());
    let is_edit = matches!(effect, Effect::EditsScene | Effect::EditsProject);
    let mut folders = call.server().known_projects();
    folders.retain(|dir| is_edit && is_live(dir));
    if folders.is_empty() {
        return cause;
    }
    let (call, runtime, unseen) = (call.clone(), tokio::runtime::Handle::current(), cause.clone());
    let looked = blocking(move || {
        for dir in folders {
            let producer = Producer::new(&dir, call.profile(), call.command().to_owned())?;
            runtime.block_on(producer.look_before(source(&call, effect), &mut cause));
        }
        Ok(cause)
    });
    looked.await.unwrap_or(unseen)
}

/// A step shows what its call changed: the rehearsed design, or the bridge's own picture of its
/// model. A scene tool names no project, so it adds a step in each that the server knows.
pub(crate) async fn record(call: &Call, effect: Effect, cause: StepCause, reply: &mut Reply) {
    let mut folders = match call.project() {
        Some(dir) => vec![dir.to_owned()],
        None => Vec::from_iter(call.server().known_projects()),
    };
    folders.retain(|dir| is_live(dir));
    if folders.is_empty() {
        return;
    }
    let (call, runtime) = (call.clone(), tokio::runtime::Handle::current());
    let recorded = blocking(move || {
        let (source, mut steps) = (source(&call, effect), Vec::new());
        for dir in folders {
            let producer = Producer::new(&dir, call.profile(), call.command().to_owned())?;
            steps.extend(runtime.block_on(producer.record(source, &cause)));
        }
        Ok(steps)
    });
    // The edit has happened, so its reply stands whatever became of the step.
    if let (Ok(steps), Some(fields)) = (recorded.await, reply.structured.as_object_mut()) {
        fields.insert("preview_steps".into(), json!(steps));
    }
}

fn source(call: &Call, effect: Effect) -> Source<'_> {
    if effect == Effect::EditsScene { Source::Bridge(call.client()) } else { Source::Sim }
}

fn is_live(dir: &Path) -> bool {
    Store::of_project(dir).is_ok_and(|store| store.is_live())
}
