//! Inputs that the benchmarks share.

use serde_json::json;
use sketchrig_protocol::{Action, BoxShape, Operation, rpc};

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
