//! What the benchmarks share.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use serde_json::json;
use sketchrig_protocol::{Action, BoxShape, Operation, rpc};

// The one that the `sketchrig` binary has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `count` boxes on a grid, starting with the grid's `first`.
pub fn boxes(first: usize, count: usize) -> Vec<Operation> {
    let one = |index: usize| {
        let corner = [(index % 300) as f64 * 700.5, (index / 300) as f64 * 700.5, 0.0];
        let shape = BoxShape { corner, width: 600.0, depth: 450.5, height: 720.0 };
        Operation::new(format!("box_{index}"), Action::CreateBox(shape.into()))
    };
    (first..first + count).map(one).collect()
}

pub fn request(method: &str, params: &impl serde::Serialize) -> Vec<u8> {
    let mut frame = Vec::new();
    rpc::encode_request(&mut frame, 1, method, params).expect("the request fits in a frame");
    frame
}

pub fn hello() -> Vec<u8> {
    request(rpc::HELLO, &json!({ "client_version": "0.4.0" }))
}

pub fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime")
}

/// Runs a command that starts a bridge and prints `listening on HOST:PORT`.
pub fn start_bridge(command: &mut Command) -> (Child, SocketAddr) {
    let mut bridge = command.stdout(Stdio::piped()).spawn().expect("the command starts");
    let mut line = String::new();
    BufReader::new(bridge.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().strip_prefix("listening on ").and_then(|it| it.parse().ok());
    let address: SocketAddr = address.expect("the first line is `listening on HOST:PORT`");
    assert!(address.ip().is_loopback(), "benchmarks are for loopback only");
    (bridge, address)
}
