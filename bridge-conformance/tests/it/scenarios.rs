//! Reading users' scenario files.

use std::fs;
use std::path::Path;

use rstest::rstest;
use sketchrig_conformance::Status;
use sketchrig_scenario::{Scenario, filter_cases, load_cases};

use crate::proxy::Flaw;
use crate::support::*;

const SHELF: &str =
    "version: 1\ncases:\n  - id: shelf\n    title: 书架\n    steps:\n      - tool: get_version\n";

#[rstest]
#[case("version: 2\ncases: []", "format version 2")]
#[case("version:\u{a0}1\ncases: []", "non-ASCII spaces")]
#[case("version: 1\ncases: [{id: a, steps: [{tool: undo, error: }]}]", "`error` is empty")]
#[case("```yaml\nversion: 1\n```", "Markdown fence")]
#[case("v\0e\0r\0", "save it as UTF-8")]
#[case("version: 1\ncases: []", "`cases` is empty")]
#[case("version: 1\ncases:\n- id: a\n  steps:\n  - tool: undo\n    expct: 1", "line 6")]
#[case("version: 1\ncases: [{id: a, needs: [scrach], steps: []}]", "scrach")]
#[case("version: 1\ncases: [{id: a, steps: []}]", "case a: `steps` is empty")]
#[case("version: 1\ncases: [{id: a b, steps: []}]", "an id is made of")]
#[case("version: 1\ncases: [{id: a, rule: FRAME-99, steps: []}]", "FRAME-99 is not a rule")]
#[case("version: 1\ncases: [{id: a, steps: [{expect: 1}]}]", "step 1: needs one of tool")]
#[case("version: 1\ncases: [{id: a, steps: [{tool: undo, op: undo}]}]", "both `tool` and `op`")]
#[case(
    "version: 1\ncases: [{id: a, steps: [{steps: [{socket: open, expect: 1}]}]}]",
    "`expect` has no meaning"
)]
#[case(
    "version: 1\ncases: [{id: a, steps: [{tool: undo, expect: 1, error: 1}]}]",
    "`expect` has no meaning"
)]
#[case("version: 1\ncases: [{id: a, steps: [{pipeline: [{socket: open}]}]}]", "a pipeline holds")]
#[case(&format!("version: 1\ncases: [{{id: a, steps: [{{value: {}{}}}]}}]", "[".repeat(200), "]".repeat(200)), "epth")]
fn a_mistake_is_named(#[case] text: &str, #[case] message: &str) {
    let error = Scenario::parse(Path::new("mine.yaml"), text).unwrap_err().to_string();
    assert!(error.starts_with("mine.yaml: ") && error.contains(message), "{error}");
}

#[rstest]
#[case::bom_and_crlf(format!("\u{feff}{}", SHELF.replace('\n', "\r\n")).into_bytes())]
#[case::utf16(format!("\u{feff}{SHELF}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::json_with_tabs("{\n\t\"version\": 1,\n\t\"cases\": [{\"id\": \"shelf\", \"title\": \"书架\", \"steps\": [{\"tool\": \"get_version\"}]}]}".into())]
fn a_file_reads_the_same_however_it_was_saved(#[case] bytes: Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Shelf.YAML");
    fs::write(&file, bytes).unwrap();
    let clean = Scenario::parse(&file, SHELF).unwrap().into_cases(Some(&file));
    assert_eq!(load_cases(&[folder.path().into()]).unwrap(), clean);
}

#[test]
fn an_id_may_be_used_once() {
    let folder = tempfile::tempdir().unwrap();
    ["a.yaml", "b.yml"].iter().for_each(|name| fs::write(folder.path().join(name), SHELF).unwrap());
    let error = load_cases(&[folder.path().into()]).unwrap_err().to_string();
    assert!(error.contains("b.yml: the id shelf is already used in"), "{error}");
}

#[test]
fn a_case_works_on_a_copy_of_the_project_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let design = folder.path().join("hall/design_model.json");
    fs::create_dir(design.parent().unwrap()).unwrap();
    fs::write(&design, r#"{"a": 1, "b": {"c": 2}}"#).unwrap();
    let scenario = "version: 1\ncases:\n- id: a\n  project: hall\n  steps:
  - {patch: design_model.json, args: {a: null, b: {d: 3}}}
  - {read: design_model.json, expect: {$exactly: {b: {c: 2, d: 3}}}}";
    fs::write(folder.path().join("hall.yaml"), scenario).unwrap();

    let cases = load_cases(&[folder.path().into()]).unwrap();

    assert_eq!(statuses(&judge(&cases, &target(Flawed(Flaw::None)), &patient())), [Status::Passed]);
    assert_eq!(fs::read_to_string(design).unwrap(), r#"{"a": 1, "b": {"c": 2}}"#);
    let error = load_cases(&[folder.path().join("hall")]).unwrap_err().to_string();
    assert!(error.contains("is a project"), "{error}");
}

#[rstest]
#[case("{repeat: 2, value: $i}")]
#[case("{pipeline: [{repeat: 2, tool: get_version}]}")]
#[case(
    "{pipeline: [{repeat: 2, tool: get_version}, {op: get_scene_info, with: {operation_id: 'o${i}'}, expect: {operation_id: 'o${outer}'}}]}"
)]
fn an_inner_repeat_leaves_the_outer_count(#[case] inner: &str) {
    let steps = format!("{{value: $i, as: outer}}, {inner}, {{value: $i, expect: $outer}}");
    let cases = cases(&format!("- {{id: a, steps: [{{repeat: 3, steps: [{steps}]}}]}}"));
    let report = judge(&cases, &target(Flawed(Flaw::None)), &patient());
    assert_eq!(statuses(&report), [Status::Passed], "{}", whole(report.clone()));
}

#[rstest]
#[case("box", &["box"])]
#[case("BOX/", &["box/tall"])]
#[case("op-1", &["box/tall"])]
#[case("wire", &["ping"])]
fn a_filter_prefers_a_whole_id_then_a_rule_or_profile(#[case] filter: &str, #[case] ids: &[&str]) {
    let steps = "steps: [{value: 1}]";
    let all = cases(&format!(
        "- {{id: box, {steps}}}\n- {{id: box/tall, rule: OP-1, {steps}}}\n- {{id: ping, profile: wire, rule: OP-10, {steps}}}\n- {{id: wireframe, {steps}}}"
    ));
    assert!(filter_cases(all.clone(), &["nothing".into()]).is_err());
    let picked = filter_cases(all, &[filter.into()]).unwrap();
    assert_eq!(picked.iter().map(|case| &case.id).collect::<Vec<_>>(), ids);
}
