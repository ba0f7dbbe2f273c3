use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rstest::rstest;
use sketchrig_protocol::frame::{BadLength, Decoder, encode, encode_with};
use sketchrig_protocol::limits::FRAME_BYTES_MAX;

fn decode_in_chunks(stream: &[u8], chunk_sizes: &[usize]) -> Vec<Vec<u8>> {
    let (mut decoder, mut bodies, mut rest) = (Decoder::default(), Vec::new(), stream);
    for size in chunk_sizes.iter().cycle() {
        let Some(chunk) = rest.split_off(..rest.len().min(*size)).filter(|it| !it.is_empty())
        else {
            break;
        };
        decoder.push(chunk);
        while let Some(body) = decoder.next_frame(FRAME_BYTES_MAX).unwrap() {
            bodies.push(body);
        }
    }
    // Read last, to show that later pushes leave earlier bodies alone.
    bodies.iter().map(|body| body.to_vec()).collect()
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_chunking_gives_the_same_frames(
        bodies in prop::collection::vec(prop::collection::vec(any::<u8>(), 1..300), 0..8),
        chunk_sizes in prop::collection::vec(1..400_usize, 1..8),
    ) {
        let stream: Vec<u8> = bodies.iter().flat_map(|body| encode(body).unwrap()).collect();
        prop_assert_eq!(decode_in_chunks(&stream, &chunk_sizes), bodies);
    }
}

#[test]
fn small_frames_survive_around_large_ones() {
    let bodies = [vec![1; 5], vec![2; 3 << 20], vec![3; 7], vec![4; 70_000], vec![5; 1]];
    let stream = bodies.iter().map(|body| encode(body).unwrap()).collect::<Vec<_>>().concat();
    assert!(decode_in_chunks(&stream, &[65_536]) == bodies);
}

#[test]
fn the_length_is_big_endian() {
    assert_eq!(encode(&[7; 258]).unwrap()[..5], [0, 0, 1, 2, 7]);
}

#[rstest]
#[case(0, false)]
#[case(1, true)]
#[case(67_108_864, true)]
#[case(67_108_865, false)]
#[case(u32::MAX, false)]
fn a_length_is_judged_from_the_header(#[case] length: u32, #[case] is_allowed: bool) {
    let mut decoder = Decoder::default();
    decoder.push(&length.to_be_bytes());
    let refusal = BadLength { length: length as usize, max: FRAME_BYTES_MAX };
    assert_eq!(
        decoder.next_frame(FRAME_BYTES_MAX),
        if is_allowed { Ok(None) } else { Err(refusal) }
    );
}

#[test]
fn a_body_over_the_cap_leaves_the_output_as_it_was() {
    let mut out = vec![9];
    let result = encode_with(&mut out, |out| out.append(&mut vec![0; FRAME_BYTES_MAX + 1]));
    assert_eq!(result.unwrap_err().length, FRAME_BYTES_MAX + 1);
    assert_eq!(out, [9]);
}

fn capacity_after(decoder: &mut Decoder, bytes: &[u8]) -> usize {
    decoder.push(bytes);
    while decoder.next_frame(FRAME_BYTES_MAX).unwrap().is_some() {}
    decoder.read_buffer().capacity()
}

#[test]
fn a_large_frame_gets_its_room_at_once_and_gives_it_back() {
    let (mut decoder, frame) = (Decoder::default(), encode(&vec![1; 3 << 20]).unwrap());
    let room = capacity_after(&mut decoder, &frame[..4]);
    assert!((frame.len() + 65_536..2 * frame.len()).contains(&room), "{room}");
    assert_eq!(capacity_after(&mut decoder, &frame[4..1000]), room);
    capacity_after(&mut decoder, &frame[1000..]);
    capacity_after(&mut decoder, &encode(b"1").unwrap());
    assert!(!decoder.read_buffer().try_reclaim(1 << 20));
}
