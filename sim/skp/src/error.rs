use sketchrig_model::LimitError;

/// Why a file cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SkpError {
    #[error("it is not a SketchUp file; check that this is the file that you meant")]
    Foreign,
    #[error("it ends too soon; copy or download it again")]
    Truncated,
    #[error("it is from {0}, which is older than version 6; save it again in a later SketchUp")]
    TooOld(String),
    #[error("it is from SketchUp {0}, whose format is newer than any that Sketchrig reads")]
    TooNew(String),
    #[error("it is damaged: {0}; open it in SketchUp and save it again")]
    Damaged(String),
    #[error("it is past a limit: {0}")]
    TooLarge(String),
}

impl From<LimitError> for SkpError {
    fn from(error: LimitError) -> Self {
        Self::TooLarge(error.to_string())
    }
}

pub(crate) type Result<T> = std::result::Result<T, SkpError>;

/// For arrays, dictionaries, tag folders and XML elements.
pub(crate) const DEPTH_MAX: usize = 64;

pub(crate) fn damaged(why: impl Into<String>) -> SkpError {
    SkpError::Damaged(why.into())
}

/// The depth of what is inside something at `depth`.
pub(crate) fn deeper(depth: usize, what: &str) -> Result<usize> {
    let too_deep = || SkpError::TooLarge(format!("its {what} nest over {DEPTH_MAX} deep"));
    (depth < DEPTH_MAX).then_some(depth + 1).ok_or_else(too_deep)
}
