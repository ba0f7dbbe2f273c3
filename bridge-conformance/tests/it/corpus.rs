//! The suite's own bookkeeping: rules, cases, and the files that are generated from them.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use sketchrig_scenario::{Case, Level, Rule, Scenario, built_in_cases};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap_or_default().replace("\r\n", "\n")
}

fn assert_up_to_date(path: &str, content: &str) {
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::write(Path::new(REPOSITORY).join(path), content).unwrap();
    }
    assert!(read(path) == content, "{path} is out of date; run this test with UPDATE_SCHEMAS=1");
}

/// A rule is a list item such as `- **FRAME-1** (MUST) Text`, with indented lines after it.
fn documented_rules() -> Vec<Rule> {
    let page = read("docs/protocol.md").replace("\n  ", " ");
    let rule = |line: &str| {
        let (id, rest) = line.strip_prefix("- **")?.split_once("** (").expect(line);
        let (level, text) = rest.split_once(") ").expect(line);
        let level: Level = serde_json::from_value(level.into()).expect(line);
        Some(Rule { id: id.into(), level, text: text.into() })
    };
    page.lines().filter_map(rule).collect()
}

#[test]
fn the_embedded_rules_are_the_documented_ones() {
    assert_up_to_date("corpora/rules.json", &sketchrig_files::to_pretty_json(&documented_rules()));
}

#[test]
fn the_published_schema_is_the_formats() {
    let schema = sketchrig_files::to_pretty_json(&schemars::schema_for!(Scenario));
    assert_up_to_date("docs/schemas/scenario.schema.json", &schema);
}

#[test]
fn each_rule_has_a_case_and_each_case_a_rule() {
    let rule_of = |case: Case| case.rule.unwrap_or_else(|| panic!("{} cites no rule", case.id));
    let cited: BTreeSet<String> = built_in_cases().unwrap().into_iter().map(rule_of).collect();
    let documented: BTreeSet<String> = documented_rules().into_iter().map(|rule| rule.id).collect();
    assert_eq!(Vec::from_iter(cited.symmetric_difference(&documented)), [""; 0]);
    assert_eq!(documented.len(), documented_rules().len(), "a rule's id is used twice");
}

#[test]
fn there_are_400_cases_that_differ_in_id_title_and_steps() {
    let cases = built_in_cases().unwrap();
    let mut seen = HashSet::new();
    for case in &cases {
        assert!(
            case.profile.is_some() && !case.title.is_empty(),
            "{} lacks a profile or a title",
            case.id
        );
        let work = serde_json::to_string(&(&case.steps, &case.setup, &case.project)).unwrap();
        for aspect in [&case.id, &case.title, &work] {
            assert!(seen.insert(aspect.clone()), "{} repeats another case: {aspect}", case.id);
        }
    }
    assert!(cases.len() >= 400, "only {} cases", cases.len());
}
