//! The budgets and deadlines that only a simulated clock and network can pin down exactly.

use std::cell::Cell;
use std::io;
use std::time::Duration;

use bytes::BytesMut;
use rstest::rstest;
use serde_json::json;
use sketchrig_protocol::auth::Secret;
use sketchrig_protocol::frame;
use sketchrig_sim::{MemoryNetwork, Network, Peer};

use crate::rig::{Rig, codes, hello, make_cube, replies, request, tool};

const FULL_READ: usize = 50 * 65_536;

fn padded_to(frame_bytes: usize, frame: &[u8]) -> Vec<u8> {
    let mut body = frame[4..].to_vec();
    body.append(&mut vec![b' '; frame_bytes - body.len()]);
    frame::encode(&body).unwrap()
}

#[test]
fn each_client_gets_fifty_reads_of_64_kib_per_tick() {
    let mut rig = Rig::new();
    let peers = [rig.client(), rig.client()];
    peers.iter().for_each(|peer| peer.send(padded_to(FULL_READ + 6, &tool(1, "get_version"))));
    let (first, second) = (rig.tick(), rig.tick());
    assert_eq!((first.bytes_read, first.dispatched), (2 * FULL_READ, 0));
    assert_eq!((second.bytes_read, second.dispatched), (2 * 10, 2));
}

#[test]
fn short_reads_count_against_the_budget_too() {
    let mut rig = Rig::new();
    let peer = rig.client();
    tool(1, "get_version").into_iter().for_each(|byte| peer.send(vec![byte]));
    assert_eq!(rig.tick().bytes_read, 50);
}

#[test]
fn requests_run_in_accept_order_then_arrival_order() {
    let mut rig = Rig::new();
    let (early, late) = (rig.client(), rig.client());
    late.send(make_cube("late"));
    early.send([make_cube("early 1"), make_cube("early 2")].concat());
    rig.tick();
    assert_eq!(rig.names(), ["early 1", "early 2", "late"]);
}

#[test]
fn a_flood_is_held_at_256_requests_while_others_are_served() {
    let mut rig = Rig::new();
    let (flood, quiet) = (rig.client(), rig.client());
    flood.send((0..3000).flat_map(|id| tool(id, "get_version")).collect::<Vec<u8>>());
    quiet.send(tool(1, "get_version"));
    assert_eq!(rig.tick().dispatched, 256 + 1);
    assert!(flood.unread_bytes() > 0);
    assert_eq!(codes(&quiet), [0]);
    rig.settle();
    assert!(replies(&flood).iter().map(|reply| reply["id"].as_u64().unwrap()).eq(0..3000));
}

/// Every look at the clock costs a millisecond.
struct SlowMachine<'a>(&'a mut MemoryNetwork, Cell<u64>);

impl Network for SlowMachine<'_> {
    type Socket = Peer;

    fn now(&self) -> Duration {
        Duration::from_millis(self.1.replace(self.1.get() + 1))
    }

    fn accept(&mut self) -> io::Result<(Peer, bool)> {
        self.0.accept()
    }

    fn read(&mut self, socket: &mut Peer, buffer: &mut BytesMut, max: usize) -> io::Result<usize> {
        self.0.read(socket, buffer, max)
    }

    fn write(&mut self, socket: &mut Peer, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(socket, bytes)
    }

    fn finish(&mut self, socket: &mut Peer) {
        self.0.finish(socket);
    }
}

#[test]
fn dispatch_stops_after_eight_milliseconds() {
    let mut rig = Rig::new();
    let peer = rig.client();
    peer.send(tool(1, "get_version").repeat(20));
    let report = rig.bridge.tick(&mut SlowMachine(&mut rig.network, Cell::new(0)));
    assert_eq!((report.dispatched, report.has_backlog), (8, true));
    assert_eq!(rig.tick().dispatched, 12);
    peer.send(tool(1, "get_version").repeat(8));
    let report = rig.bridge.tick(&mut SlowMachine(&mut rig.network, Cell::new(0)));
    assert_eq!((report.dispatched, report.has_backlog), (8, false));
}

#[test]
fn a_client_with_16_mib_unsent_waits_and_loses_nothing() {
    let mut rig = Rig::new();
    let (slow, other) = (rig.client(), rig.client());
    slow.limit_window(1 << 20);
    slow.send([tool("x".repeat(17 << 20), "get_version"), make_cube("held")].concat());
    rig.settle();
    rig.ask(&other, make_cube("served"));
    assert_eq!(rig.names(), ["served"]);
    let mut received = 0;
    while let count @ 1.. = slow.receive().len() {
        received += count;
        rig.wait_ms(4999);
    }
    assert_eq!(rig.names(), ["served", "held"]);
    assert!(received > 17 << 20 && !slow.is_closed());
}

#[test]
fn a_reader_that_takes_nothing_for_five_seconds_is_closed() {
    let mut rig = Rig::new();
    let peer = rig.client();
    peer.limit_window(1);
    peer.send(tool(1, "get_version"));
    rig.wait_ms(100);
    assert_eq!(rig.wake_at_ms(), Some(5100));
    rig.wait_ms(4999);
    assert!(!peer.is_closed());
    rig.wait_ms(1);
    assert!(peer.is_closed());
}

#[test]
fn the_write_deadline_is_judged_only_after_trying_to_write() {
    let mut rig = Rig::new();
    let peer = rig.client();
    peer.limit_window(1);
    peer.send(tool(1, "get_version"));
    rig.settle();
    peer.limit_window(usize::MAX);
    rig.wait_ms(60_000);
    assert_eq!((codes(&peer), peer.is_closed()), (vec![0], false));
}

