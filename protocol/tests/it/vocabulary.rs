//! The numbers and names that the documents give, and the small types built on them.

use serde_json::json;
use sketchrig_protocol::*;

#[test]
fn the_error_codes_are_the_documented_ones() {
    use code::*;
    let standard = [PARSE, INVALID_REQUEST, NOT_FOUND, INVALID_PARAMS, FAILED];
    assert_eq!(standard, [-32700, -32600, -32601, -32602, -32603]);
    let own =
        [SCREENSHOT, VERSION_MISMATCH, ROLLBACK_FAILED, UNAUTHORIZED, CONFLICT, EVAL_DISABLED];
    assert_eq!(own, [-32000, -32001, -32002, -32003, -32006, -32010]);
}

#[test]
fn the_sizes_are_the_documented_ones() {
    use limits::*;
    assert_eq!([HANDSHAKE_FRAME_BYTES_MAX, READ_BYTES_MAX], [4096, 65_536]);
    assert_eq!([WRITE_BACKLOG_BYTES_MAX, IDEMPOTENCY_REPLY_BYTES_MAX], [16_777_216, 67_108_864]);
}

#[test]
fn things_are_shown_by_their_wire_names() {
    let shown = format!("{} {} {}", Backend::Sketchup, Capability::Traces, EntityId(7));
    assert_eq!((shown, json!(EntityId(7))), ("sketchup traces 7".to_owned(), json!("7")));
    assert_eq!(ExportFormat::Jpeg.extension(), "jpeg");
    assert_eq!(Version(1, 20, 3).to_string(), "1.20.3");
}

#[test]
fn a_bridge_that_advertises_nothing_is_the_published_one() {
    let hello: Hello =
        serde_json::from_value(json!({"server_version": "0.4.0", "client_id": 0})).unwrap();
    assert_eq!(json!(hello.capabilities), json!(["tools", "recipes", "solids", "eval"]));
}

#[test]
fn a_blocker_reads_as_its_cause_and_the_next_step() {
    let error =
        RpcError::blocked(code::FAILED, &Blocker::new(BlockerKind::NoModel, "no model is open"));
    assert_eq!(error.message, "no model is open. Open a model in SketchUp, then try again.");
    assert_eq!(error.blocker().unwrap().kind, BlockerKind::NoModel);
}

#[test]
fn a_walls_thickness_lies_on_the_documented_side() {
    let offsets =
        [Alignment::Inner, Alignment::Center, Alignment::Outer].map(|it| it.offsets(10.0));
    assert_eq!(offsets, [[0.0, 10.0], [-5.0, 5.0], [-10.0, 0.0]]);
}

#[test]
fn a_face_lists_its_outer_loop_and_then_its_holes() {
    let face = MeshFace { holes: vec![vec![3, 4, 5]], ..MeshFace::new(vec![0, 1, 2]) };
    assert_eq!(face.loops().collect::<Vec<_>>(), [[0, 1, 2], [3, 4, 5]]);
}

#[test]
fn the_default_camera_looks_from_the_south_east() {
    assert_eq!(Camera::default().eye.map(f64::signum), [1.0, -1.0, 1.0]);
}
