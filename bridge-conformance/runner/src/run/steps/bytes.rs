//! Turns the pieces of a `send` into bytes.

use serde_json::Value;
use sketchrig_scenario::Piece;
use sketchrig_scenario::values::{GENERATED_BYTES_MAX, Scope, text_of};

use crate::run::Stop;

pub fn assemble(pieces: &[Piece], scope: &Scope) -> Result<Vec<u8>, Stop> {
    assemble_within(pieces, scope, GENERATED_BYTES_MAX)
}

fn assemble_within(pieces: &[Piece], scope: &Scope, bytes_max: usize) -> Result<Vec<u8>, Stop> {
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
            Piece::Framed(inner) => {
                push_frame(&mut bytes, &assemble_within(inner, scope, bytes_max)?)
            }
            Piece::Header(length) => {
                bytes.extend((scope.expand_count(length, u32::MAX.into())? as u32).to_be_bytes());
            }
            Piece::Text(text) => bytes.extend_from_slice(text_of(&scope.expand(text)?).as_bytes()),
            Piece::Hex(digits) => bytes.extend(
                hex::decode(digits.replace(' ', ""))
                    .map_err(|error| Stop::Error(format!("`hex: {digits}`: {error}")))?,
            ),
            Piece::PadTo(length) => {
                let length = scope.expand_count(length, bytes_max as u64)? as usize;
                bytes.extend_from_slice(&b" ".repeat(length.saturating_sub(bytes.len())));
            }
            Piece::Pause => return Err(Stop::Error("a `pause` cannot be inside `framed`".into())),
        }
        if bytes.len() > bytes_max {
            return Err(Stop::Error(format!(
                "one `send` writes at most {bytes_max} bytes at a time"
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_send_may_reach_its_limit() {
        let frame_of = |length: u64| {
            let pieces = [Piece::Framed(vec![Piece::PadTo(length.into())])];
            assemble_within(&pieces, &Scope::default(), 6)
        };
        assert_eq!(frame_of(2).unwrap(), b"\0\0\0\x02  ");
        assert!(frame_of(3).unwrap_err().to_string().contains("at most 6 bytes"));
    }
}
