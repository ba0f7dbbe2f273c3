//! However a stream is split, the decoder gives the frames that a plain reading of it gives.

#![no_main]

use sketchrig_protocol::frame::{BadLength, Decoder, HEADER_BYTES};
use sketchrig_protocol::limits::{FRAME_BYTES_MAX, HANDSHAKE_FRAME_BYTES_MAX};

type Frames = (Vec<Vec<u8>>, Option<BadLength>);

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [cap, read_size, stream @ ..] = input else { return };
    let max = [FRAME_BYTES_MAX, HANDSHAKE_FRAME_BYTES_MAX, 16, 1][usize::from(cap % 4)];
    assert_eq!(decoded(stream, usize::from(*read_size) + 1, max), read_plainly(stream, max));
});

fn decoded(stream: &[u8], read_size: usize, max: usize) -> Frames {
    let (mut decoder, mut bodies) = (Decoder::default(), Vec::new());
    for read in stream.chunks(read_size) {
        decoder.push(read);
        while let Some(frame) = decoder.next_frame(max).transpose() {
            match frame {
                Ok(body) => bodies.push(body.to_vec()),
                Err(bad) => return (bodies, Some(bad)),
            }
        }
    }
    (bodies, None)
}

fn read_plainly(mut stream: &[u8], max: usize) -> Frames {
    let mut bodies = Vec::new();
    while let Some((header, rest)) = stream.split_first_chunk::<HEADER_BYTES>() {
        let length = u32::from_be_bytes(*header) as usize;
        if length == 0 || length > max {
            return (bodies, Some(BadLength { length, max }));
        }
        let Some((body, rest)) = rest.split_at_checked(length) else { break };
        bodies.push(body.to_vec());
        stream = rest;
    }
    (bodies, None)
}
