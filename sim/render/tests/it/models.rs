use std::sync::Arc;

use nalgebra::Matrix4;
use sketchrig_geometry::Vector;
use sketchrig_model::{Id, Model};
use sketchrig_render::{RenderError, Scene, render};
use sketchrig_types::ViewPreset::Front;

use crate::{block, hue, square_view};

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

fn paint(model: &mut Model, id: Id, color: &str) {
    let material = model.material_for(color);
    model.edit(id, |entity| entity.material = material);
}

fn hues(model: &Model) -> [&'static str; 3] {
    let drawn = render(&Scene::from_model(model), &square_view(Front)).unwrap();
    [20, 50, 80].map(|x| hue(drawn.pixel(x, 50)))
}

#[test]
fn instances_share_a_shape_and_lend_it_their_materials() {
    let (mut model, definition, [left, _, right]) = row_of_cubes();
    paint(&mut model, left, "red");
    paint(&mut model, right, "blue");
    assert_eq!(hues(&model), ["red", "pale", "blue"]);
    let scene = Scene::from_model(&model);
    assert!(Arc::ptr_eq(&scene.objects[0].shape, &scene.objects[2].shape));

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
    assert_eq!(Scene::from_model(&model).triangle_count(), 10);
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
    assert_eq!(Scene::check_size(&model), Ok(()));
    model.entities_max -= 1;
    assert_eq!(Scene::check_size(&model), Err(RenderError::TooLarge { count: 57, max: 56 }));
}
