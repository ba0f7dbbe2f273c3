//! A bridge on a network in memory, with a clock that only the test moves.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use sketchrig_protocol::frame::{self, Decoder};
use sketchrig_protocol::limits::FRAME_BYTES_MAX;
use sketchrig_sim::{Bridge, Config, Id, MemoryNetwork, Peer, TickReport};

pub struct Rig {
    pub bridge: Bridge<Peer>,
    pub network: MemoryNetwork,
}

pub fn config() -> Config {
    let epoch = SystemTime::UNIX_EPOCH;
    Config { entropy: [7; 32], secret: "key".into(), epoch, ..Config::default() }
}

impl Rig {
    pub fn new() -> Self {
        Self::with(config())
    }

    pub fn with(config: Config) -> Self {
        Self { bridge: Bridge::new(config), network: MemoryNetwork::default() }
    }

    pub fn tick(&mut self) -> TickReport {
        self.bridge.tick(&mut self.network)
    }

    pub fn settle(&mut self) {
        while !self.tick().is_idle() {}
    }

    pub fn wait_ms(&mut self, milliseconds: u64) {
        self.network.now += Duration::from_millis(milliseconds);
        self.settle();
    }

    pub fn wake_at_ms(&self) -> Option<u128> {
        self.bridge.wake_at(self.network.now).map(|time| time.as_millis())
    }

    /// A loopback client that has said hello.
    pub fn client(&mut self) -> Peer {
        let peer = self.network.connect(true);
        assert!(self.ask(&peer, hello())["result"].is_object());
        peer
    }

    pub fn ask(&mut self, peer: &Peer, frame: Vec<u8>) -> Value {
        peer.send(frame);
        self.settle();
        let [reply] = replies(peer).try_into().unwrap();
        reply
    }

    /// The names of the top-level groups, oldest first.
    pub fn names(&self) -> Vec<&str> {
        let model = self.bridge.model();
        model.children(Id::ROOT).iter().map(|id| model.instance(*id).name.as_str()).collect()
    }
}

pub fn request(id: impl Into<Value>, method: &str, params: Value) -> Vec<u8> {
    let message = json!({ "jsonrpc": "2.0", "id": id.into(), "method": method, "params": params });
    frame::encode(message.to_string().as_bytes()).unwrap()
}

pub fn hello() -> Vec<u8> {
    request(0, "hello", json!({ "client_version": "0.4.0" }))
}

pub fn tool(id: impl Into<Value>, name: &str) -> Vec<u8> {
    request(id, "tools/call", json!({ "name": name }))
}

pub fn operation(id: &str, operation_type: &str, payload: Value) -> Value {
    json!({ "operation_id": id, "operation_type": operation_type, "payload": payload })
}

/// A 10 mm cube at the origin, named after its operation.
pub fn cube(id: &str) -> Value {
    let payload =
        json!({ "corner": [0, 0, 0], "width": 10, "depth": 10, "height": 10, "name": id });
    operation(id, "create_box", payload)
}

pub fn make_cube(name: &str) -> Vec<u8> {
    request(name, "execute_operation", cube(name))
}

pub fn replies(peer: &Peer) -> Vec<Value> {
    let mut decoder = Decoder::default();
    decoder.push(&peer.receive());
    std::iter::from_fn(|| decoder.next_frame(FRAME_BYTES_MAX).unwrap())
        .map(|body| serde_json::from_slice(&body).unwrap())
        .collect()
}

/// Each reply's error code, or 0 for a result.
pub fn codes(peer: &Peer) -> Vec<i64> {
    replies(peer).iter().map(|reply| reply["error"]["code"].as_i64().unwrap_or(0)).collect()
}
