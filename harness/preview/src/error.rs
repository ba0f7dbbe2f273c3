use std::fmt::Display;

use sketchrig_apply::ApplyError;
use sketchrig_files::FileError;
use sketchrig_protocol::{Blocker, ClientError};
use sketchrig_render::RenderError;

/// Why nothing was published.
#[derive(Debug, thiserror::Error)]
pub enum PreviewError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Bridge(#[from] ClientError),
    #[error(transparent)]
    Replay(#[from] ApplyError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error("{field}: {message}")]
    Invalid { field: &'static str, message: String },
    #[error("the live session `{0}` is not active; start it first")]
    NotActive(String),
    /// There is nothing to show, for the reason given.
    #[error("{0}")]
    Unavailable(String),
}

impl PreviewError {
    pub(crate) fn invalid(field: &'static str, message: impl Display) -> Self {
        Self::Invalid { field, message: message.to_string() }
    }

    /// What a person has to change on the bridge's side, if that is the cause.
    pub fn blocker(&self) -> Option<Blocker> {
        match self {
            Self::Bridge(error) => error.blocker(),
            Self::Replay(error) => error.blocker(),
            _ => None,
        }
    }
}
