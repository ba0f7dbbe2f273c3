//! Flaws of framing, the handshake, JSON-RPC and trust.

use std::io::{self, Read};
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;

use rstest::rstest;

use super::*;
use crate::proxy::Flaw::{Answer, Intake, Output, Reply, Request};
use crate::proxy::{Backdoor, frame_of, framed, read_body, read_frame, read_length};
use crate::support::seconds;

#[rstest]
#[case::lengths_count_characters("frame/length-counts-bytes", Output(count_characters))]
#[case::speaks_unasked("rpc/one-reply-only", Output(announce_after_reply))]
#[case::replies_twice("rpc/repeated-id", Output(repeat_reply))]
#[case::reorders_replies("rpc/replies-in-order", Output(hold_model_info_back))]
#[case::truncates_large_replies("budget/large-reply", Output(|body, _| framed(&body[..body.len().min(1 << 20)])))]
#[case::drops_replies_on_half_close(
    "budget/large-reply-after-half-close",
    Intake(close_at_end_of_input)
)]
#[case::runs_incomplete_frames("frame/incomplete-frame-never-runs", Intake(accept_short_body))]
#[case::repairs_bad_utf8("frame/invalid-utf8", Intake(repair_utf8))]
#[case::closes_without_a_word("frame/zero-length", Intake(hang_up_on_empty_frame))]
#[case::caps_frames_at_one_read("frame/longer-than-one-read", Intake(refuse_past_64_kib))]
#[case::buffers_much_for_strangers("frame/large-before-hello", Request(|_| {}))]
#[case::reuses_client_ids("hello/client-ids-differ", Reply(|_, r| at(r, "/result/client_id", |_| json!(0))))]
#[case::claims_one_version("hello/speaks-0.3.0", Reply(|_, r| at(r, "/result/server_version", |_| json!("0.4.0"))))]
#[case::accepts_any_version("hello/version-too-old", Request(|r| at(r, "/params/client_version", |_| json!("0.4.0"))))]
#[case::trims_versions("hello/version-with-trailing-dot", Request(|r| at(r, "/params/client_version", |v| json!(v.as_str().unwrap().trim_end_matches('.')))))]
#[case::shows_strangers_a_backtrace("hello/no-backtrace", Reply(|_, r| at(r, "/error/data", |_| json!({"backtrace": ["server.rb:12"]}))))]
#[case::serves_before_hello("hello/other-method-first", Answer(|r, bridge| calls(r, "create_component").then(|| bridge.forward(r))))]
#[case::turns_ids_into_numbers("rpc/id-string", Reply(|_, r| at(r, "/id", |id| id.as_str().map_or(id.clone(), |text| text.parse().unwrap()))))]
#[case::rounds_big_ids("rpc/id-big-integer", Reply(|_, r| at(r, "/id", |id| json!(id.as_f64().unwrap() as u64))))]
#[case::takes_null_ids_for_notifications("rpc/id-null", Request(|r| if r["id"].is_null() { forget(Some(r), "id") }))]
#[case::answers_notifications("rpc/notification-unanswered", Request(|r| r["id"] = r["id"].take()))]
#[case::ignores_notifications("rpc/notification-runs", Request(|r| if r.get("id").is_none() { r["method"] = json!("no_such") }))]
#[case::runs_batches("rpc/batch", Request(|r| if r.is_array() { *r = r[0].take() }))]
#[case::ignores_the_jsonrpc_key("rpc/no-jsonrpc", Request(|r| r["jsonrpc"] = json!("2.0")))]
#[case::sends_a_null_error("rpc/result-envelope", Reply(|_, r| if r["id"] == 1 { r["error"] = Value::Null }))]
#[case::leaves_out_error_data("rpc/error-envelope", Reply(|_, r| forget(r.get_mut("error"), "data")))]
#[case::has_one_error_code("rpc/unknown-method", Reply(|_, r| at(r, "/error/code", |_| json!(-32603))))]
#[case::reuses_its_nonce("nonce/new-each-time", Reply(|_, r| at(r, "/result/nonce", |_| json!("5".repeat(32)))))]
#[case::accepts_any_proof("auth/wrong-proof", Answer(accept_zeros_as_proof))]
#[case::compares_a_prefix_of_the_proof("auth/proof-with-more-behind-it", Request(|r| at(r, "/params/proof", |p| json!(p.as_str().unwrap()[..64]))))]
#[case::lets_strangers_name_paths("stranger/may-not-save", Answer(|r, _| calls(r, "save_model").then(|| json!({"result": {}}))))]
#[case::opens_eval_to_all("gate/closed-to-a-stranger", Answer(evaluate_for_anyone))]
#[case::serves_remote_strangers("remote/gets-nothing-without-auth", Answer(|r, _| calls(r, "get_model_info").then(|| tool_result(json!({})))))]
fn a_broken_wire_is_caught(#[case] id: &str, #[case] flaw: Flaw) {
    assert_caught(id, flaw, &patient());
}

