//! The client against scripted sockets, on a paused clock. A script fails the test if the client
//! writes anything else, or leaves a step out.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;
use std::{fmt, io};

use serde_json::{Value, json};
use sketchrig_protocol::auth::Secret;
use sketchrig_protocol::{
    Authentication, BlockerKind, Client, ClientError, ClientOptions, Connect, Connecting,
    Operation, Stream, Trace, frame,
};
use tokio_test::io::{Builder, Handle, Mock};

const HOUR: Duration = Duration::from_secs(3600);

/// The sockets that successive connections get.
struct Scripts(Mutex<VecDeque<Mock>>);

impl fmt::Display for Scripts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("script")
    }
}

impl Connect for Scripts {
    fn connect(&self) -> Connecting<'_> {
        let next = self.0.lock().unwrap().pop_front().ok_or(io::ErrorKind::ConnectionRefused);
        Box::pin(async { Ok(Box::new(next?) as Box<dyn Stream>) })
    }
}

fn client(scripts: impl IntoIterator<Item = Mock>) -> Client {
    let options = ClientOptions { secret: Some("key".into()), ..Default::default() };
    Client::with_options(Scripts(Mutex::new(scripts.into_iter().collect())), options)
}

fn framed(message: Value) -> Vec<u8> {
    frame::encode(message.to_string().as_bytes()).unwrap()
}

fn request(id: u64, method: &str, params: Value) -> Vec<u8> {
    framed(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }))
}

fn reply(id: u64, result: Value) -> Vec<u8> {
    framed(json!({ "jsonrpc": "2.0", "id": id, "result": result }))
}

fn tool(id: u64, name: &str) -> Vec<u8> {
    request(id, "tools/call", json!({ "name": name, "arguments": {} }))
}

fn text(id: u64, text: &str) -> Vec<u8> {
    reply(id, json!({ "content": [{ "type": "text", "text": text }], "isError": false }))
}

fn hello(answer: Vec<u8>) -> Builder {
    let mut script = Builder::new();
    script.write(&request(0, "hello", json!({ "client_version": "0.4.0" }))).read(&answer);
    script
}

fn greeted(model_id: &str) -> Builder {
    let capabilities = ["tools", "traces", "from-the-future"];
    hello(reply(
        0,
        json!({
            "server_version": "0.4.0", "client_id": 0, "capabilities": capabilities, "model_id": model_id,
        }),
    ))
}

/// A socket that stays open, and silent, after its script.
fn kept_open(script: &mut Builder) -> (Mock, Handle) {
    script.build_with_handle()
}

async fn call(client: &Client, name: &str) -> Result<String, ClientError> {
    client.call_tool(name, &json!({})).await
}

fn blocked<T: fmt::Debug>(result: Result<T, ClientError>) -> (BlockerKind, bool) {
    let blocker = result.unwrap_err().blocker().unwrap();
    assert!(!blocker.next_step.is_empty());
    (blocker.kind, blocker.outcome_unknown)
}

fn keyed_trace() -> Trace<Operation> {
    Trace { idempotency_key: Some("k".to_owned()), ..Trace::new(Vec::new()) }
}

fn trace_request(id: u64) -> Vec<u8> {
    let params = json!({ "operations": [], "expected_model_id": "m", "idempotency_key": "k" });
    request(id, "execute_trace", params)
}

#[tokio::test(start_paused = true)]
async fn a_reply_may_arrive_a_byte_at_a_time_with_stalls() {
    let mut script = greeted("m");
    script.write(&tool(2, "undo"));
    for byte in text(2, "done") {
        script.wait(Duration::from_millis(100)).read(&[byte]);
    }
    assert_eq!(call(&client([script.build()]), "undo").await.unwrap(), "done");
}

