//! Ticks in which every client uses its whole budget of 50 reads, beside a plain copy of as much.
//!
//! Each client sends 64 MiB frames. The tick that completes a frame also parses it, so it is left
//! out of the time. `first_frame` has a new connection for each frame, and so pays the system for
//! fresh memory, as does `copy_to_fresh_memory`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bytes::Bytes;
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sketchrig_protocol::frame;
use sketchrig_protocol::limits::{FRAME_BYTES_MAX, READ_BYTES_MAX, READS_PER_TICK_MAX};
use sketchrig_sim::{Bridge, MemoryNetwork, Peer};

const BUDGET_BYTES: usize = READS_PER_TICK_MAX * READ_BYTES_MAX;

struct Flood {
    bridge: Bridge<Peer>,
    network: MemoryNetwork,
    peers: Vec<Peer>,
    frame: Bytes,
    reconnects: bool,
}

impl Flood {
    fn new(clients: usize, frame: &Bytes, reconnects: bool) -> Self {
        let (bridge, network) = (Bridge::new(Default::default()), MemoryNetwork::default());
        let mut flood =
            Self { bridge, network, peers: Vec::new(), frame: frame.clone(), reconnects };
        flood.connect(clients);
        flood
    }

    fn connect(&mut self, clients: usize) {
        self.peers = (0..clients).map(|_| self.network.connect(true)).collect();
        self.peers.iter().for_each(|peer| peer.send(sketchrig_benches::hello()));
        while !self.bridge.tick(&mut self.network).is_idle() {}
    }

    /// Returns the ticks that it took, and the bytes of the first.
    fn drain_one_frame(&mut self) -> (usize, usize) {
        self.peers.iter().for_each(|peer| peer.send(self.frame.clone()));
        let ticks = std::iter::repeat_with(|| self.bridge.tick(&mut self.network).bytes_read);
        let reads: Vec<usize> = ticks.take_while(|bytes| *bytes > 0).collect();
        (reads.len(), reads[0])
    }

    fn time_a_full_tick(&mut self) -> Duration {
        if self.peers[0].unread_bytes() <= BUDGET_BYTES {
            while !self.bridge.tick(&mut self.network).is_idle() {}
            if self.reconnects {
                self.connect(self.peers.len());
            }
            self.peers.iter().for_each(|peer| peer.send(self.frame.clone()));
        }
        let started = Instant::now();
        let report = self.bridge.tick(&mut self.network);
        assert_eq!(report.bytes_read, BUDGET_BYTES * self.peers.len());
        started.elapsed()
    }
}

fn tick(criterion: &mut Criterion) {
    let mut body = br#"{"jsonrpc":"2.0","method":"none"}"#.to_vec();
    body.resize(FRAME_BYTES_MAX, b' ');
    let frame = Bytes::from(frame::encode(&body).unwrap());

    let mut group = criterion.benchmark_group("tick");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    for (name, clients) in [("full", 1), ("full", 8), ("full", 64), ("first_frame", 1)] {
        let mut flood = None;
        group.throughput(Throughput::Bytes((BUDGET_BYTES * clients) as u64));
        group.bench_function(BenchmarkId::new(name, clients), |bencher| {
            let flood = flood.get_or_insert_with(|| {
                let mut flood = Flood::new(clients, &frame, name == "first_frame");
                let (ticks, bytes) = flood.drain_one_frame();
                eprintln!("\n{clients} clients: {bytes} bytes per tick, {ticks} ticks for 64 MiB");
                flood
            });
            bencher.iter_custom(|ticks| (0..ticks).map(|_| flood.time_a_full_tick()).sum());
        });
    }

    // Like a tick, each copy takes the next 3.2 MB of the frame to the next 3.2 MB of a buffer.
    group.throughput(Throughput::Bytes(BUDGET_BYTES as u64));
    for (name, reallocates) in [("copy", false), ("copy_to_fresh_memory", true)] {
        let (mut pieces, mut buffer) = (frame.chunks_exact(BUDGET_BYTES).cycle(), Vec::new());
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                if buffer.capacity() - buffer.len() < BUDGET_BYTES {
                    buffer.clear();
                    if reallocates || buffer.capacity() == 0 {
                        buffer = Vec::with_capacity(FRAME_BYTES_MAX);
                    }
                }
                black_box(&mut buffer).extend_from_slice(pieces.next().unwrap());
            });
        });
    }
    let (from, mut to) = (&frame[..BUDGET_BYTES], vec![0; BUDGET_BYTES]);
    group.bench_function("copy_within_cache", |bencher| {
        bencher.iter(|| black_box(&mut to).copy_from_slice(black_box(from)));
    });
}

criterion_group!(benches, tick);
criterion_main!(benches);
