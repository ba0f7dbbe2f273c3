use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_sim::{Config, FaultFile, FaultKind, RandomFaults};

use crate::rig::{Rig, codes, config, cube, hello, make_cube, operation, replies, request, tool};

fn inject(rig: &mut Rig, fault: Value) {
    rig.bridge.inject(serde_json::from_value(fault).unwrap());
}

fn blocker(reply: &Value) -> &Value {
    &reply["error"]["data"]["blocker"]["kind"]
}

#[rstest]
#[case("busy", 0)]
#[case("modal_dialog", 0)]
#[case("delay_reply", 1)]
fn a_stall_holds_the_reply_for_its_time(#[case] fault: &str, #[case] made_meanwhile: usize) {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": fault, "on": "create_box", "ms": 3000 }));
    peer.send(make_cube("a"));
    rig.settle();
    assert_eq!(rig.wake_at_ms(), Some(3000));
    rig.wait_ms(2999);
    assert_eq!((codes(&peer), rig.names().len()), (vec![], made_meanwhile));
    rig.wait_ms(1);
    assert_eq!((codes(&peer), rig.names().len()), (vec![0], 1));
}

#[rstest]
#[case("lose_reply", 1, false)]
#[case("cut_reply", 1, true)]
#[case("cut_request", 0, true)]
fn a_wire_fault_waits_for_an_edit(#[case] fault: &str, #[case] made: usize, #[case] closes: bool) {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": fault }));
    assert!(rig.ask(&peer, tool(1, "list_layers"))["result"].is_object());
    peer.send(make_cube("a"));
    rig.settle();
    assert_eq!((codes(&peer), rig.names().len(), peer.is_closed()), (vec![], made, closes));
}

#[test]
fn skip_and_times_pick_the_requests() {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": "lose_reply", "on": "undo", "skip": 1, "times": 2 }));
    peer.send([1, 2, 3, 4].map(|id| tool(id, "undo")).concat());
    rig.settle();
    assert_eq!(replies(&peer).iter().map(|reply| &reply["id"]).collect::<Vec<_>>(), [1, 4]);
}

#[test]
fn without_a_model_requests_are_blocked_until_recovery() {
    let mut rig = Rig::new();
    inject(&mut rig, json!({ "fault": "no_model" }));
    inject(&mut rig, json!({ "fault": "lose_reply", "skip": 1 }));
    let peer = rig.network.connect(true);
    assert_eq!(rig.ask(&peer, hello())["result"]["model_id"], Value::Null);
    assert_eq!(blocker(&rig.ask(&peer, make_cube("a"))), "no_model");
    inject(&mut rig, json!({ "fault": "recover" }));
    rig.ask(&peer, make_cube("b"));
    assert_eq!(rig.names(), ["b"]);
}

#[test]
fn each_client_is_told_once_that_the_model_was_switched() {
    let mut rig = Rig::new();
    let peers = [rig.client(), rig.client()];
    rig.ask(&peers[0], make_cube("old"));
    inject(&mut rig, json!({ "fault": "switch_model" }));
    for peer in &peers {
        assert_eq!(blocker(&rig.ask(peer, make_cube("blocked"))), "model_switched");
        rig.ask(peer, make_cube("new"));
    }
    assert_eq!(rig.names(), ["new", "new"]);
}

#[test]
fn a_users_edit_just_before_a_trace_breaks_its_expectation() {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": "user_edit", "on": "execute_trace" }));
    let trace = json!({ "operations": [cube("a")], "expected_revision": 0 });
    assert_eq!(blocker(&rig.ask(&peer, request(1, "execute_trace", trace))), "model_changed");
    assert_eq!(rig.names(), ["Drawn by hand"]);
}

#[test]
fn a_failed_rollback_says_so_and_can_be_undone() {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": "fail_rollback" }));
    let doomed = operation("b", "delete_entity", json!({ "entity_ids": [1] }));
    let trace = || request(1, "execute_trace", json!({ "operations": [cube("a"), doomed] }));
    let reply = rig.ask(&peer, trace());
    let data = &reply["error"]["data"];
    assert_eq!(
        (blocker(&reply), &data["rollback_status"]),
        (&json!("rollback_failed"), &json!("failed"))
    );
    assert_eq!((&data["model_revision"], rig.names()), (&json!(1), vec!["a"]));
    rig.ask(&peer, tool(2, "undo"));
    assert_eq!(rig.ask(&peer, trace())["error"]["data"]["rollback_status"], "completed");
    assert!(rig.names().is_empty());
}

