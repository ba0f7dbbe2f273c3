//! States that a person has to change before work can go on.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blocker {
    pub kind: BlockerKind,
    pub message: String,
    pub next_step: String,
    /// The request was sent, and may or may not have changed the model.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outcome_unknown: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockerKind {
    Unreachable,
    NotABridge,
    VersionMismatch,
    Unsupported,
    Busy,
    ConnectionLost,
    NoModel,
    ModelSwitched,
    ModelChanged,
    EditContextOpen,
    GestureInProgress,
    RollbackFailed,
}

impl Blocker {
    pub fn new(kind: BlockerKind, message: impl fmt::Display) -> Self {
        let next_step = kind.next_step().to_owned();
        Self { kind, message: message.to_string(), next_step, outcome_unknown: false }
    }

    #[must_use]
    pub fn with_unknown_outcome(mut self) -> Self {
        self.outcome_unknown = true;
        self.message.push_str("; the edit may or may not have run");
        self.next_step.push_str(" Look at the model before you repeat the edit.");
        self
    }
}

impl BlockerKind {
    fn next_step(self) -> &'static str {
        match self {
            Self::Unreachable => {
                "Start the bridge in SketchUp (Extensions > Sketchrig > Start), or run `sketchrig sim`."
            }
            Self::NotABridge => "Check the address, or run `sketchrig doctor`.",
            Self::VersionMismatch | Self::Unsupported => {
                "Install the Sketchrig extension with `sketchrig extension install`."
            }
            Self::Busy => "Close any open dialog in SketchUp, or let it finish, then try again.",
            Self::ConnectionLost => "Check that SketchUp and its bridge are still running.",
            Self::NoModel => "Open a model in SketchUp, then try again.",
            Self::ModelSwitched => {
                "Check that the right model is open and look up ids again, then repeat the request."
            }
            Self::ModelChanged => "Read the model again, then repeat the request.",
            Self::EditContextOpen => "Close the group that is open for editing, then try again.",
            Self::GestureInProgress => {
                "Finish with that tool in SketchUp and choose the Select tool, then try again."
            }
            Self::RollbackFailed => "Look at the model, and undo what the failed edit left.",
        }
    }
}

impl fmt::Display for Blocker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}. {}", self.message, self.next_step)
    }
}
