//! Turns the pieces of a `send` into bytes.

use serde_json::Value;

use super::Stop;
use crate::Piece;
use crate::values::{GENERATED_BYTES_MAX, Scope, text_of};

pub fn assemble(pieces: &[Piece], scope: &Scope) -> Result<Vec<u8>, Stop> {
    let mut bytes = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Frame(message) => {
                push_frame(&mut bytes, scope.expand(message)?.to_string().as_bytes())
            }
            Piece::Frames(messages) => {
                let Value::Array(messages) = scope.expand(messages)? else {
                    return Err(Stop::Error("`frames` takes a list".into()));
                };
                messages
                    .iter()
                    .for_each(|message| push_frame(&mut bytes, message.to_string().as_bytes()));
            }
            Piece::Framed(inner) => push_frame(&mut bytes, &assemble(inner, scope)?),
            Piece::Header(length) => {
                bytes.extend((scope.expand_count(length, u32::MAX.into())? as u32).to_be_bytes());
            }
            Piece::Text(text) => bytes.extend_from_slice(text_of(&scope.expand(text)?).as_bytes()),
            Piece::Hex(digits) => bytes.extend(
                hex::decode(digits.replace(' ', ""))
                    .map_err(|error| Stop::Error(format!("`hex: {digits}`: {error}")))?,
            ),
            Piece::PadTo(length) => {
                let length = scope.expand_count(length, GENERATED_BYTES_MAX as u64)? as usize;
                bytes.extend_from_slice(&b" ".repeat(length.saturating_sub(bytes.len())));
            }
            Piece::Pause => return Err(Stop::Error("a `pause` cannot be inside `framed`".into())),
        }
        if bytes.len() > GENERATED_BYTES_MAX {
            return Err(Stop::Error(format!(
                "one `send` writes at most {GENERATED_BYTES_MAX} bytes at a time"
            )));
        }
    }
    Ok(bytes)
}

/// Frames any body, those that the protocol forbids included.
fn push_frame(bytes: &mut Vec<u8>, body: &[u8]) {
    bytes.extend((body.len() as u32).to_be_bytes());
    bytes.extend_from_slice(body);
}
