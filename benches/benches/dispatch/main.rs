//! Times every operation and tool through the wire, on a model of 10 boxes, of N and of ten times N,
//! and ranks them.
//!
//! ```text
//! cargo bench --bench dispatch
//! cargo bench --bench dispatch -- 200 sketchrig ruby --bridge-port 0
//! ```
//!
//! The arguments are N, and a command that starts a bridge and prints `listening on HOST:PORT`.
//! Without a command, the bridge is the mock.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sketchrig_benches::{boxes, runtime, start_bridge};
use sketchrig_protocol::auth::{SECRET_FILE_VARIABLE, Secret};
use sketchrig_protocol::{
    Action, Capability, Client, ClientOptions, EntityId, Operation, Trace, rpc,
};
use sketchrig_sim::Server;

mod calls;

use calls::{Call, Fixture};

const TINY: usize = 10;
const USUAL: usize = 1000;
/// A call is repeated this often, or until it has had its time.
const RUNS_MAX: usize = 15;
const TIME_PER_CALL: Duration = Duration::from_millis(300);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let usual = arguments.first().map_or(USUAL, |size| size.parse().expect("N is a number"));
    let command = arguments.get(1..).unwrap_or_default();
    let [tiny, usual_times, large] = [TINY, usual, 10 * usual].map(|size| time_all(size, command));

    let mut rows: Vec<_> = tiny.into_iter().zip(usual_times).zip(large).collect();
    rows.sort_by_key(|(_, (_, time))| std::cmp::Reverse(*time));
    println!("{:40} {TINY:>10} {usual:>10} {:>10}  growth", "ms, with boxes:", 10 * usual);
    for (((label, tiny), (_, usual)), (_, large)) in rows {
        let [tiny, usual, large] = [tiny, usual, large].map(|time| time.as_secs_f64() * 1e3);
        println!("{label:40} {tiny:10.3} {usual:10.3} {large:10.3} {:6.1}x", large / usual);
    }
}

/// On a bridge of its own, so that one size leaves nothing behind for the next.
fn time_all(size: usize, command: &[String]) -> Vec<(String, Duration)> {
    let folder = tempfile::tempdir().unwrap();
    let Some((program, arguments)) = command.split_first() else {
        let server = Server::start(Default::default()).unwrap();
        return runtime().block_on(time_on(&server.client(), size, folder.path()));
    };
    let secret_file = folder.path().join("secret");
    let mut command = Command::new(program);
    command.args(arguments).env(SECRET_FILE_VARIABLE, &secret_file).env("TEMP", folder.path());
    let (mut bridge, address) = start_bridge(&mut command);
    let options = ClientOptions {
        secret: Secret::read(&secret_file).ok(),
        timeout: Duration::from_secs(600),
        ..ClientOptions::default()
    };
    let client = Client::with_options(address.to_string(), options);
    let times = runtime().block_on(time_on(&client, size, folder.path()));
    bridge.kill().and_then(|()| bridge.wait()).expect("the bridge stops");
    times
}

async fn time_on(client: &Client, size: usize, folder: &Path) -> Vec<(String, Duration)> {
    let fixture = fill(client, size).await;
    let has_recipes = client.session().await.unwrap().hello.offers(Capability::Recipes);
    let mut calls = calls::operations(&fixture, folder);
    for operation_type in Action::TYPES {
        assert!(calls.iter().any(|call| call.name() == *operation_type), "{operation_type}");
    }
    calls.extend(calls::tools(&fixture, has_recipes));
    let mut times = Vec::new();
    for call in calls {
        let kind = if call.is_tool { "tool" } else { "op" };
        times.push((format!("{kind} {}", call.label), median_time(client, &call).await));
    }
    times
}

async fn fill(client: &Client, size: usize) -> Fixture {
    let made = client.execute_trace(Trace::new(boxes(0, size))).await.unwrap();
    let make = async |name: &str, shape: &str, x: i32| -> EntityId {
        let arguments = json!({
            "name": name, "type": shape, "position": [x, -500, 0], "dimensions": [100, 100, 100],
        });
        let text = client.call_tool("create_component", &arguments).await.unwrap();
        serde_json::from_value(serde_json::from_str::<Value>(&text).unwrap()["id"].take()).unwrap()
    };
    Fixture {
        boxes: made.results.iter().map(|outcome| outcome.entity_ids[0]).collect(),
        cubes: [make("left", "cube", 0).await, make("right", "cube", 100).await],
        ball: make("ball", "sphere", -45).await,
    }
}

/// An edit is undone after each run, outside the time.
async fn median_time(client: &Client, call: &Call) -> Duration {
    let operation = (!call.is_tool).then(|| operation(call.name(), &call.arguments));
    let mut times = Vec::new();
    while times.len() < RUNS_MAX && times.iter().sum::<Duration>() < TIME_PER_CALL {
        let before = revision(client).await;
        let started = Instant::now();
        let outcome = match &operation {
            Some(operation) => client.execute_operation(operation).await.map(drop),
            None => client.call_tool(call.name(), &call.arguments).await.map(drop),
        };
        times.push(started.elapsed());
        outcome.unwrap_or_else(|error| panic!("{}: {error}", call.label));
        if revision(client).await != before {
            client.call_tool("undo", &json!({})).await.unwrap();
        }
    }
    times.sort_unstable();
    times[times.len() / 2]
}

async fn revision(client: &Client) -> u64 {
    client.execute_trace(Trace::<Operation>::new(Vec::new())).await.unwrap().model_revision
}

fn operation(operation_type: &str, payload: &Value) -> Operation {
    let whole =
        json!({ "operation_id": "a", "operation_type": operation_type, "payload": payload });
    Operation::parse("params", Some(&rpc::to_json(&whole))).unwrap()
}
