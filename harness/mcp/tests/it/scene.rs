use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_sim::{Config, Fault, FaultKind, ServerConfig};

use crate::agent::Rig;

#[tokio::test]
async fn lengths_are_taken_as_people_and_clients_send_them() {
    let mut rig = Rig::new().await;
    let arguments = json!({"dimensions": ["2m", "6'6\"", "1.8 米"], "position": "[10, 0, 0]", "name": null, "type": "Cube"});
    let cube = rig.agent.call("create_component", arguments).await;
    assert_eq!(
        (&cube["bbox_mm"]["max"], &cube["backend"]),
        (&json!([2010.0, 1981.2, 1800.0]), &json!("sim"))
    );
    assert_eq!(
        rig.agent.call("list_components", json!({"limit": 5.0, "recursive": "true"})).await["total"],
        1
    );
}

#[rstest]
#[case("create_component", json!({"size": [1, 1, 1]}), "size: unknown argument; this tool takes type, position")]
#[case("create_component", json!({"dimensions": [1, 1]}), "dimensions: invalid length 2")]
#[case("delete_component", json!({}), "id: this is required")]
#[case("delete_component", json!({"id": 999}), "[-32602] ")]
#[case("list_components", json!({"limit": 501}), "limit: must be at most 500")]
#[tokio::test]
async fn a_failure_is_an_error_that_names_the_field(
    #[case] tool: &str,
    #[case] arguments: Value,
    #[case] expected: &str,
) {
    let text = Rig::new().await.agent.failure(tool, arguments).await;
    assert!(text.starts_with(expected), "{text}");
}

#[tokio::test]
async fn a_closed_eval_gate_is_a_plain_sentence() {
    let config =
        ServerConfig { bridge: Config { eval: false, ..Config::default() }, ..Default::default() };
    let text = Rig::with(config, |server| server)
        .await
        .agent
        .failure("eval_ruby", json!({"code": "1"}))
        .await;
    assert!(text.starts_with("eval_ruby is disabled.") && !text.contains("32010"), "{text}");
}

#[rstest]
#[case(FaultKind::NoModel, "no_model", Value::Null)]
#[case(FaultKind::CutReply, "connection_lost", json!(true))]
#[tokio::test]
async fn a_fault_comes_as_a_blocker(
    #[case] fault: FaultKind,
    #[case] kind: &str,
    #[case] unknown: Value,
) {
    let mut rig = Rig::new().await;
    rig.sim.inject(Fault::new(fault));
    let result = rig.agent.result("create_component", json!({})).await;
    let blocker = &result["structuredContent"]["blocker"];
    assert_eq!(
        (&result["isError"], &blocker["kind"], &blocker["outcome_unknown"]),
        (&json!(true), &json!(kind), &unknown)
    );
    assert!(
        result["content"][0]["text"]
            .as_str()
            .unwrap()
            .contains(blocker["next_step"].as_str().unwrap())
    );
}