#[test]
fn only_an_unfinished_handshake_times_out() {
    let mut rig = Rig::new();
    rig.wait_ms(1000);
    let (greeted, silent, late) =
        (rig.client(), rig.network.connect(true), rig.network.connect(true));
    rig.settle();
    assert_eq!(rig.wake_at_ms(), Some(31_000));
    rig.wait_ms(29_999);
    assert!(!silent.is_closed());
    late.send(hello());
    rig.wait_ms(1);
    assert_eq!([&greeted, &silent, &late].map(Peer::is_closed), [false, true, false]);
    assert_eq!((codes(&silent), codes(&late), rig.wake_at_ms()), (vec![], vec![0], None));
}

#[rstest]
#[case(4096, 0)]
#[case(4097, -32600)]
fn only_a_small_frame_is_taken_before_hello(#[case] bytes: usize, #[case] code: i64) {
    let mut rig = Rig::new();
    let peer = rig.network.connect(true);
    peer.send(padded_to(bytes, &hello()));
    rig.settle();
    assert_eq!((codes(&peer), peer.is_closed()), (vec![code], code != 0));
}

#[test]
fn a_large_frame_may_follow_hello_in_the_same_packet() {
    let mut rig = Rig::new();
    let peer = rig.network.connect(true);
    peer.send([hello(), padded_to(100_000, &make_cube("big"))].concat());
    peer.half_close();
    rig.settle();
    assert_eq!((codes(&peer), peer.is_closed()), (vec![0, 0], true));
}

#[rstest]
#[case::bad_header(vec![0; 4], -32600)]
#[case::bad_json(frame::encode(b"{").unwrap(), -32700)]
fn frames_ahead_of_a_bad_one_run_and_later_ones_do_not(#[case] bad: Vec<u8>, #[case] code: i64) {
    let mut rig = Rig::new();
    let (peer, bystander) = (rig.client(), rig.client());
    peer.send([make_cube("before"), bad, make_cube("after")].concat());
    rig.settle();
    assert_eq!((codes(&peer), rig.names()), (vec![0, code], vec!["before"]));
    assert!(peer.is_closed() && !bystander.is_closed());
}

#[test]
fn a_refused_client_is_drained_for_two_seconds_at_most() {
    let mut rig = Rig::new();
    let (stays, leaves) = (rig.client(), rig.client());
    [&stays, &leaves].iter().for_each(|peer| peer.send(vec![0xFF; 200_000]));
    rig.settle();
    assert_eq!((stays.unread_bytes(), rig.bridge.client_count()), (0, 2));
    drop(leaves);
    rig.wait_ms(1999);
    assert_eq!((rig.bridge.client_count(), rig.wake_at_ms()), (1, Some(2000)));
    rig.wait_ms(1);
    assert_eq!(rig.bridge.client_count(), 0);
}

#[test]
fn the_65th_client_is_closed_unless_one_leaves_in_the_same_tick() {
    let mut rig = Rig::new();
    let mut peers: Vec<Peer> = (0..64).map(|_| rig.client()).collect();
    let surplus = rig.network.connect(true);
    rig.settle();
    assert!(surplus.is_closed() && surplus.receive().is_empty());
    peers.pop();
    let successor = rig.network.connect(true);
    assert_eq!(rig.ask(&successor, hello())["result"]["client_id"], 64);
}

#[test]
fn ten_aborted_accepts_end_accepting_for_the_tick() {
    let mut rig = Rig::new();
    (0..10).for_each(|_| rig.network.connect_and_abort());
    let _peer = rig.network.connect(true);
    rig.tick();
    assert_eq!(rig.bridge.client_count(), 0);
    rig.tick();
    assert_eq!(rig.bridge.client_count(), 1);
}

#[rstest]
#[case::right_proof(Some("key"), vec![0, 0])]
#[case::wrong_proof(Some("guess"), vec![-32003])]
#[case::no_proof(None, vec![-32003])]
fn a_remote_client_gets_nothing_without_auth(
    #[case] key: Option<&str>,
    #[case] expected: Vec<i64>,
) {
    let mut rig = Rig::new();
    let peer = rig.network.connect(false);
    let greeting = rig.ask(&peer, hello());
    if let Some(key) = key {
        let proof = Secret::from(key).prove(greeting["result"]["nonce"].as_str().unwrap());
        peer.send(request(1, "auth", json!({ "proof": proof })));
    }
    peer.send(make_cube("remote"));
    rig.settle();
    assert_eq!((rig.names().len(), peer.is_closed()), (expected.len() - 1, expected.len() == 1));
    assert_eq!(codes(&peer), expected);
}

#[test]
fn a_tool_error_carries_the_time_and_at_most_512_bytes_of_arguments() {
    let mut rig = Rig::new();
    let peer = rig.client();
    rig.wait_ms(61_500);
    // `{"a":"` is 6 bytes and each `é` is 2, so with one `x` the cut falls inside a character.
    let arguments = json!({ "a": format!("x{}", "é".repeat(300)) });
    let reply =
        rig.ask(&peer, request(1, "tools/call", json!({ "name": "no", "arguments": arguments })));
    let cut = format!(r#"{{"a":"x{}...<truncated>"#, "é".repeat(252));
    assert_eq!(reply["error"]["data"]["params"], json!({ "_truncated": cut }));
    assert_eq!(reply["error"]["data"]["timestamp"], "1970-01-01T00:01:01Z");
}
