use nalgebra::Matrix4;
use sketchrig_diff::diff;
use sketchrig_geometry::{Vector, cuboid};
use sketchrig_model::*;
use sketchrig_types::{Bounds, Point};

fn add_box(model: &mut Model, definition: Id, min: Point, max: Point) {
    model.add_mesh(definition, &cuboid(Bounds { min, max }));
}

fn shifted(x: f64) -> Matrix4<f64> {
    Matrix4::new_translation(&Vector::new(x, 0.0, 0.0))
}

struct Room {
    model: Model,
    table: Id,
    chairs: [Id; 3],
}

/// `reversed` builds the same room in another order, and so with other ids.
fn room(reversed: bool) -> Room {
    let mut model = Model::new();
    let add_table = |model: &mut Model| {
        let table = model.add_group(Id::ROOT);
        model.edit_instance(table, |it| it.name = "Table".into());
        add_box(model, model.definition_of(table), [0.0; 3], [900.0, 600.0, 700.0]);
        table
    };
    let early = (!reversed).then(|| add_table(&mut model));
    let chair = model.add_definition("Chair");
    add_box(&mut model, chair, [0.0; 3], [400.0; 3]);
    let places = if reversed { [3000.0, 2000.0, 1000.0] } else { [1000.0, 2000.0, 3000.0] };
    let chairs = places.map(|x| model.add_instance(Id::ROOT, chair, shifted(x)));
    Room { table: early.unwrap_or_else(|| add_table(&mut model)), model, chairs }
}

fn after(change: impl FnOnce(&mut Model, Id, [Id; 3])) -> Vec<String> {
    let Room { mut model, table, chairs } = room(false);
    change(&mut model, table, chairs);
    diff(&room(true).model, &model).iter().map(ToString::to_string).collect()
}

fn first_face(model: &Model, instance: Id) -> Id {
    model.faces(model.definition_of(instance)).next().unwrap()
}

#[test]
fn ids_order_guids_rounding_and_the_camera_do_not_count() {
    let changes = after(|model, table, _| {
        model.edit_instance(table, |it| it.transform = shifted(1e-9));
        (model.settings.guid_seed, model.settings.view.camera.fov) = (Some(Guid(7)), 60.0);
    });
    assert_eq!(changes, [""; 0]);
}

#[test]
fn one_of_several_alike_is_added_removed_or_moved() {
    assert_eq!(
        after(|model, _, chairs| model.erase(chairs[1])),
        [r#"removed   component "Chair""#]
    );
    let added = after(|model, _, chairs| {
        _ = model.add_instance(Id::ROOT, model.definition_of(chairs[0]), shifted(9.0))
    });
    assert_eq!(added, [r#"added     component "Chair""#]);
    let moved = after(|model, _, chairs| {
        model.edit_instance(chairs[1], |it| it.transform = shifted(2050.0))
    });
    assert_eq!(moved, [r#"moved     component "Chair": by (50, 0, 0) mm"#]);
}

#[test]
fn a_change_inside_a_component_is_listed_once() {
    let changes = after(|model, _, chairs| model.erase(first_face(model, chairs[0])));
    assert_eq!(changes, [r#"reshaped  component "Chair": 1 face removed"#]);
}

#[test]
fn moving_a_groups_contents_is_a_move() {
    let changes = after(|model, table, _| {
        let inside = model.definition_of(table);
        model.erase_all(model.members(inside).collect());
        add_box(model, inside, [0.0, 5.0, 0.0], [900.0, 605.0, 700.0]);
    });
    assert_eq!(changes, [r#"moved     group "Table": 6 faces and 12 edges by (0, 5, 0) mm"#]);
}

#[test]
fn paint_is_named_on_a_back_face_and_on_a_group() {
    let changes = after(|model, table, chairs| {
        let red = model.material_for("red");
        model.edit_face(first_face(model, table), |face| face.back_material = red);
        model.edit(chairs[2], |chair| chair.material = red);
    });
    let expected = [
        r#"repainted group "Table": 1 face"#,
        r#"repainted component "Chair": from none to "red""#,
        r#"added     material "red""#,
    ];
    assert!(
        changes.len() == 3 && expected.iter().all(|it| changes.contains(&it.to_string())),
        "{changes:#?}"
    );
}

#[test]
fn any_other_field_is_named() {
    let changes = after(|model, table, _| {
        model.edit(table, |it| it.attributes.set("shop", "price", Attribute::Integer(9)));
        model.edit_instance(table, |it| it.locked = true);
        let text = Text { text: "Oak".into(), ..Text::default() };
        model.add(Entity::new(Some(Id::ROOT), Kind::Text(text.into())));
        model.settings.shadows.city = "Oslo".into();
    });
    let expected = [
        r#"added     text "Oak""#,
        r#"changed   group "Table": attributes, locked"#,
        "changed   shadows: city",
    ];
    assert_eq!(changes, expected);
}
