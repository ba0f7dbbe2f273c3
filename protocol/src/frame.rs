//! Frames: a 4-byte big-endian length, then that many bytes.

use bytes::{Buf, Bytes, BytesMut};

use crate::limits::{FRAME_BYTES_MAX, READ_BYTES_MAX};

pub const HEADER_BYTES: usize = 4;
/// A buffer that grew past this is given back once frames are small again.
const LARGE_FRAME_BYTES: usize = 2 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a frame of {length} bytes is outside the allowed 1 to {max}")]
pub struct BadLength {
    pub length: usize,
    pub max: usize,
}

/// Cuts a byte stream into frame bodies. Each byte is copied once, into the buffer; a body is a
/// view of it.
#[derive(Debug, Default)]
pub struct Decoder {
    buffer: BytesMut,
    holds_large_buffer: bool,
}

impl Decoder {
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    /// The buffer, with room for one read, for a socket to append to.
    pub fn read_buffer(&mut self) -> &mut BytesMut {
        self.buffer.reserve(READ_BYTES_MAX);
        &mut self.buffer
    }

    /// The next complete body, if any. A bad length is judged from the header alone, and is final:
    /// the stream has no way to find the next frame.
    #[inline]
    pub fn next_frame(&mut self, bytes_max: usize) -> Result<Option<Bytes>, BadLength> {
        let Some(header) = self.buffer.first_chunk() else { return Ok(None) };
        let length = checked(u32::from_be_bytes(*header) as usize, bytes_max)?;
        if length > LARGE_FRAME_BYTES {
            self.holds_large_buffer = true;
        } else if std::mem::take(&mut self.holds_large_buffer) {
            self.buffer = BytesMut::from(&self.buffer[..]);
        }
        let missing = (HEADER_BYTES + length).saturating_sub(self.buffer.len());
        if missing > 0 {
            // Room for the read that overshoots too, or the whole frame would move at its end.
            if missing > READ_BYTES_MAX {
                self.buffer.reserve(missing + READ_BYTES_MAX);
            }
            return Ok(None);
        }
        self.buffer.advance(HEADER_BYTES);
        Ok(Some(self.buffer.split_to(length).freeze()))
    }
}

/// Appends a frame whose body `write_body` appends. On a bad length, `out` is left as it was.
pub fn encode_with(
    out: &mut Vec<u8>,
    write_body: impl FnOnce(&mut Vec<u8>),
) -> Result<(), BadLength> {
    let start = out.len();
    out.extend_from_slice(&[0; HEADER_BYTES]);
    write_body(out);
    let length = checked(out.len() - start - HEADER_BYTES, FRAME_BYTES_MAX)
        .inspect_err(|_| out.truncate(start))?;
    out[start..start + HEADER_BYTES].copy_from_slice(&(length as u32).to_be_bytes());
    Ok(())
}

pub fn encode(body: &[u8]) -> Result<Vec<u8>, BadLength> {
    let mut frame = Vec::with_capacity(HEADER_BYTES + body.len());
    encode_with(&mut frame, |out| out.extend_from_slice(body)).map(|()| frame)
}

#[inline]
fn checked(length: usize, max: usize) -> Result<usize, BadLength> {
    if (1..=max).contains(&length) { Ok(length) } else { Err(BadLength { length, max }) }
}
