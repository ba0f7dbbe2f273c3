use rstest::rstest;
use serde_json::{Value, json};
use sketchrig_project::*;
use sketchrig_protocol::Bounds;

use crate::support::Folder;

fn stored(
    reference: &str,
    rotation: i32,
    [x0, y0, z0, x1, y1, z1]: [i32; 6],
    more: Value,
) -> Folder {
    let mut item = json!({
        "type": "thing", "name": "Thing", "component_ref": reference, "position": [0, 0, z0],
        "rotation": rotation, "bounds": {"min": [x0, y0, z0], "max": [x1, y1, z1]},
    });
    item.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Folder::with(json!({"components": {"it": item}}))
}

fn placed(request: Value) -> Value {
    json!({"source": {"semantic_placement": request}})
}

#[rstest]
#[case::half_turn_fills_its_bounds("toilet_floor_mounted_basic", 180, [0, 0, 0, 380, 700, 760], json!({}), [0, 0, 0, 380, 700, 760])]
#[case::stored_turned("bathroom_door_700", 90, [0, 650, 0, 40, 1350, 2100], json!({}), [0, 650, 0, 40, 1350, 2100])]
#[case::turns_about_its_centre("desk", -90, [0, 0, 0, 1200, 600, 750], json!({}), [300, -300, 0, 900, 900, 750])]
#[case::slides_onto_the_west_wall("wardrobe", 270, [0, 3200, 0, 1800, 3800, 2100], placed(json!({"wall_side": "west"})), [0, 2600, 0, 600, 4400, 2100])]
#[case::keeps_the_wall_of_what_it_is_above("mirror_wall_500", 90, [500, 0, 1000, 1000, 40, 1700], placed(json!({"relation": "above", "side": "east"})), [960, -230, 1000, 1000, 270, 1700])]
#[case::scaled_on_the_floor("desk", 0, [0, 0, 0, 1200, 600, 750], json!({"scale": 2}), [-600, -300, 0, 1800, 900, 1500])]
fn a_component_stands_where_it_was_meant_to(
    #[case] reference: &str,
    #[case] rotation: i32,
    #[case] bounds: [i32; 6],
    #[case] more: Value,
    #[case] expected: [i32; 6],
) {
    assert_eq!(stored(reference, rotation, bounds, more).bounds_of("it"), expected.map(f64::from));
}

#[rstest]
#[case(json!({"type": "recessed_light", "component_ref": "ceiling_light_basic"}), [2320, 2400])]
#[case(json!({"type": "spotlight", "component_ref": "spotlight"}), [2300, 2400])]
#[case(json!({"type": "spotlight", "position": [0, 0, 1000]}), [2300, 2400])]
#[case(json!({"type": "chandelier"}), [1800, 2400])]
#[case(json!({"type": "floor_lamp"}), [0, 1700])]
fn a_light_stays_under_the_ceiling(#[case] mut light: Value, #[case] heights: [i32; 2]) {
    light.as_object_mut().unwrap().entry("position").or_insert(json!([0, 0, 2400]));
    let bounds = Folder::with(json!({"lighting": {"it": light}})).bounds_of("it");
    assert_eq!([bounds[2], bounds[5]], heights.map(f64::from));
}

#[test]
fn every_built_in_shape_fills_its_box_with_parts_that_share_no_volume() {
    let library = Library::default();
    assert!(library.entries().count() >= 28);
    for entry in library.entries() {
        let parts = library.shape_of(entry);
        let whole = Bounds::around(parts.iter().flat_map(|part| [part.min, part.max]));
        assert_eq!(whole, Some(Bounds { min: [0.0; 3], max: [1.0; 3] }), "{}", entry.id);
        assert!(parts.len() > 1 && !entry.aliases["zh-CN"].is_empty(), "{}", entry.id);
        for (index, a) in parts.iter().enumerate() {
            let apart =
                |b: &Part| (0..3).any(|at| a.max[at] <= b.min[at] || b.max[at] <= a.min[at]);
            assert!(parts[..index].iter().all(apart), "{} part {index}", entry.id);
        }
    }
}

#[rstest]
#[case("Toilet", "toilet_floor_mounted_basic")]
#[case("bedside tables", "nightstand")]
#[case("a three seat couch", "sofa_modern_3seat")]
#[case("desk", "desk")]
#[case("马桶", "toilet_floor_mounted_basic")]
#[case("一张单人床", "bed_single")]
#[case("床头柜", "nightstand")]
fn search_puts_the_best_match_first(#[case] query: &str, #[case] id: &str) {
    assert_eq!(Library::default().search(query, None)[0].id, id);
}