#[tokio::test(start_paused = true)]
async fn calls_are_pipelined_and_replies_find_their_callers() {
    let replies = [text(3, "second"), text(2, "first")].concat();
    let client =
        client([greeted("m").write(&tool(2, "a")).write(&tool(3, "b")).read(&replies).build()]);
    let (first, second) = tokio::join!(call(&client, "a"), call(&client, "b"));
    assert_eq!((first.unwrap(), second.unwrap()), ("first".to_owned(), "second".to_owned()));
}

#[tokio::test(start_paused = true)]
async fn a_read_is_resent_twice_at_most() {
    let cut = |id| greeted("m").write(&tool(id, "list_layers")).read(&[0, 0]).build();
    let answered = greeted("m").write(&tool(4, "list_layers")).read(&text(4, "ok")).build();
    assert_eq!(call(&client([cut(2), cut(3), answered]), "list_layers").await.unwrap(), "ok");
    let result = call(&client([cut(2), cut(3), cut(4)]), "list_layers").await;
    assert_eq!(blocked(result), (BlockerKind::ConnectionLost, false));
}

#[tokio::test(start_paused = true)]
async fn an_edit_is_never_resent_and_the_next_call_reconnects() {
    let next = greeted("m").write(&tool(3, "next")).read(&text(3, "ok")).build();
    let client = client([greeted("m").write(&tool(2, "undo")).build(), next]);
    assert_eq!(blocked(call(&client, "undo").await), (BlockerKind::ConnectionLost, true));
    assert_eq!(call(&client, "next").await.unwrap(), "ok");
}

#[tokio::test(start_paused = true)]
async fn a_close_while_idle_costs_the_next_edit_nothing() {
    let session = |id| greeted("m").write(&tool(id, "undo")).read(&text(id, "ok")).build();
    let client = client([session(2), session(3)]);
    call(&client, "undo").await.unwrap();
    assert_eq!(call(&client, "undo").await.unwrap(), "ok");
}

#[tokio::test(start_paused = true)]
async fn silence_becomes_a_blocker_after_the_timeout() {
    for (name, outcome_unknown) in [("undo", true), ("list_layers", false)] {
        let (socket, _open) = kept_open(greeted("m").write(&tool(2, name)));
        let started = tokio::time::Instant::now();
        assert_eq!(
            blocked(call(&client([socket]), name).await),
            (BlockerKind::Busy, outcome_unknown)
        );
        assert_eq!(started.elapsed().as_secs(), 60);
    }
}

#[tokio::test(start_paused = true)]
async fn a_trace_whose_reply_is_lost_is_resent_under_the_same_key() {
    let result = json!({
        "status": "success", "results": [], "model_revision": 9, "elapsed_ms": 0,
        "backend": "host", "model_id": "m",
    });
    let (silent, _open) = kept_open(greeted("m").write(&trace_request(2)));
    let again = greeted("m").write(&trace_request(3)).read(&reply(3, result)).build();
    let result = client([silent, again]).execute_trace(keyed_trace()).await;
    assert_eq!(result.unwrap().model_revision, 9);
}

#[tokio::test(start_paused = true)]
async fn a_trace_resent_to_a_restarted_bridge_has_an_unknown_outcome() {
    let blocker = json!({ "kind": "model_switched", "message": "m", "next_step": "n" });
    let error = json!({ "code": -32006, "message": "m", "data": { "blocker": blocker } });
    let refusal = framed(json!({ "jsonrpc": "2.0", "id": 3, "error": error }));
    let restarted = greeted("other").write(&trace_request(3)).read(&refusal).build();
    let client = client([greeted("m").write(&trace_request(2)).build(), restarted]);
    assert_eq!(
        blocked(client.execute_trace(keyed_trace()).await),
        (BlockerKind::ModelSwitched, true)
    );
}

