//! Decoding a stream that arrives in 64 KiB reads, beside a plain copy of the same bytes.
//!
//! The decoder copies each byte once, so large frames should cost about one copy, and small ones a
//! few tens of nanoseconds each.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sketchrig_benches as _;
use sketchrig_protocol::frame::{self, Decoder};
use sketchrig_protocol::limits::{FRAME_BYTES_MAX, READ_BYTES_MAX};

const STREAM_BYTES: usize = 4 << 20;

fn framing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("framing");
    for (name, size) in [("200B", 200), ("4KiB", 4 << 10), ("1MiB", 1 << 20), ("60MiB", 60 << 20)] {
        let count = STREAM_BYTES.div_ceil(size);
        let stream = frame::encode(&vec![b'x'; size]).unwrap().repeat(count);
        group.throughput(Throughput::Elements(count as u64));

        let mut decoder = Decoder::default();
        group.bench_function(BenchmarkId::new("decode", name), |bencher| {
            bencher.iter(|| assert_eq!(decode(&mut decoder, &stream), count));
        });
        let mut copy = vec![0; stream.len()];
        group.bench_function(BenchmarkId::new("copy", name), |bencher| {
            bencher.iter(|| black_box(&mut copy).copy_from_slice(black_box(&stream)));
        });
    }
}

fn decode(decoder: &mut Decoder, stream: &[u8]) -> usize {
    let mut count = 0;
    for read in stream.chunks(READ_BYTES_MAX) {
        decoder.push(read);
        while let Some(body) = decoder.next_frame(FRAME_BYTES_MAX).unwrap() {
            black_box(body);
            count += 1;
        }
    }
    count
}

criterion_group!(benches, framing);
criterion_main!(benches);