#[test]
fn rules_merge_key_by_key_and_know_their_origin() {
    let folder = Folder::room();
    let rules = |clearances| {
        json!({"version": "1", "units": "mm", "rule_sets": {"bathroom": {"clearances": clearances}}}).to_string()
    };
    folder.write(
        "mine.json",
        rules(json!({"toilet_front_clearance": 650, "toilet_side_clearance": 300})),
    );
    folder.write(RULES_FILE, rules(json!({"toilet_side_clearance": 350})));
    let profile = folder.path().join("mine.json");
    let rules = Project::open_with_profile(folder.path(), Some(&profile)).unwrap().rules;
    let rule = |name| rules.clearance("bathroom", name).map(|rule| (rule.value, rule.origin));
    assert_eq!(rule("vanity_front_clearance"), Some((700.0, Origin::BuiltIn)));
    assert_eq!(rule("toilet_front_clearance"), Some((650.0, Origin::Profile)));
    assert_eq!(rule("toilet_side_clearance"), Some((350.0, Origin::Project)));
}

#[rstest]
#[case("\"w\": {\"path\": [], \"height\": \"tall\"}", ":3:34: walls.w.height: invalid type")]
#[case("\"w\": {\"path\": [], \"height\": 1}", ":3:30: walls.w: missing field `thickness`")]
#[case(
    "\"w\": {\"alignment\": \"middle\"}",
    "walls.w.alignment: `middle` is not one of: center, inner, outer"
)]
#[case(
    "\"w\": {\"path\": [], \"height\": 1, \"thickness\": 1},\n\"w\": {}",
    ":4:3: walls: the id `w` is used twice"
)]
fn a_mistake_is_shown_with_file_line_and_field(#[case] walls: &str, #[case] expected: &str) {
    let folder = Folder::empty();
    let head = r#"{"version": "1", "project_name": "p", "components": {},"#;
    folder.write(MODEL_FILE, format!("{head}\n\"walls\": {{\n{walls}}}}}"));
    let message = folder.try_open().unwrap_err().to_string();
    assert!(message.contains(MODEL_FILE) && message.contains(expected), "{message}");
}

#[test]
fn words_are_read_in_any_case_and_the_older_file_name_serves() {
    let wall = json!({"path": [], "height": 1, "thickness": 1, "alignment": " Center"});
    let folder = Folder::with(json!({"walls": {"客厅": wall}, "openings": null}));
    std::fs::rename(folder.path().join(MODEL_FILE), folder.path().join(".design_model.json"))
        .unwrap();
    assert_eq!(folder.open().model.walls["客厅"].alignment, Alignment::Center);
}

#[test]
fn a_library_entrys_words_are_read_in_any_case() {
    let folder = Folder::room();
    let mut entry = json!(Library::default().get("desk"));
    entry["subcategory"] = json!("Coffee Table ");
    entry["anchors"] = json!({"Top": "CEILING"});
    folder.write(LIBRARY_FILE, json!({"version": "1", "components": [entry]}).to_string());
    let library = folder.open().library;
    let entry = library.get("desk").unwrap();
    assert_eq!((entry.subcategory.as_deref(), entry.hangs()), (Some("coffee_table"), true));
}

#[test]
fn a_clockwise_footprint_gets_anticlockwise_named_sides() {
    let corners = [[0, 0, 0], [0, 5, 0], [3, 5, 0], [3, 2, 0], [6, 2, 0], [6, 0, 0], [0, 0, 0]];
    let bounds = json!({"min": [0, 0, 0], "max": [6, 5, 1]});
    let space =
        json!({"type": "other", "bounds": bounds, "footprint": corners, "open_sides": ["east_2"]});
    let project = Folder::with(json!({"spaces": {"l": space}})).open();
    let edges = project.model.spaces["l"].edges();
    let names: Vec<String> = edges.iter().map(|edge| edge.name().to_string()).collect();
    assert_eq!(names, ["south", "east", "north", "east_2", "north_2", "west"]);
    let (_, edge) = project.space_side("l_east_2").unwrap();
    assert_eq!((edge.start, edge.end, edge.open), ([3.0, 2.0], [3.0, 5.0], true));
    assert!(project.space_at([5.0, 4.0, 0.0]).is_none());
}

#[rstest]
#[case(json!({"dimensions": {"width": 0, "depth": 1, "height": 1}}), "components.0.dimensions: width")]
#[case(json!({"shape": [{"form": "box", "min": [0, 0, 0], "max": [2, 1, 1], "color": "#000000"}]}), "components.0.shape: each part needs")]
#[case(json!({"shape": [{"form": "box", "min": [0, 0, 0], "max": [1, 1, 1], "color": "oak"}]}), "components.0.shape: each part's color")]
#[case(json!({"clearence": {}}), "unknown field `clearence`")]
fn a_bad_library_entry_is_named(#[case] fault: Value, #[case] expected: &str) {
    let folder = Folder::room();
    let mut entry = json!(Library::default().get("desk"));
    entry.as_object_mut().unwrap().extend(fault.as_object().unwrap().clone());
    folder.write(LIBRARY_FILE, json!({"version": "1", "components": [entry]}).to_string());
    let message = folder.try_open().unwrap_err().to_string();
    assert!(
        message.contains("component_library.json:1:") && message.contains(expected),
        "{message}"
    );
}