#[tokio::test(start_paused = true)]
async fn reconnecting_to_another_model_is_reported_once() {
    let first = greeted("m").write(&tool(2, "undo")).read(&text(2, "ok")).build();
    let second = greeted("other").write(&tool(4, "undo")).read(&text(4, "ok")).build();
    let client = client([first, second]);
    call(&client, "undo").await.unwrap();
    assert_eq!(blocked(call(&client, "undo").await), (BlockerKind::ModelSwitched, false));
    assert_eq!(call(&client, "undo").await.unwrap(), "ok");
}

#[tokio::test(start_paused = true)]
async fn each_way_of_failing_to_start_has_its_own_blocker() {
    let error = json!({ "code": -32001, "message": "too old", "data": null });
    let cases = [
        (None, BlockerKind::Unreachable),
        (Some(hello(b"HTTP/1.1 400".to_vec()).build()), BlockerKind::NotABridge),
        (
            Some(hello(framed(json!({ "id": 0, "error": error }))).build()),
            BlockerKind::VersionMismatch,
        ),
        (Some(hello(vec![0]).wait(HOUR).build()), BlockerKind::Busy),
    ];
    for (script, kind) in cases {
        assert_eq!(blocked(call(&client(script), "undo").await), (kind, false));
    }
}

#[tokio::test(start_paused = true)]
async fn a_bridge_without_traces_is_not_sent_one() {
    let published = reply(0, json!({ "server_version": "0.4.0", "client_id": 0 }));
    let (socket, _open) = kept_open(&mut hello(published));
    let result = client([socket]).execute_trace(keyed_trace()).await;
    assert_eq!(blocked(result), (BlockerKind::Unsupported, false));
}

#[tokio::test(start_paused = true)]
async fn the_client_proves_the_secret_by_itself() {
    let offer = json!({ "server_version": "0.4.0", "client_id": 0, "capabilities": ["auth"], "nonce": "n" });
    let proof = request(1, "auth", json!({ "proof": Secret::from("key").prove("n") }));
    let script = hello(reply(0, offer)).write(&proof).read(&reply(1, json!({}))).build();
    assert_eq!(client([script]).session().await.unwrap().authentication, Authentication::Accepted);
}

fn refusal(id: u64, kind: &str, model_id: &str) -> Vec<u8> {
    let blocker = json!({ "kind": kind, "message": "m", "next_step": "n" });
    let data = json!({ "blocker": blocker, "model_id": model_id });
    framed(json!({ "id": id, "error": { "code": -32006, "message": "m", "data": data } }))
}

#[tokio::test(start_paused = true)]
async fn a_first_attempt_that_is_blocked_has_not_run() {
    let script = greeted("other")
        .write(&tool(2, "undo"))
        .read(&refusal(2, "model_switched", "m"))
        .write(&trace_request(3))
        .read(&refusal(3, "no_model", "unheard"))
        .write(&trace_request(4))
        .read(&refusal(4, "model_changed", "unheard"))
        .build();
    let client = client([script]);
    let refused = call(&client, "undo").await;
    assert!(matches!(&refused, Err(ClientError::Refused(error)) if error.data["model_id"] == "m"));
    assert_eq!(blocked(refused), (BlockerKind::ModelSwitched, false));
    // From then on, traces expect the model that the bridge named in the switch.
    for kind in [BlockerKind::NoModel, BlockerKind::ModelChanged] {
        assert_eq!(blocked(client.execute_trace(keyed_trace()).await), (kind, false));
    }
}

#[tokio::test(start_paused = true)]
async fn a_read_is_not_resent_to_another_model() {
    let client =
        client([greeted("m").write(&tool(2, "list_layers")).build(), greeted("other").build()]);
    assert_eq!(blocked(call(&client, "list_layers").await), (BlockerKind::ModelSwitched, false));
}

#[tokio::test(start_paused = true)]
async fn a_trace_is_waited_for_twice_at_most() {
    let [(first, _a), (second, _b)] =
        [2, 3].map(|id| kept_open(greeted("m").write(&trace_request(id))));
    let result = client([first, second]).execute_trace(keyed_trace()).await;
    assert_eq!(blocked(result), (BlockerKind::Busy, true));
}

