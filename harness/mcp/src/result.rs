//! How a reply or a failure is sent, within the limits.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::Value;
use sketchrig_protocol::code;

use crate::call::blocking;
use crate::limit::{self, CUT, Rests};
use crate::{Failure, Reply};

pub async fn of_reply(reply: Reply, rests: &Rests) -> Result<CallToolResult, Failure> {
    let Reply { mut structured, text_key, png_base64, abridged, .. } = reply;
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

pub fn of_failure(failure: Failure, rests: &Rests) -> CallToolResult {
    let shown = limit::fit(failure.into_json(), None, rests);
    let mut result = CallToolResult::error(vec![ContentBlock::text(text_of(&shown))]);
    result.structured_content = Some(shown);
    result
}

/// Some clients give the model only the text of a failure, so its lists follow the sentences.
fn text_of(failure: &Value) -> String {
    let text_at = |path| failure.pointer(path).and_then(Value::as_str).unwrap_or_default();
    let (message, next) = (text_at("/error/message"), text_at("/next"));
    let sentence = message.trim_end_matches('.');
    let text = match failure["error"]["code"].as_i64() {
        // This one is for the user, who alone can open the gate.
        Some(number) if number == i64::from(code::EVAL_DISABLED) => message.to_owned(),
        Some(number) => format!("[{number}] {sentence}. {next}"),
        None => format!("{sentence}. {next}"),
    };
    let mut lists = failure.as_object().cloned().unwrap_or_default();
    lists.retain(|key, value| value.is_array() || key.ends_with("_total") || key == CUT);
    if lists.is_empty() { text } else { format!("{text}\n{}", Value::from(lists)) }
}
