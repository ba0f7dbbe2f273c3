//! Bridges that offer less than the simulator: it stands behind a relay that edits its `hello`.

use std::sync::{Arc, Mutex};

use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_mcp::Server;
use sketchrig_protocol::{Client, frame};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::agent::{Agent, Rig, options};

type Methods = Arc<Mutex<Vec<String>>>;

async fn next_message(stream: &mut (impl AsyncRead + Unpin)) -> Option<Value> {
    let mut body = vec![0; stream.read_u32().await.ok()? as usize];
    stream.read_exact(&mut body).await.ok()?;
    serde_json::from_slice(&body).ok()
}

/// Also gives the methods that the bridge has been sent.
async fn rig_behind(hello: Value) -> (Rig, Methods) {
    let (mut rig, methods) = (Rig::new().await, Methods::default());
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let client = Client::with_options(listener.local_addr().unwrap().to_string(), options());
    let (address, log) = (rig.sim.address(), methods.clone());
    tokio::spawn(async move {
        let (mut near, mut far) =
            (listener.accept().await.unwrap().0, TcpStream::connect(address).await.unwrap());
        let framed = |message: &Value| frame::encode(message.to_string().as_bytes()).unwrap();
        while let Some(request) = next_message(&mut near).await {
            log.lock().unwrap().push(request["method"].as_str().unwrap().to_owned());
            far.write_all(&framed(&request)).await.unwrap();
            let mut reply = next_message(&mut far).await.unwrap();
            if request["method"] == "hello" {
                reply["result"] = hello.clone();
            }
            near.write_all(&framed(&reply)).await.unwrap();
        }
    });
    rig.agent = Agent::of(Server::new(client, Some(rig.folder.path().into()))).await;
    (rig, methods)
}

fn primitives_only() -> Value {
    let capabilities = ["tools", "operations", "traces", "solids"];
    json!({"server_version": "0.4.0", "client_id": 0, "backend": "sim", "capabilities": capabilities})
}

async fn two_boards(agent: &mut Agent) -> [Value; 2] {
    let board = |x: i32| json!({"position": [x, 0, 0], "name": "Board"});
    [
        agent.call("create_component", board(0)).await["id"].take(),
        agent.call("create_component", board(100)).await["id"].take(),
    ]
}

fn volume(rig: &Rig) -> f64 {
    rig.sim.with_model(|model| model.summary(sketchrig_sim::Id::ROOT).volume)
}

#[rstest]
#[case("chamfer_edge", &["id"])]
#[case("fillet_edge", &["id"])]
#[case("create_mortise_tenon", &["mortise_id", "tenon_id"])]
#[case("create_dovetail", &["tail_id", "pin_id"])]
#[case("create_finger_joint", &["board1_id", "board2_id"])]
#[tokio::test]
async fn a_lowered_recipe_is_one_undo_step_with_the_simulators_result(
    #[case] tool: &str,
    #[case] keys: &[&str],
) {
    let ((mut narrow, methods), mut whole) =
        (rig_behind(primitives_only()).await, Rig::new().await);
    let ids = two_boards(&mut narrow.agent).await;
    assert_eq!(two_boards(&mut whole.agent).await, ids);
    let arguments: Value = keys.iter().copied().zip(ids).collect();
    let before = narrow.agent.call("list_components", json!({})).await;

    methods.lock().unwrap().clear();
    assert_eq!(
        narrow.agent.call(tool, arguments.clone()).await,
        whole.agent.call(tool, arguments).await
    );
    assert_eq!(*methods.lock().unwrap(), ["execute_trace", "execute_trace"]);
    assert!((volume(&narrow) - volume(&whole)).abs() < 1e-3);

    narrow.agent.call("undo", json!({})).await;
    assert_eq!(narrow.agent.call("list_components", json!({})).await, before);
    assert!((volume(&narrow) - 2e6).abs() < 1e-3);
}

#[tokio::test]
async fn a_lowered_recipe_names_its_own_argument_in_an_error() {
    let (mut rig, _) = rig_behind(primitives_only()).await;
    let [id, _] = two_boards(&mut rig.agent).await;
    let text = rig.agent.failure("create_dovetail", json!({"tail_id": id, "pin_id": 999})).await;
    assert!(text.starts_with("[-32602] pin_id"), "{text}");
}

#[tokio::test]
async fn a_bridge_that_advertises_nothing_is_sent_only_tool_calls() {
    let (Rig { mut agent, sim: _sim, folder: _folder }, methods) =
        rig_behind(json!({"server_version": "0.4.0", "client_id": 0})).await;
    let [id, _] = two_boards(&mut agent).await;
    assert_eq!(agent.call("chamfer_edge", json!({"id": id})).await["backend"], "unknown");
    assert_eq!(agent.call("get_version", json!({})).await["compatible"], true);
    agent.call("init_project", json!({"template": "bathroom"})).await;
    assert!(
        agent
            .failure("execute_project_model", json!({}))
            .await
            .contains("sketchrig extension install")
    );
    assert!(methods.lock().unwrap()[1..].iter().all(|method| method == "tools/call"));
}