#[test]
fn a_slow_reader_takes_sixteen_bytes_per_period() {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": "slow_reader", "ms": 25 }));
    let frame = make_cube("a");
    peer.send(frame.clone());
    for taken in [16, 32, 48] {
        rig.settle();
        assert_eq!(frame.len() - peer.unread_bytes(), taken);
        rig.network.now = rig.bridge.wake_at(rig.network.now).unwrap();
    }
    rig.settle();
    assert_eq!(codes(&peer), [0]);
}

#[test]
fn a_seed_and_a_script_replay_a_run_exactly() {
    let run = |seed| {
        let mut rig =
            Rig::with(Config { random_faults: Some(RandomFaults::new(seed)), ..config() });
        let exchange = |_| {
            let peer = rig.network.connect(true);
            peer.send([hello(), make_cube("a"), tool(1, "get_model_info")].concat());
            (0..3).for_each(|_| rig.wait_ms(500));
            peer.receive()
        };
        (0..50).map(exchange).collect::<Vec<_>>()
    };
    assert!(run(1) == run(1));
    assert!(run(1) != run(2));
}

#[test]
fn a_fault_file_forgives_case_and_names_an_unknown_fault() {
    let read = |name| serde_json::from_value::<FaultFile>(json!({ "faults": [{ "fault": name }] }));
    assert_eq!(read(" Lose_Reply ").unwrap().faults[0].fault, FaultKind::LoseReply);
    assert!(read("gremlin").unwrap_err().to_string().contains("use one of busy, modal_dialog"));
}

#[rstest]
fn a_fault_with_no_end_sets_no_alarm(#[values("busy", "delay_reply")] fault: &str) {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": fault }));
    peer.send(make_cube("a"));
    rig.settle();
    assert_eq!((codes(&peer), rig.wake_at_ms()), (vec![], None));
}

#[rstest]
fn a_fault_that_is_over_sets_no_alarm(#[values("delay_reply", "slow_reader")] fault: &str) {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": fault, "ms": 5 }));
    peer.send(make_cube("a"));
    rig.settle();
    rig.wait_ms(5);
    assert_eq!((codes(&peer), rig.wake_at_ms()), (vec![0], None));
}

#[test]
fn the_model_is_back_when_its_time_is_up() {
    let mut rig = Rig::new();
    inject(&mut rig, json!({ "fault": "no_model", "ms": 10 }));
    let is_open = [0, 9, 1].map(|milliseconds| {
        rig.wait_ms(milliseconds);
        rig.bridge.model_id().is_some()
    });
    assert_eq!(is_open, [false, false, true]);
}

#[test]
fn a_request_sets_off_one_fault_and_the_handshake_none() {
    let mut rig = Rig::new();
    inject(&mut rig, json!({ "fault": "user_edit", "on": "any", "times": 5 }));
    let peer = rig.client();
    let info = rig
        .ask(&peer, request(1, "execute_operation", operation("i", "get_scene_info", json!({}))));
    assert_eq!(rig.names(), ["Drawn by hand"]);
    let south_west = json!({ "min": [-1000.0, -1000.0, 0.0], "max": [-500.0, -500.0, 500.0] });
    assert_eq!(info["result"]["scene_info"]["bounding_box"], south_west);
}

#[test]
fn only_a_recovery_that_has_begun_disarms() {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": "lose_reply" }));
    inject(&mut rig, json!({ "fault": "recover", "on": "undo" }));
    inject(&mut rig, json!({ "fault": "user_edit" }));
    peer.send(make_cube("a"));
    rig.settle();
    assert_eq!((codes(&peer), rig.names().len()), (vec![], 2));
}

#[test]
fn the_tally_says_what_fired_and_what_never_did() {
    let mut rig = Rig::new();
    let peer = rig.client();
    inject(&mut rig, json!({ "fault": "lose_reply", "on": "undo", "times": 3 }));
    inject(&mut rig, json!({ "fault": "cut_reply", "on": "unod" }));
    peer.send(tool(1, "undo").repeat(2));
    rig.settle();
    let tally = rig.bridge.fault_tally();
    assert_eq!(tally.fired, [(FaultKind::LoseReply, 2)].into());
    assert_eq!(tally.unfired.iter().map(|fault| fault.trigger()).collect::<Vec<_>>(), ["unod"]);
}
