//! Snippets of Ruby, run on a model that is somebody else's between them.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use serde::Deserialize;
use sketchrig_model::Model;

use crate::calls::{CallState, Pause};
use crate::interpreter::Interpreter;
use crate::link::Link;
use crate::marshal::Value;
use crate::{HostError, Job, Launch, Output, RESULT_BYTES_MAX};

/// How long Ruby may take to load the facade, or to come back for the next snippet.
const READY_TIME_MAX: Duration = Duration::from_secs(60);

/// Ruby starts with the first snippet, and again after one that it did not survive. Constants,
/// methods and globals last as long as it does. What snippets print is discarded.
#[derive(Default)]
pub struct Evaluator {
    running: Option<Running>,
    model_was_replaced: bool,
    operation_was_aborted: bool,
}

struct Running {
    interpreter: Interpreter,
    link: Link,
    state: CallState,
    /// The model's edit count when the last snippet ended; `None` if it is another model now.
    edits_seen: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum EvalError {
    #[error("{class}: {message}")]
    Raised { class: String, message: String, backtrace: Vec<String> },
    #[error(
        "RangeError: the result is {0} bytes, and the limit is {RESULT_BYTES_MAX}; return less"
    )]
    TooLarge(usize),
    #[error("Timeout::Error: the code ran for more than {0:?} and Ruby was stopped")]
    TimedOut(Duration),
    #[error("SystemExit: Ruby itself ended ({0})")]
    Crashed(String),
    #[error(transparent)]
    Host(#[from] HostError),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Outcome {
    Text { text: String },
    TooLarge { bytes: usize },
    Raised { class: String, message: String, backtrace: Vec<String>, aborted: bool },
}

impl Evaluator {
    /// The `to_s` of the snippet's last value. An operation that it leaves open is committed, as
    /// SketchUp would at the next edit, so the model never has open changes afterwards. If the
    /// snippet raises, that operation is aborted, unless it is transparent.
    pub fn eval(
        &mut self,
        model: &mut Model,
        code: &str,
        limit: Duration,
    ) -> Result<String, EvalError> {
        self.operation_was_aborted = false;
        let mut running = match self.running.take().and_then(Running::if_alive) {
            Some(running) => running,
            None => Running::start(model)?,
        };
        let outcome = running.run(model, code, limit);
        self.operation_was_aborted = outcome.is_err() && running.state.has_open_operation();
        self.model_was_replaced |= running.state.detach(model, outcome.is_ok());
        running.edits_seen = Some(model.edit_count());
        let outcome = outcome.map_err(|error| running.explain(&error, limit))?;
        self.running = Some(running);
        match outcome {
            Outcome::Text { text } => Ok(text),
            Outcome::TooLarge { bytes } => Err(EvalError::TooLarge(bytes)),
            Outcome::Raised { class, message, backtrace, aborted } => {
                self.operation_was_aborted = aborted;
                Err(EvalError::Raised { class, message, backtrace })
            }
        }
    }

    /// Whether the last snippet failed inside an operation, which was then taken back.
    pub fn operation_was_aborted(&self) -> bool {
        self.operation_was_aborted
    }

    /// Says that the next snippet's model is not the last one's.
    pub fn forget_model(&mut self) {
        self.running.iter_mut().for_each(|running| running.edits_seen = None);
    }

    /// Whether a snippet has opened another model since this was last asked.
    pub fn take_model_replaced(&mut self) -> bool {
        std::mem::take(&mut self.model_was_replaced)
    }
}

impl Running {
    fn start(model: &mut Model) -> Result<Self, HostError> {
        let (stdout, stderr) = (Output::Discard, Output::Discard);
        let launch = Launch { jobs: vec![Job::Snippets], stdout, stderr, ..Launch::default() };
        let (interpreter, link) = Interpreter::start(&launch)?;
        Ok(Self {
            interpreter,
            link,
            state: CallState::new(model),
            edits_seen: Some(model.edit_count()),
        })
    }

    fn if_alive(mut self) -> Option<Self> {
        matches!(self.interpreter.child.try_wait(), Ok(None)).then_some(self)
    }

    fn run(&mut self, model: &mut Model, code: &str, limit: Duration) -> io::Result<Outcome> {
        let change = match self.edits_seen {
            None => {
                self.state = CallState::new(model);
                Value::symbol("replaced")
            }
            Some(seen) if seen == model.edit_count() => Value::Nil,
            Some(_) => Value::symbol("edited"),
        };
        self.state.attach(model);
        let ready_by = Some(Instant::now() + READY_TIME_MAX);
        while self.state.serve(model, &mut self.link, ready_by)? != Pause::WantsSnippet {}
        let deadline = Instant::now().checked_add(limit);
        self.link.send(&self.state.reply(model, [code.into(), change].into()), deadline)?;
        match self.state.serve(model, &mut self.link, deadline)? {
            Pause::Report(outcome) => Ok(serde_json::from_value(outcome)?),
            Pause::WantsSnippet => Err(io::Error::other("Ruby gave no result")),
        }
    }

    fn explain(&mut self, error: &io::Error, limit: Duration) -> EvalError {
        if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) {
            return EvalError::TimedOut(limit);
        }
        let child = &mut self.interpreter.child;
        // A process that is already ending keeps its own status.
        let _ = child.kill();
        EvalError::Crashed(child.wait().map_or_else(|error| error.to_string(), |it| it.to_string()))
    }
}
