use rstest::rstest;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use sketchrig_protocol::limits::FRAME_BYTES_MAX;
use sketchrig_protocol::rpc::{self, Request};
use sketchrig_protocol::tools::Arguments;
use sketchrig_protocol::{Bounds, EntityId, Operation, RpcError, Version};

fn nested(depth: usize) -> String {
    let params = "[".repeat(depth - 1) + &"]".repeat(depth - 1);
    format!(r#"{{"jsonrpc":"2.0","method":"m","padding":[[],[]],"params":{params}}}"#)
}

#[rstest]
#[case::truncated(b"{\"id\":".to_vec(), Some(-32700))]
#[case::nan(br#"{"id":NaN}"#.to_vec(), Some(-32700))]
#[case::bad_utf8(b"{\"id\":\"\xff\"}".to_vec(), Some(-32700))]
#[case::bare_word(b"hello".to_vec(), Some(-32700))]
#[case::at_the_depth_limit(nested(100).into(), None)]
#[case::past_the_depth_limit(nested(101).into(), Some(-32700))]
#[case::brackets_in_a_string(format!(r#"{{"jsonrpc":"2.0","method":"\"{}"}}"#, "[".repeat(200)).into(), None)]
#[case::many_shallow_lists(format!(r#"{{"jsonrpc":"2.0","method":"m","params":[{}0]}}"#, "[],".repeat(200)).into(), None)]
#[case::objects_past_the_depth_limit((r#"{"a":"#.repeat(101) + "0" + &"}".repeat(101)).into(), Some(-32700))]
#[case::batch(b"[]".to_vec(), Some(-32600))]
#[case::old_version(br#"{"jsonrpc":"1.0","method":"m"}"#.to_vec(), Some(-32600))]
#[case::empty_method(br#"{"jsonrpc":"2.0","method":""}"#.to_vec(), Some(-32600))]
#[case::escapes_and_spaces(br#" {"jsonrpc":"2\u002e0","method":"tools\/call"}"#.to_vec(), None)]
#[case::last_key_counts(br#"{"jsonrpc":1,"jsonrpc":"2.0","method":"m"}"#.to_vec(), None)]
fn requests(#[case] body: Vec<u8>, #[case] code: Option<i32>) {
    assert_eq!(Request::parse(&body).err().map(|malformed| malformed.error().code), code);
}

#[rstest]
fn an_id_is_echoed_to_the_letter(
    #[values("null", "1.50", "123456789012345678901234567890", r#"{"a":[1]}"#)] id: &str,
) {
    let body = format!(r#"{{"jsonrpc":"2.0","method":"m","id":{id}}}"#);
    let mut out = Vec::new();
    let request = Request::parse(body.as_bytes()).unwrap();
    rpc::encode_reply(&mut out, request.id.unwrap(), &Ok(rpc::to_json(&1)));
    assert_eq!(out[4..], *format!(r#"{{"jsonrpc":"2.0","id":{id},"result":1}}"#).as_bytes());
}

#[test]
fn a_reply_over_the_cap_becomes_an_error_with_the_same_id() {
    let huge = RawValue::from_string(format!("\"{}\"", "x".repeat(FRAME_BYTES_MAX))).unwrap();
    let mut out = Vec::new();
    rpc::encode_reply(&mut out, &rpc::to_json(&7), &Ok(huge));
    let (id, reply) = rpc::parse_reply(&out[4..]).unwrap();
    assert_eq!((id, reply.unwrap_err().code), (Some(7), -32603));
}

#[rstest]
#[case("0.3.0", Some(true))]
#[case("0.04.99", Some(true))]
#[case("0.2.9", Some(false))]
#[case("0.5.0", Some(false))]
#[case("1.4.0", Some(false))]
#[case("0.3.0.", None)]
#[case("0.4", None)]
#[case("0.4.+0", None)]
#[case("0.4.0-sim", None)]
fn versions(#[case] text: &str, #[case] is_accepted: Option<bool>) {
    assert_eq!(Version::parse(text).map(Version::is_accepted), is_accepted);
}

fn parse(operation_type: &str, payload: &str) -> Result<Operation, RpcError> {
    let text = format!(
        r#"{{"operation_id":"a","operation_type":"{operation_type}","payload":{payload}}}"#
    );
    Operation::parse("params", Some(&RawValue::from_string(text).unwrap()))
}

#[rstest]
#[case("create_box", r#"{"corner":[0,0,0],"width":1,"depth":1}"#, "height")]
#[case("create_box", r#"{"corner":[0,0,0],"width":1e999,"depth":1,"height":1}"#, "width")]
#[case("create_box", r#"{"corner":[0,0],"width":1,"depth":1,"height":1}"#, "corner")]
#[case("create_box", r#"{"corner":[0,0,0],"width":1,"depth":1,"height":1,"name":4}"#, "name")]
#[case("create_box", r#"{"corner":[0,0,0],"width":1,"depth":1,"heigth":1}"#, "heigth")]
#[case("create_box", "[]", "payload")]
#[case("create_solid", r#"{"vertices":[],"faces":[{"outer":[0,-1]}]}"#, "faces[0].outer[1]")]
#[case("create_solid", r#"{"vertices":[],"faces":[{}]}"#, "faces[0].outer")]
#[case("delete_entity", r#"{"entity_ids":["+5"]}"#, "entity_ids[0]")]
#[case("create_teapot", "{}", "operation_type")]
fn a_bad_payload_names_its_field(#[case] kind: &str, #[case] payload: &str, #[case] field: &str) {
    let error = parse(kind, payload).unwrap_err();
    assert_eq!((error.field(), &error.data["operation_id"]), (Some(field), &json!("a")));
    assert!(error.message.starts_with(field) && !error.message.contains("line"), "{error}");
}

#[rstest]
#[case("create_box", json!({"corner": [1., 2., 3.], "width": 4., "depth": 5., "height": 6., "layer": "L"}))]
#[case("reshape_solid", json!({"entity_id": "@x", "vertices": [], "faces": [], "smooth_angle": 5.}))]
#[case("scale_entity", json!({"entity_ids": ["12"], "center": [0., 0., 0.], "scale": 2.}))]
fn an_operation_is_written_as_it_is_read(#[case] kind: &str, #[case] payload: Value) {
    let written = json!(parse(kind, &payload.to_string()).unwrap());
    let expected = json!({
        "operation_id": "a", "operation_type": kind, "payload": payload, "rollback_on_failure": true,
    });
    assert_eq!(written, expected);
}

#[rstest]
#[case(
    parse("create_box", r#"{"width":1e999}"#),
    "width: the number is infinite; give a finite one"
)]
#[case(parse("create_box", r#"{"width":"1"}"#), "width: invalid type: string \"1\", expected f64")]
#[case(parse("query_entities", r#"{"bounds":[[0,0,0],[1,1,1]]}"#), "expected an object")]
#[case(parse("create_box", r#"{"width":null}"#), "corner: is required")]
#[case(
    parse("delete_entity", r#"{"entity_ids":[true]}"#),
    "expected an entity id, as an integer or a string of digits"
)]
fn a_bad_payload_says_what_is_wrong(
    #[case] parsed: Result<Operation, RpcError>,
    #[case] end: &str,
) {
    let error = parsed.unwrap_err();
    assert!(error.code == -32602 && error.message.ends_with(end), "{error}");
}

#[rstest]
#[case("save_model", json!({"output_path": "a"}), Some("output_path"))]
#[case("export_model", json!({"format": "obj", "output_path": "a"}), Some("output_path"))]
#[case("capture_design", json!({"output_path": "a"}), Some("output_path"))]
#[case("capture_design", json!({}), None)]
#[case("place_component", component(json!("a.skp")), Some("skp_path"))]
#[case("place_component", component(Value::Null), None)]
fn an_operation_knows_whether_it_names_a_file(
    #[case] kind: &str,
    #[case] payload: Value,
    #[case] field: Option<&str>,
) {
    assert_eq!(parse(kind, &payload.to_string()).unwrap().action.path_field(), field);
}

#[test]
fn a_null_member_counts_as_absent_at_any_depth_but_within_attributes() {
    let solid = |face: Value| {
        let payload =
            json!({"vertices": [], "faces": [face], "attributes": {"notes": {"kept": null}}});
        parse("create_solid", &payload.to_string())
    };
    let plain = solid(json!({"outer": [1]})).unwrap();
    assert_eq!(solid(json!({"outer": [1], "holes": null})), Ok(plain));
}

fn component(skp_path: Value) -> Value {
    let dimensions = json!({"width": 1, "depth": 1, "height": 1});
    json!({"component_id": "c", "dimensions": dimensions, "position": [0, 0, 0], "skp_path": skp_path})
}

#[test]
fn an_argument_out_of_range_is_told_the_range() {
    let given = json!({"n": 8, "at": [1, 2, 3]});
    let arguments = Arguments(given.as_object().unwrap());
    let refusal = |range| arguments.integer("n", None, range).unwrap_err().message;
    assert_eq!(refusal(9..=i64::MAX), "n: must be at least 9, but is 8");
    assert_eq!(refusal(1..=7), "n: must be 1 to 7, but is 8");
    assert_eq!(arguments.point("at"), Ok(Some([1.0, 2.0, 3.0])));
}

#[test]
fn tool_arguments_are_strict() {
    let given = json!({"id": "12", "eight": 8, "float": 8.0, "zero": 0, "null": null, "empty": ""});
    let arguments = Arguments(given.as_object().unwrap());
    assert_eq!(arguments.id("id"), Ok(EntityId(12)));
    assert_eq!(arguments.integer("eight", None, 8..=8), Ok(8));
    assert_eq!(arguments.integer("absent", Some(3), 1..=5), Ok(3));
    assert_eq!(arguments.positive("eight", None), Ok(8.0));
    assert_eq!(arguments.optional_text("absent"), Ok(None));
    assert_eq!(arguments.text("id").unwrap(), "12");
    let refusals = [
        arguments.integer("eight", None, 9..=i64::MAX).err(),
        arguments.integer("float", None, 1..=9).err(),
        arguments.get("zero", Some(false)).err(),
        arguments.positive("zero", None).err(),
        arguments.point("null").err(),
        arguments.optional_text("empty").err(),
        arguments.id("absent").err(),
    ];
    let fields = refusals.each_ref().map(|error| error.as_ref().unwrap().field().unwrap());
    assert_eq!(fields, ["eight", "float", "zero", "zero", "null", "empty", "absent"]);
}

#[test]
fn bounds_measure_themselves() {
    let bounds = Bounds::around([[4.0, 2.0, 15.0], [1.0, 6.0, 3.0]]).unwrap();
    assert_eq!((bounds.size(), bounds.diagonal()), ([3.0, 4.0, 12.0], 13.0));
    assert_eq!((bounds.center(), bounds.corners()[5]), ([2.5, 4.0, 9.0], [4.0, 2.0, 15.0]));
    let beside = |x: f64| Bounds { min: [x, 2.0, 3.0], max: [x, 6.0, 15.0] };
    assert_eq!(
        [0.9, 0.99, 4.01, 4.1].map(|x| bounds.meets(&beside(x))),
        [false, true, true, false]
    );
}
