//! What a tick reports, and how connections end.

use std::io::{self, ErrorKind};
use std::time::Duration;

use bytes::BytesMut;
use rstest::rstest;
use sketchrig_protocol::frame;
use sketchrig_sim::{Config, MemoryNetwork, Network, Peer, TickReport};

use crate::rig::{Rig, codes, config, hello, make_cube, tool};

#[test]
fn a_tick_reports_what_it_did() {
    let mut rig = Rig::new();
    let (_stays, leaves) = (rig.client(), rig.client());
    drop(leaves);
    let new = rig.network.connect(true);
    new.send(hello());
    let report = rig.tick();
    let (bytes_read, bytes_written) = (hello().len(), new.receive().len());
    let expected = TickReport {
        accepted: 1,
        bytes_read,
        bytes_written,
        dispatched: 1,
        closed: 1,
        has_backlog: false,
    };
    assert_eq!(report, expected);
}

#[test]
fn a_reply_that_takes_several_ticks_is_counted_once() {
    let mut rig = Rig::new();
    let peer = rig.client();
    peer.limit_window(5);
    peer.send(tool(1, "get_version"));
    for _ in 0..3 {
        assert_eq!((rig.tick().bytes_written, peer.receive().len()), (5, 5));
    }
}

#[test]
fn a_crowd_at_the_door_is_turned_away_64_at_a_time() {
    let mut rig = Rig::new();
    let _peers: Vec<Peer> = (0..200).map(|_| rig.network.connect(true)).collect();
    assert_eq!([(); 3].map(|()| rig.tick().accepted), [64 + 64, 64, 8]);
    assert_eq!(rig.bridge.client_count(), 64);
}

#[test]
fn loopback_clients_can_be_held_to_the_rules_for_others() {
    let mut rig = Rig::with(Config { treat_clients_as_remote: true, ..config() });
    let peer = rig.client();
    assert_eq!(rig.ask(&peer, make_cube("a"))["error"]["code"], -32003);
}

#[test]
fn the_model_id_is_the_one_that_clients_are_told() {
    let mut rig = Rig::new();
    let peer = rig.network.connect(true);
    assert_eq!(rig.ask(&peer, hello())["result"]["model_id"], rig.bridge.model_id().unwrap());
}

#[rstest]
#[case::half_closed(None, vec![0])]
#[case::refused(Some(frame::encode(b"{").unwrap()), vec![0, -32700])]
fn a_slow_reader_gets_its_last_replies_before_the_close(
    #[case] bad: Option<Vec<u8>>,
    #[case] expected: Vec<i64>,
) {
    let mut rig = Rig::new();
    let peer = rig.client();
    peer.limit_window(1);
    peer.send([tool(1, "get_version"), bad.unwrap_or_default()].concat());
    peer.half_close();
    rig.settle();
    assert!(!peer.is_closed());
    peer.limit_window(usize::MAX);
    rig.settle();
    assert_eq!((codes(&peer), peer.is_closed()), (expected, true));
}

#[test]
fn a_refused_client_is_drained_from_the_next_tick_on() {
    let mut rig = Rig::new();
    let peer = rig.client();
    peer.send(vec![0; 4]);
    assert!(rig.tick().has_backlog);
    peer.send(vec![1; 70_000]);
    assert_eq!(rig.tick().bytes_read, 70_000);
}

#[test]
fn a_client_that_cannot_be_written_to_is_dropped_at_once() {
    let mut rig = Rig::new();
    rig.client().send(tool(1, "get_version"));
    assert_eq!(rig.tick().closed, 1);
}

/// Every read fails with this error.
struct Failing<'a>(&'a mut MemoryNetwork, ErrorKind);

impl Network for Failing<'_> {
    type Socket = Peer;

    fn now(&self) -> Duration {
        self.0.now
    }

    fn accept(&mut self) -> io::Result<(Peer, bool)> {
        self.0.accept()
    }

    fn read(&mut self, _: &mut Peer, _: &mut BytesMut, _: usize) -> io::Result<usize> {
        Err(self.1.into())
    }

    fn write(&mut self, socket: &mut Peer, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(socket, bytes)
    }

    fn finish(&mut self, socket: &mut Peer) {
        self.0.finish(socket);
    }
}

#[rstest]
#[case(ErrorKind::Interrupted, 0)]
#[case(ErrorKind::ConnectionReset, 2)]
fn only_a_lasting_read_error_ends_a_connection(#[case] error: ErrorKind, #[case] closed: usize) {
    let mut rig = Rig::new();
    let (_served, refused) = (rig.client(), rig.client());
    rig.ask(&refused, vec![0; 4]);
    assert_eq!(rig.bridge.tick(&mut Failing(&mut rig.network, error)).closed, closed);
}

#[test]
fn the_backlog_is_what_is_unsent_and_holds_back_at_most_64_mib_of_requests() {
    const MIB: usize = 1 << 20;
    let mut rig = Rig::new();
    let peer = rig.client();
    peer.limit_window(MIB / 2);
    peer.send([tool("x".repeat(17 * MIB), "get_version"), make_cube("held")].concat());
    rig.settle();

    let filler = frame::encode(&vec![b'x'; 64 * MIB - (make_cube("held").len() - 4)]).unwrap();
    peer.send(filler);
    peer.send(vec![0; 4]);
    rig.settle();
    assert_eq!((peer.unread_bytes(), rig.names().len()), (4, 0));

    // Of a little over 17 MiB, that leaves a little over 16, and then less.
    for made in [0, 1] {
        peer.receive();
        rig.settle();
        assert_eq!(rig.names().len(), made);
    }
}