#[tokio::test(start_paused = true)]
async fn an_operation_is_resent_only_if_that_is_harmless() {
    use sketchrig_protocol::Action;
    let greeting =
        json!({ "server_version": "0.4.0", "client_id": 0, "capabilities": ["operations"] });
    let no_camera = sketchrig_protocol::SetCamera { view_preset: None, camera: None };
    for (action, attempts) in
        [(Action::Capture(Default::default()), 3), (Action::SetCamera(no_camera), 1)]
    {
        let operation = Operation::new("a", action);
        let cut = |id| {
            hello(reply(0, greeting.clone()))
                .write(&request(id, "execute_operation", json!(operation)))
                .build()
        };
        let result = client((2..2 + attempts).map(cut)).execute_operation(&operation).await;
        assert_eq!(blocked(result), (BlockerKind::ConnectionLost, attempts == 1));
    }
}

#[tokio::test(start_paused = true)]
async fn a_refused_hello_is_no_version_mismatch_unless_it_says_so() {
    let refused =
        hello(framed(json!({ "id": 0, "error": { "code": -32601, "message": "what?" } }))).build();
    assert_eq!(blocked(call(&client([refused]), "undo").await), (BlockerKind::NotABridge, false));
}

#[test]
fn a_client_is_known_by_its_address() {
    let client = client([]);
    assert_eq!(
        (client.address(), format!("{client:?}")),
        ("script".into(), "Client(script)".into())
    );
}

#[tokio::test]
async fn a_tuned_socket_sends_small_frames_at_once() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let stream = tokio::net::TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    sketchrig_protocol::tune_socket(&stream).unwrap();
    assert!(stream.nodelay().unwrap());
}

#[tokio::test(start_paused = true)]
async fn an_edit_that_never_left_is_tried_on_two_more_connections() {
    let closed = || greeted("m").build();
    let answered = greeted("m").write(&tool(4, "undo")).read(&text(4, "ok")).build();
    assert_eq!(call(&client([closed(), closed(), answered]), "undo").await.unwrap(), "ok");
    let result = call(&client([closed(), closed(), closed()]), "undo").await;
    assert_eq!(blocked(result), (BlockerKind::ConnectionLost, false));
}

#[test]
fn nothing_spins_while_no_reply_is_expected() {
    let waiting = sketchrig_protocol::spin::eagerly(false, std::future::pending::<()>());
    let mut task = tokio_test::task::spawn(waiting);
    assert!(task.poll().is_pending() && !task.is_woken());
}

#[tokio::test(start_paused = true)]
async fn an_older_version_is_offered_only_to_a_bridge_that_refuses_the_newer() {
    let offered = |version: &str, answer: Vec<u8>| {
        let greeting = request(0, "hello", json!({ "client_version": version }));
        Builder::new().write(&greeting).read(&answer).build()
    };
    let refusal = || framed(json!({ "id": 0, "error": { "code": -32001, "message": "too new" } }));
    let welcome = || reply(0, json!({ "server_version": "0.3.0", "client_id": 0 }));
    let scripts =
        [offered("0.4.0", refusal()), offered("0.3.1", refusal()), offered("0.3.0", welcome())];
    assert_eq!(client(scripts).session().await.unwrap().hello.server_version, "0.3.0");

    let client = client([offered("0.4.0", b"HTTP/1.1".to_vec()), offered("0.4.0", welcome())]);
    assert_eq!(blocked(client.session().await), (BlockerKind::NotABridge, false));
    assert!(client.session().await.is_ok());
}

#[test]
fn only_a_bridge_behind_a_socket_is_worth_spinning_for() {
    assert!("127.0.0.1:1".to_owned().runs_in_parallel());
    assert!(!Scripts(Mutex::default()).runs_in_parallel());
}
