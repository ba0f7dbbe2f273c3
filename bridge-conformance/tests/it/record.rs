//! A recording replays on another bridge, shows each difference, and keeps no secret.

use std::io::Write;
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};
use sketchrig_conformance::*;
use sketchrig_recorder::*;
use sketchrig_scenario::*;

use crate::broken::{alter, at, calls, scaled};
use crate::proxy::{Flaw, frame_of, framed, read_frame};
use crate::safety::users_bridge;
use crate::support::*;

/// A user's program, which knows nothing of the recorder.
struct Program {
    stream: TcpStream,
    hello: Value,
}

impl Program {
    fn connect(recorder: std::net::SocketAddr) -> Self {
        let mut program =
            Self { stream: TcpStream::connect(recorder).unwrap(), hello: Value::Null };
        program.hello = program.call("hello", json!({"client_version": "0.4.0"}));
        program
    }

    /// The result, or the error.
    fn call(&mut self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": "same", "method": method, "params": params});
        self.stream.write_all(&frame_of(&request)).unwrap();
        let reply: Value =
            serde_json::from_slice(&read_frame(&mut self.stream).unwrap()[4..]).unwrap();
        reply.get("result").unwrap_or(&reply["error"]).clone()
    }

    fn tool(&mut self, name: &str, arguments: Value) -> Value {
        let result = self.call("tools/call", json!({"name": name, "arguments": arguments}));
        let text = result["content"][0]["text"].as_str();
        text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or(result)
    }

    fn operation(&mut self, kind: &str, payload: Value) -> Value {
        self.call("execute_operation", operation("op", kind, payload))
    }
}

fn operation(id: &str, kind: &str, payload: Value) -> Value {
    json!({"operation_id": id, "operation_type": kind, "payload": payload})
}

fn cube(name: &str) -> Value {
    json!({"corner": [0, 0, 0], "width": 10, "depth": 10, "height": 10, "name": name})
}

#[tokio::main(worker_threads = 1)]
async fn record(
    rig: &Rig,
    secrets: Secrets,
    work: impl FnOnce(Program) + Send + 'static,
) -> Recording {
    let recorder = Recorder::start(&rig.as_live_target(), 0, secrets).await.unwrap();
    let address = recorder.address().unwrap();
    assert!(address.ip().is_loopback());
    let program = tokio::task::spawn_blocking(move || work(Program::connect(address)));
    recorder.serve_until(program).await.unwrap();
    recorder.recording("my session")
}

fn fresh_bridge(flaw: Flaw) -> Rig {
    Rig::start(flaw, &Setup::default())
}

/// The steps that go differently.
fn replay(recording: &Recording, target: &Target) -> Vec<String> {
    let cases = Scenario::parse(Path::new("r.yaml"), &recording.text).unwrap().into_cases(None);
    let case = judge(&cases, target, &Options { keep_going: true, ..patient() }).cases.remove(0);
    assert_eq!(case.reason, None, "{}", recording.text);
    let failures = case.failure.iter().flat_map(|first| std::iter::once(first).chain(&first.later));
    failures.map(|failure| format!("{}: {}", failure.step, failure.observed)).collect()
}

fn assert_replays(recording: &Recording, target: &Target) {
    assert_eq!(replay(recording, target), [""; 0], "{}", recording.text);
}

fn build_a_shelf(mut program: Program) {
    let board =
        program.tool("create_component", json!({"type": "cube", "dimensions": [80, 30, 2]}));
    let made = program.operation(
        "move_entity",
        json!({"entity_ids": [board["id"].to_string()], "delta": [0, 0, 5]}),
    );
    let trace = json!({
        "operations": [
            operation("leg", "create_box", cube("=$leg ${x}")),
            operation("all", "create_group", json!({"entity_ids": ["@leg", board["id"]], "layer": "Shelves"})),
        ],
        "expected_revision": made["model_revision"],
        "expected_model_id": made["model_id"],
        "idempotency_key": "k",
    });
    let shelf = program.call("execute_trace", trace)["results"][1]["entity_ids"].take();
    let rows = program.operation("query_entities", json!({"entity_ids": shelf, "recursive": true}));
    program.tool("set_material", json!({"id": rows["entities"][1]["entityID"], "material": "red"}));
    program.operation("move_entity", json!({"entity_ids": shelf, "delta": [1, 0, 0]}));
    program.operation("get_geometry", json!({"entity_ids": shelf}));
    program.tool("delete_component", json!({"id": 987_654}));
    program.tool("list_layers", json!({}));
}

