//! A successful result, and how it is sent.

use rmcp::model::{CallToolResult, ContentBlock};
use serde::Serialize;
use serde_json::Value;
use sketchrig_project::tidy;

use crate::Failure;
use crate::call::blocking;
use crate::limit::{self, CUT, Rests};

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

    pub(crate) async fn into_result(self, rests: &Rests) -> Result<CallToolResult, Failure> {
        let Self { mut structured, text_key, png_base64, abridged, .. } = self;
        if let Some(png) = png_base64 {
            let fit = move || Ok((limit::fit_picture(png, &mut structured)?, structured));
            let (png, report) = blocking(fit).await?;
            let text = ContentBlock::text(limit::fit(report, abridged, rests).to_string());
            // Given structured content, Codex and Claude Code pass only that to the model.
            return Ok(CallToolResult::success(vec![ContentBlock::image(png, "image/png"), text]));
        }
        let shown = limit::fit(structured, abridged, rests);
        let text = match (text_key.and_then(|key| shown[key].as_str()), shown.get(CUT)) {
            (None, _) => shown.to_string(),
            (Some(text), None) => text.to_owned(),
            (Some(text), Some(cut)) => format!("{text}\n{{\"{CUT}\":{cut}}}"),
        };
        let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
        result.structured_content = Some(shown);
        Ok(result)
    }
}
