use serde_json::json;
use sketchrig_conformance::{Options, Report, Target};

use crate::proxy::Flaw;
use crate::support::*;

const HOSTILE: &str = "</pre><script>alert(1)</script>";

fn report() -> Report {
    let cases = cases(&format!(
        "
- {{id: fine, steps: [{{tool: get_version}}]}}
- {{id: later, needs: [slow], steps: [{{tool: get_version}}]}}
- id: shelf/size
  rule: TOOL-6
  steps:
    - tool: create_component
      args: {{type: cube, dimensions: [10, 20, 30], name: \"{HOSTILE}\\e\"}}
      expect: {{bbox_mm: {{max: [10, 20, 31]}}}}"
    ));
    let target =
        Target { arguments: vec!["--target".into(), "sim".into()], ..target(Flawed(Flaw::None)) };
    whole(judge(&cases, &target, &Options { pictures: true, ..patient() }))
}

#[test]
fn a_failure_shows_rule_expected_observed_and_how_to_rerun() {
    let text = report().to_string();
    for line in [
        "FAIL shelf/size on rig\n  rule      TOOL-6 (MUST): `create_component` makes",
        "  step      1 (tool create_component)\n",
        "  expected  result.bbox_mm.max.2: 31\n  observed  result.bbox_mm.max.2: 30.0\n",
        "  rerun     sketchrig conform --target sim --filter shelf/size\n",
        "rig (backend sim, ",
        "  1 skipped: needs --slow",
        "\n1 passed, 1 failed, 1 skipped in ",
    ] {
        assert!(text.contains(line), "{line:?} is not in:\n{text}");
    }
}

#[test]
fn json_has_the_counts_and_each_cases_status() {
    let report = report().to_json();
    assert_eq!(
        json!([report["passed"], report["failed"], report["skipped"], report["ok"]]),
        json!([1, 1, 1, false])
    );
    let rows: Vec<_> = report["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| json!([case["id"], case["status"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([["fine", "passed"], ["later", "skipped"], ["shelf/size", "failed"]])
    );
    assert_eq!(report["targets"][0]["backend"], "sim");
}

#[test]
fn junit_counts_failures_and_skips() {
    let xml = report().to_junit();
    for part in [
        r#"name="rig.scenarios" tests="3""#,
        r#"failures="1""#,
        "<skipped message=\"skip: needs --slow",
        "rerun: sketchrig",
    ] {
        assert!(xml.contains(part), "{part} is not in:\n{xml}");
    }
}

#[test]
fn the_page_has_the_transcript_and_a_picture_and_keeps_text_as_text() {
    let page = report().to_html();
    assert!(
        page.contains("src=\"data:image/png;base64,iVBOR")
            && page.contains("&lt;script&gt;alert(1)")
    );
    assert!(!page.contains("<script"));
}