#[test]
fn a_recording_replays_twice_where_ids_revisions_and_tags_differ() {
    let recording = record(&fresh_bridge(Flaw::None), Secrets::default(), build_a_shelf);
    assert_eq!(
        (recording.steps, &*recording.backend, &recording.warnings[..]),
        (9, "sim", &[][..])
    );
    assert!(!recording.text.contains("987654"), "{}", recording.text);
    let other = users_bridge(Flaw::None);
    for _ in 0..2 {
        assert_replays(&recording, &Target { scratch: true, ..other.as_live_target() });
    }
}

#[test]
fn a_replay_shows_every_step_that_differs() {
    let recording = record(&fresh_bridge(Flaw::None), Secrets::default(), build_a_shelf);
    let misreports_moves = Flaw::Reply(|request, reply| {
        if calls(request, "move_entity") {
            at(reply, "/result/spatial_delta/volume_mm3", |volume| scaled(volume, 2.0));
        }
    });
    let expected = [
        "2 (op move_entity): result.spatial_delta.volume_mm3: 9600",
        "6 (op move_entity): result.spatial_delta.volume_mm3: 11600",
    ];
    let differences = replay(&recording, &target(Flawed(misreports_moves)));
    assert_eq!(
        differences.iter().map(|it| it.trim_end_matches(".0")).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn steps_that_need_a_failed_one_are_not_blamed() {
    let recording = record(&fresh_bridge(Flaw::None), Secrets::default(), |mut program| {
        let ids = program.operation("create_box", cube("a"))["entity_ids"].take();
        program.operation("delete_entity", json!({"entity_ids": ids}));
    });
    let refuses_boxes = Flaw::Request(|r| alter(r, "create_box", "width", |_| json!(0)));
    let differences = replay(&recording, &target(Flawed(refuses_boxes)));
    assert!(
        matches!(&differences[..], [only] if only.starts_with("1 (op create_box): error -32602"))
    );
}

#[test]
fn a_failure_that_leaves_something_behind_replays_the_same() {
    let draws_and_raises = Flaw::Answer(|request, bridge| {
        calls(request, "create_wall").then(|| {
            bridge.operation("create_box", cube("left"));
            json!({"error": {"code": -32603, "message": "half way"}})
        })
    });
    let recording = record(&fresh_bridge(draws_and_raises), Secrets::default(), |mut program| {
        assert_eq!(program.operation("create_wall", json!({}))["code"], -32603);
    });
    assert_replays(&recording, &target(Flawed(draws_and_raises)));
}

#[test]
fn no_secret_and_no_output_path_is_kept() {
    let rig = fresh_bridge(Flaw::None);
    let folder = tempfile::tempdir().unwrap();
    let (secret, saved) = (rig.server.secret().clone(), folder.path().join("mine.json"));
    let secret_text = std::fs::read_to_string(rig.secret_file().unwrap()).unwrap();
    let mut secrets =
        Secrets::among([("SHOP_TOKEN".to_owned(), "from-the-environment".to_owned())]);
    secrets.add("Acme");
    let (sender, sent) = std::sync::mpsc::channel();
    let path = saved.clone();
    let recording = record(&rig, secrets, move |mut program| {
        let nonce = program.hello["nonce"].as_str().unwrap().to_owned();
        let proof = secret.prove(&nonce);
        assert_eq!(program.call("auth", json!({"proof": proof}))["authenticated"], true);
        let texts = [
            nonce,
            proof,
            secret_text,
            "from-the-environment".into(),
            "Acme".into(),
            "hunter2222".into(),
        ];
        program.operation("create_box", cube(&texts.join(" ")));
        let mut marked = cube("b");
        marked["attributes"] = json!({"shop": {"Password": "hunter2222", "api_key": "pin42"}});
        program.operation("create_box", marked);
        program.operation("query_entities", json!({}));
        assert_eq!(
            program.operation("save_model", json!({"output_path": path}))["status"],
            "success"
        );
        sender.send(texts).unwrap();
    });
    let folder_name = folder.path().file_name().unwrap().to_string_lossy().into_owned();
    for text in sent.recv().unwrap().into_iter().chain(["pin42".into(), folder_name]) {
        assert!(!recording.text.contains(&text), "{text} is in {}", recording.text);
    }
    std::fs::write(&saved, "the user's work").unwrap();
    assert_replays(&recording, &target(Flawed(Flaw::None)));
    assert_eq!(std::fs::read_to_string(saved).unwrap(), "the user's work");
}

#[test]
fn notifications_and_refusals_for_want_of_auth_replay_too() {
    let recording = record(&fresh_bridge(Flaw::None), Secrets::default(), |mut program| {
        let params = operation("quiet", "create_box", cube("unanswered"));
        let notification =
            json!({"jsonrpc": "2.0", "method": "execute_operation", "params": params});
        program.stream.write_all(&frame_of(&notification)).unwrap();
        assert_eq!(program.tool("list_components", json!({}))["total"], 1);
        assert_eq!(
            program.operation("save_model", json!({"output_path": "x.json"}))["code"],
            -32003
        );
        assert_eq!(program.call("no_such_method", json!([1]))["code"], -32601);
    });
    assert!(recording.text.contains("needs: [empty]"), "{}", recording.text);
    assert_replays(&recording, &target(Flawed(Flaw::None)));
}

#[test]
fn ids_that_pass_through_ruby_are_symbolic() {
    let evaluates = Flaw::Answer(|request, _| {
        let text =
            if request["params"]["arguments"]["code"] == "make" { "41" } else { "#<Group:0x0001>" };
        calls(request, "eval_ruby")
            .then(|| json!({"result": {"content": [{"type": "text", "text": text}]}}))
    });
    let recording = record(&fresh_bridge(evaluates), Secrets::default(), |mut program| {
        program.tool("eval_ruby", json!({"code": "make"}));
        program.tool(
            "eval_ruby",
            json!({"code": "m.find_entity_by_id(41) || m.find_entity_by_id(id)"}),
        );
    });
    let steps =
        Scenario::parse(Path::new("r.yaml"), &recording.text).unwrap().cases.remove(0).steps;
    assert_eq!(
        json!(steps),
        json!([
            {"tool": "eval_ruby", "args": {"code": "make"}, "expect": {"$type": "string"}, "as": "s1"},
            {
                "tool": "eval_ruby", "args": {"code": "m.find_entity_by_id(${s1}) || m.find_entity_by_id(id)"},
                "expect": {"$starts_with": "#<Group"},
            },
        ])
    );
}

#[test]
fn what_cannot_be_replayed_is_counted() {
    let rig = users_bridge(Flaw::None);
    let users = crate::safety::contents(&rig)[0][0]["entityID"].take();
    let recording = record(&rig, Secrets::default(), move |mut program| {
        program.tool("get_component_info", json!({"id": users}));
        program.tool("get_model_info", json!({}));
        program.call("execute_trace", json!({"operations": [], "expected_model_id": "another"}));
        program.stream.write_all(&framed(b"{")).unwrap();
        let reply = read_frame(&mut program.stream).unwrap();
        assert!(String::from_utf8_lossy(&reply).contains("-32700"));
    });
    let causes =
        ["not JSON-RPC requests: 1", "a blocker stopped them: 1", "had named: 1", "not empty"];
    assert_eq!((recording.steps, recording.warnings.len()), (2, causes.len()), "{recording:?}");
    for (warning, cause) in recording.warnings.iter().zip(causes) {
        assert!(warning.contains(cause), "{warning}");
    }
}

#[test]
fn no_secret_inside_a_url_is_kept_and_the_recording_replays() {
    let url =
        "https://ann:Pa55%2Fw0rd1@x.example/hooks/Zk3Jq8Lm2Xw9?sig=5ecre7&page=2#token=abc123";
    let recording = record(&fresh_bridge(Flaw::None), Secrets::default(), move |mut program| {
        program.operation("create_box", cube("Pa55/w0rd1"));
        let mut marked = cube(url);
        marked["attributes"] = json!({"shop": {"source": url, url: 1}});
        program.operation("create_box", marked);
        program.operation("query_entities", json!({}));
        program.tool(url, json!({}));
    });
    for secret in ["Pa55", "Zk3Jq8Lm2Xw9", "5ecre7", "abc123"] {
        assert!(!recording.text.contains(secret), "{secret} is in {}", recording.text);
    }
    assert!(recording.text.contains("@x.example/hooks/[redacted]?sig=[redacted]&page=2#"));
    assert_replays(&recording, &target(Flawed(Flaw::None)));
}
