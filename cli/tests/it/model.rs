use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Desk, SKETCHRIG};

/// Two boxes of 10 by 20 by 30 inches, the second 50 inches along. `edit` may change `a` and `b`.
fn save_boxes(desk: &Desk, name: &str, edit: &str) {
    let script = format!(
        "model = Sketchup.active_model
         a, b = [['A', 0], ['B', 50]].map do |name, x|
           group = model.entities.add_group
           group.entities.add_face([0, 0, 0], [10, 0, 0], [10, 20, 0], [0, 20, 0]).pushpull(-30)
           group.name = name
           group.move!([x, 0, 0])
         end
         {edit}
         model.save('{name}') or abort"
    );
    let ran = desk.run(&["ruby", "-e", &script]);
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[rstest]
fn inspect_counts_what_is_stored(#[values("boxes.skp", "boxes.json")] name: &str) {
    let desk = Desk::new();
    save_boxes(&desk, name, "model.entities.add_instance(a.definition, [0, 80, 0])");
    let described = desk.run(&["model", "inspect", name, "--json"]).json();
    let counts = ["definitions", "instances", "faces", "edges"].map(|it| &described["counts"][it]);
    assert_eq!(counts, [2, 3, 12, 24]);
    let max: [f64; 3] = serde_json::from_value(described["bounds"]["max"].clone()).unwrap();
    assert_eq!(max.map(|mm| (mm / 25.4).round()), [60.0, 100.0, 30.0]);
    assert_eq!(described["unread"], json!({}));
    assert!(desk.run(&["model", "inspect", name]).stdout.contains("1524.0 x 2540.0 x 762.0 mm"));
}

#[rstest]
#[case("out/copy.SKP", b"\xff\xfe\xff")]
#[case("copy.json", b"{\"format\":\"sketchrig-model/2\"")]
#[case("copy.glb", b"glTF")]
#[case("copy.png", b"\x89PNG")]
#[case("copy.jpg", b"\xff\xd8")]
fn convert_goes_by_the_suffix(#[case] name: &str, #[case] start: &[u8]) {
    let desk = Desk::new();
    save_boxes(&desk, "boxes.skp", "");
    let size = ["--width", "64", "--height", "48", "--json"];
    let result = desk.run(&[&["model", "convert", "boxes.skp", name], &size[..]].concat()).json();
    assert_eq!(result["dropped"], json!({}));
    assert!(fs::read(desk.path(name)).unwrap().starts_with(start));
}

#[rstest]
#[case("b.erase!", "removed", "B")]
#[case("b.move!([50, 0, 5])", "moved", "B")]
#[case("a.material = model.materials[0]", "repainted", "A")]
#[case("a.entities.grep(Sketchup::Face)[0].pushpull(1)", "reshaped", "A")]
fn diff_names_the_change(#[case] edit: &str, #[case] change: &str, #[case] name: &str) {
    let desk = Desk::new();
    let paint = "model.materials.add('Oak').color = 'tan'";
    save_boxes(&desk, "old.json", paint);
    save_boxes(&desk, "new.skp", &format!("{paint}; {edit}"));
    let picture = ["--picture", "diff.png", "--width", "64", "--height", "48", "--json"];
    let ran = desk.run(&[&["model", "diff", "old.json", "new.skp"], &picture[..]].concat());
    let changes = serde_json::from_str::<Value>(&ran.stdout).unwrap()["changes"].take();
    assert_eq!((ran.status, &changes[0]["change"], &changes[1]), (1, &json!(change), &Value::Null));
    assert!(changes[0]["subject"].as_str().unwrap().contains(&format!("\"{name}\"")), "{changes}");
    assert!(fs::read(desk.path("diff.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_project_saved_as_skp_is_found_again_whole() {
    let desk = Desk::new();
    desk.run(&["init", "room", "--template", "bathroom"]);
    let apply =
        |flag| desk.run(&["sim", flag, "room.skp", "--", SKETCHRIG, "apply", "room", "--json"]);
    let (first, second) = (apply("--save").json(), apply("--open").json());
    assert_eq!((&second["kept"], &second["hand_edited"]), (&first["created"], &json!([])));
    desk.run(&["model", "convert", "room.skp", "room.json"]);
    assert_eq!(
        desk.run(&["model", "diff", "room.skp", "room.json", "--json"]).json()["same"],
        true
    );
}

#[test]
fn an_items_own_file_is_rehearsed_and_built() {
    let desk = Desk::new();
    desk.run(&["init", "room", "--template", "bathroom"]);
    let checked = desk.run(&["check", "room", "--json"]).json();
    let objects = checked["objects"].as_array().unwrap();
    let index = objects.iter().position(|it| it["kind"] == "component").unwrap();
    let id = objects[index]["id"].as_str().unwrap();
    let file = desk.path("room/design_model.json");
    let mut design: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    design["components"][id]["skp_path"] = json!("boxes.skp");
    fs::write(file, design.to_string()).unwrap();
    save_boxes(&desk, "room/boxes.skp", "");

    // The boxes fill a third of their bounds.
    let item = desk.run(&["check", "room", "--json"]).json()["objects"][index].take();
    let bounds: sketchrig_protocol::Bounds =
        serde_json::from_value(item["bounds"].clone()).unwrap();
    let share = item["volume_mm3"].as_f64().unwrap() / bounds.size().iter().product::<f64>();
    assert!((share - 1.0 / 3.0).abs() < 1e-9, "{item}");

    let apply =
        |flag| desk.run(&["sim", flag, "room.skp", "--", SKETCHRIG, "apply", "room", "--json"]);
    let placements = apply("--save").json()["placements"].take();
    let placed = placements.as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
    assert_eq!(placed["fallback_used"], false);
    let again = apply("--open").json();
    assert_eq!((&again["created"], &again["hand_edited"]), (&json!(0), &json!([])));
}

#[rstest]
#[case(&["inspect", "text.skp"], "text.skp: it is not a SketchUp file")]
#[case(&["inspect", "missing.skp"], "missing.skp")]
#[case(&["convert", "boxes.skp", "boxes.fbx"], "names no format")]
#[case(&["convert", "boxes.skp", "text.skp"], "so it is kept")]
#[case(&["diff", "boxes.skp", "boxes.skp", "--picture", "diff.svg"], ".png or .jpg")]
fn bad_input_is_named(#[case] arguments: &[&str], #[case] cause: &str) {
    let desk = Desk::new();
    save_boxes(&desk, "boxes.skp", "");
    fs::write(desk.path("text.skp"), "my notes").unwrap();
    desk.run(&[&["model"], arguments].concat()).could_not_run(cause);
    assert_eq!(fs::read_to_string(desk.path("text.skp")).unwrap(), "my notes");
}
