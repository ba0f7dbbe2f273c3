//! A successful result.

use serde::Serialize;
use serde_json::Value;
use sketchrig_project::tidy;

#[derive(Debug, Clone)]
pub struct Reply {
    /// A JSON object. It is also the reply's text, unless there is a `text_key`.
    pub structured: Value,
    /// The key whose value stands alone as the text.
    pub text_key: Option<&'static str>,
    pub png_base64: Option<String>,
    /// A JSON pointer, below which only the start of each list is worth an agent's reading.
    pub abridged: Option<&'static str>,
    /// Set by an editing tool whose call, a dry run for one, was no edit.
    pub changed_nothing: bool,
}

impl Reply {
    /// Numbers are rounded to the nanometre.
    pub fn json(object: impl Serialize) -> Self {
        Self::verbatim(tidy(object))
    }

    /// As [`Self::json`], with only the start of each long list.
    pub fn abridged(object: impl Serialize) -> Self {
        Self { abridged: Some(""), ..Self::json(object) }
    }

    pub fn verbatim(structured: Value) -> Self {
        Self {
            structured,
            text_key: None,
            png_base64: None,
            abridged: None,
            changed_nothing: false,
        }
    }
}