/// These bridges never answer, so the case has to run out of time.
#[rstest]
#[case::blocks_on_a_read("clients/unfinished-body", Intake(read_on_the_only_thread))]
#[case::does_not_enforce_the_cap("frame/over-the-cap", Intake(wait_for_any_length))]
#[case::drops_the_second_frame_of_a_read("frame/two-in-one-write", Intake(keep_first_frame_only))]
fn a_hanging_wire_is_caught(#[case] id: &str, #[case] flaw: Flaw) {
    assert_caught(id, flaw, &seconds(3));
}

fn count_characters(body: Vec<u8>, _: &mut Vec<Vec<u8>>) -> Vec<u8> {
    let length = String::from_utf8_lossy(&body).chars().count() as u32;
    [&length.to_be_bytes(), &body[..]].concat()
}

/// The runner's own requests have other ids than the raw frames of cases.
fn answers_a_raw_frame(body: &[u8]) -> bool {
    serde_json::from_slice::<Value>(body).unwrap()["id"] == 1
}

fn announce_after_reply(body: Vec<u8>, _: &mut Vec<Vec<u8>>) -> Vec<u8> {
    let news =
        answers_a_raw_frame(&body).then(|| frame_of(&json!({"jsonrpc": "2.0", "method": "idle"})));
    [framed(&body), news.unwrap_or_default()].concat()
}

fn repeat_reply(body: Vec<u8>, _: &mut Vec<Vec<u8>>) -> Vec<u8> {
    framed(&body).repeat(if answers_a_raw_frame(&body) { 2 } else { 1 })
}

fn hold_model_info_back(body: Vec<u8>, held: &mut Vec<Vec<u8>>) -> Vec<u8> {
    if String::from_utf8_lossy(&body).contains("entity_count\\\"") {
        held.push(framed(&body));
        return Vec::new();
    }
    [framed(&body), std::mem::take(held).concat()].concat()
}

fn close_at_end_of_input(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    read_frame(client).inspect_err(|_| drop(client.shutdown(Shutdown::Both)))
}

fn accept_short_body(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    let (length, mut body) = (read_length(client)?, Vec::new());
    client.take(length.into()).read_to_end(&mut body)?;
    Ok(framed(&body))
}

fn repair_utf8(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    Ok(framed(String::from_utf8_lossy(&read_frame(client)?[4..]).as_bytes()))
}

fn hang_up_on_empty_frame(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    Some(read_frame(client)?)
        .filter(|frame| frame.len() > 4)
        .ok_or(io::ErrorKind::InvalidData.into())
}

fn refuse_past_64_kib(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    read_frame(client).map(|frame| if frame.len() > 4 + 65_536 { vec![0; 4] } else { frame })
}

fn read_on_the_only_thread(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    static THREAD: Mutex<()> = Mutex::new(());
    let length = read_length(client)?;
    let _busy = THREAD.lock().unwrap();
    read_body(client, length).map(|body| framed(&body))
}

fn wait_for_any_length(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    let length = read_length(client)?;
    read_body(client, length).map(|body| framed(&body))
}

fn keep_first_frame_only(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut read = vec![0; 65_536];
    if client.read(&mut read)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    read.truncate(4 + u32::from_be_bytes(*read.first_chunk().unwrap()) as usize);
    Ok(read)
}

fn accept_zeros_as_proof(request: &Value, _: &Backdoor) -> Option<Value> {
    (request["params"]["proof"] == "0".repeat(64))
        .then(|| json!({"result": {"authenticated": true}}))
}

fn evaluate_for_anyone(request: &Value, _: &Backdoor) -> Option<Value> {
    calls(request, "eval_ruby").then(|| tool_result(json!(2)))
}
