use std::sync::Arc;

use nalgebra::Matrix4;
use sketchrig_geometry::Vector;
use sketchrig_model::{Id, Model};
use sketchrig_render::render_model;
use sketchrig_types::ViewPreset::Front;
use sketchrig_visible::{Coloring, TooLarge, VisibleModel};

use crate::{block, hue, paint, square_view};

/// Three instances of one cube, from left to right; the last is mirrored.
fn row_of_cubes() -> (Model, Id, [Id; 3]) {
    let mut model = Model::new();
    let definition = model.add_definition("Cube");
    model.add_mesh(definition, &block([-10.0; 3], [10.0; 3]));
    let instances = [(-30.0, 1.0), (0.0, 1.0), (30.0, -1.0)].map(|(x, sign)| {
        let mirror = Matrix4::new_nonuniform_scaling(&Vector::new(sign, 1.0, 1.0));
        model.add_instance(Id::ROOT, definition, mirror.append_translation(&(Vector::x() * x)))
    });
    (model, definition, instances)
}

fn hues(model: &Model) -> [&'static str; 3] {
    let drawn = render_model(model, &square_view(Front)).unwrap();
    [20, 50, 80].map(|x| hue(drawn.pixel(x, 50)))
}

#[test]
fn instances_share_a_shape_and_lend_it_their_materials() {
    let (mut model, definition, [left, _, right]) = row_of_cubes();
    paint(&mut model, left, "red");
    paint(&mut model, right, "blue");
    assert_eq!(hues(&model), ["red", "pale", "blue"]);
    let visible = VisibleModel::from_model(&model, Coloring::Materials).unwrap();
    assert!(Arc::ptr_eq(&visible.objects[0].shape, &visible.objects[2].shape));

    let front = model.faces(definition).nth(2).unwrap();
    paint(&mut model, front, "red");
    assert_eq!(hues(&model), ["red"; 3]);
}

#[test]
fn hidden_entities_and_tags_are_left_out() {
    let (mut model, definition, [left, _, right]) = row_of_cubes();
    model.edit(left, |entity| entity.hidden = true);
    let tag = model.layer_for("Off");
    model.edit_layer(tag, |layer| layer.visible = false);
    model.edit(right, |entity| entity.layer = Some(tag));
    assert_eq!(hues(&model), ["clear", "pale", "clear"]);

    let face = model.faces(definition).next().unwrap();
    model.edit(face, |entity| entity.hidden = true);
    assert_eq!(VisibleModel::from_model(&model, Coloring::Materials).unwrap().triangle_count(), 10);
}

#[test]
fn an_edge_with_no_face_is_drawn() {
    let mut model = Model::new();
    let [from, to] = [-40.0, 0.0].map(|x| model.add_vertex(Id::ROOT, [x + 9.0, 0.0, -0.5]));
    model.join(from, to);
    assert_eq!(hues(&model), ["dark", "dark", "clear"]);
}

#[test]
fn copies_count_toward_the_limit() {
    let (mut model, ..) = row_of_cubes();
    model.entities_max = 3 * (6 + 12 + 1);
    assert!(VisibleModel::from_model(&model, Coloring::Materials).is_ok());
    model.entities_max -= 1;
    assert_eq!(
        VisibleModel::from_model(&model, Coloring::Materials).err(),
        Some(TooLarge { count: 57, max: 56 })
    );
}

#[test]
fn colour_by_tag_goes_by_the_nearest_tag() {
    let (mut model, definition, [left, middle, _]) = row_of_cubes();
    paint(&mut model, middle, "blue");
    model.settings.rendering.display_color_by_layer = true;
    let [blue, green] = [("A", [0, 0, 255]), ("B", [0, 255, 0])].map(|(name, color)| {
        let tag = model.layer_for(name);
        model.edit_layer(tag, |tag| tag.color = color);
        Some(tag)
    });
    model.edit(left, |entity| entity.layer = blue);
    assert_eq!(hues(&model), ["blue", "red", "red"]);

    let front = model.faces(definition).nth(2).unwrap();
    model.edit(front, |entity| entity.layer = green);
    assert_eq!(hues(&model), ["green"; 3]);
}
