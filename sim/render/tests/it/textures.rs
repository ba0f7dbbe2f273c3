use nalgebra::Matrix4;
use rstest::rstest;
use sketchrig_geometry::{Vector, polygon};
use sketchrig_model::{Colorize, DefinitionKind, Side, UvMap};
use sketchrig_picture::ImageFile;
use sketchrig_render::{Viewport, render_model};
use sketchrig_types::ViewPreset::{Back, Front, Top};

use crate::*;

const WHITE: [u8; 4] = [255; 4];
const HOLE: [u8; 4] = [0; 4];
const QUARTERS: [[[u8; 4]; 2]; 2] = [[RED, GREEN], [BLUE, WHITE]];
const UPRIGHT: [&str; 4] = ["red", "green", "blue", "pale"];
const MIRRORED: [&str; 4] = ["green", "red", "pale", "blue"];

/// A square that faces the front, from 0 to 40 along X and Z.
fn panel(model: &mut Model, definition: Id, y: f64) -> Id {
    let corners = [[0.0, y, 0.0], [40.0, y, 0.0], [40.0, y, 40.0], [0.0, y, 40.0]];
    model.add_mesh(definition, &polygon(&corners, &[]))[0]
}

fn textured_panel(rows: &[[[u8; 4]; 2]]) -> (Model, Id, Id) {
    let mut model = Model::new();
    let (face, material) = (panel(&mut model, Id::ROOT, 0.0), textured(&mut model, rows, 40.0));
    model.edit(face, |entity| entity.material = material);
    (model, face, material.unwrap())
}

/// In reading order, of the 40 mm square whose left side is at this pixel.
fn quarters(model: &Model, settings: &Settings, left: u32) -> [&'static str; 4] {
    let drawn = render_model(model, settings).unwrap();
    [[10, 20], [30, 20], [10, 40], [30, 40]].map(|[x, y]| hue(drawn.pixel(left + x, y)))
}

fn hue_at(drawn: &Picture, settings: &Settings, point: Point) -> &'static str {
    let viewport = Viewport::new(&settings.camera, settings.width, settings.height).unwrap();
    let [x, y] = viewport.locate(point).unwrap();
    hue(drawn.pixel(x as u32, y as u32))
}

#[test]
fn each_side_has_its_own_texture_and_map() {
    let (mut model, face, material) = textured_panel(&QUARTERS);
    assert_eq!(quarters(&model, &square_view(Front), 50), UPRIGHT);
    assert_eq!(quarters(&model, &square_view(Back), 10), ["pale"; 4]);

    let map = UvMap::through(&[([0.0; 3], [0.0, 20.0])], model.normal(face), None);
    model.edit_face(face, |face| {
        face.back_material = Some(material);
        face.set_uv_map(Side::Back, map);
    });
    assert_eq!(quarters(&model, &square_view(Front), 50), UPRIGHT);
    assert_eq!(quarters(&model, &square_view(Back), 10), ["pale", "blue", "green", "red"]);
}

#[rstest]
fn a_side_that_is_not_positioned_has_the_models_map(#[values(Side::Front, Side::Back)] side: Side) {
    let (model, face, _) = textured_panel(&QUARTERS);
    let visible = VisibleModel::from_model_named(&model, |_| "");
    let (shape, map) = (&visible.objects[0].shape, model.uv_map(face, side));
    let triangle = &shape.triangles[0];
    let expected =
        shape.vertices(triangle).map(|at| map.uvq(shape.positions[at as usize], [40.0; 2]));
    assert_eq!(shape.uvqs(triangle, side, visible.texture(Some(0)).unwrap()), expected);
}

#[test]
fn an_instance_lends_its_texture_and_mirrors_it() {
    let mut model = Model::new();
    let (definition, material) =
        (model.add_definition("Panel"), textured(&mut model, &QUARTERS, 40.0));
    panel(&mut model, definition, 0.0);
    for sign in [1.0, -1.0] {
        let mirror = Matrix4::new_nonuniform_scaling(&Vector::new(sign, 1.0, 1.0));
        let instance = model.add_instance(Id::ROOT, definition, mirror);
        model.edit(instance, |entity| entity.material = material);
    }
    assert_eq!(quarters(&model, &square_view(Front), 50), UPRIGHT);
    assert_eq!(quarters(&model, &square_view(Front), 10), MIRRORED);
}

#[test]
fn an_image_shows_from_behind_and_has_no_outline() {
    let mut model = Model::new();
    let (definition, material) =
        (model.add_definition("Image"), textured(&mut model, &QUARTERS, 40.0));
    model.edit_definition(definition, |it| it.kind = DefinitionKind::Image);
    let face = panel(&mut model, definition, 0.0);
    model.edit(face, |entity| entity.material = material);
    model.add_instance(Id::ROOT, definition, Matrix4::identity());
    assert_eq!(quarters(&model, &square_view(Back), 10), MIRRORED);
    assert_eq!(hue(render_model(&model, &square_view(Front)).unwrap().pixel(49, 30)), "clear");
}

/// The floor passes under the camera, so it is also cut at the near plane.
#[test]
fn stripes_on_a_floor_keep_their_places_in_perspective() {
    let mut model = Model::new();
    let floor =
        [[-900.0, -900.0, 0.0], [900.0, -900.0, 0.0], [900.0, 900.0, 0.0], [-900.0, 900.0, 0.0]];
    let face = model.add_mesh(Id::ROOT, &polygon(&floor, &[]))[0];
    let material = textured(&mut model, &[[RED], [BLUE]], 200.0);
    model.edit(face, |entity| entity.material = material);
    let camera = Camera {
        eye: [0.0, 0.0, 200.0],
        target: [0.0, 300.0, 0.0],
        fov: 60.0,
        ..Camera::default()
    };
    let settings = Settings::new(camera, 200, 200);
    let drawn = render_model(&model, &settings).unwrap();
    let hues =
        [150.0, 250.0, 350.0, 450.0, 550.0].map(|y| hue_at(&drawn, &settings, [20.0, y, 0.0]));
    assert_eq!(hues, ["red", "blue", "red", "blue", "red"]);
}

/// A tile's middle lies where the diagonals of its four pins cross: here, 32 mm up.
#[test]
fn a_projective_map_is_followed() {
    let (mut model, face, _) = textured_panel(&[[RED; 2], [RED; 2], [BLUE; 2], [BLUE; 2]]);
    let pins = [
        [0.0, 0.0, 0.0, 0.0],
        [40.0, 0.0, 40.0, 0.0],
        [25.0, 40.0, 40.0, 40.0],
        [15.0, 40.0, 0.0, 40.0],
    ];
    let map =
        UvMap::through(&pins.map(|[x, z, u, v]| ([x, 0.0, z], [u, v])), model.normal(face), None);
    model.edit_face(face, |face| face.set_uv_map(Side::Front, map));
    let settings = square_view(Front);
    let drawn = render_model(&model, &settings).unwrap();
    assert_eq!([27.5, 35.5].map(|z| hue_at(&drawn, &settings, [20.0, 0.0, z])), ["blue", "red"]);
}

#[rstest]
fn a_fine_pattern_far_away_is_its_mean(#[values(0.013, 0.37)] tile: f64) {
    let mut model = Model::new();
    let face = panel(&mut model, Id::ROOT, 0.0);
    let material = textured(&mut model, &[[RED, BLUE], [BLUE, RED]], tile);
    model.edit(face, |entity| entity.material = material);
    let drawn = render_model(&model, &square_view(Front)).unwrap();
    let first = drawn.pixel(55, 30);
    assert!((55..85).all(|x| drawn.pixel(x, 30) == first) && first[0].abs_diff(first[2]) < 9);
}

#[rstest]
fn holes_show_what_is_behind_through_every_layer(#[values(false, true)] reversed: bool) {
    let mut layers = [
        (0.0, [RED, HOLE, HOLE, HOLE]),
        (5.0, [GREEN, GREEN, HOLE, HOLE]),
        (9.0, [BLUE, BLUE, BLUE, HOLE]),
    ];
    if reversed {
        layers.reverse();
    }
    let mut model = Model::new();
    for (y, pixels) in layers {
        let (face, material) = (
            panel(&mut model, Id::ROOT, y),
            textured(&mut model, &[[0, 0, 1, 1, 2, 2, 3, 3].map(|at| pixels[at])], 40.0),
        );
        model.edit(face, |entity| entity.material = material);
    }
    let drawn = render_model(&model, &square_view(Front)).unwrap();
    assert_eq!(
        [55, 65, 75, 85].map(|x| hue(drawn.pixel(x, 30))),
        ["red", "green", "blue", "clear"]
    );
}

#[test]
fn a_texels_opacity_multiplies_the_materials() {
    let (mut model, _, material) = textured_panel(&[[[255, 0, 0, 128]; 2]]);
    let alpha = |model: &Model| render_model(model, &square_view(Front)).unwrap().pixel(70, 30)[3];
    assert_eq!(alpha(&model), 128);
    model.edit_material(material, |it| it.alpha = 0.5);
    assert_eq!(alpha(&model), 64);
}

#[test]
fn a_cut_out_casts_a_shadow_only_where_it_is_solid() {
    let mut model = Model::new();
    let level = |half: f64, z| {
        polygon(&[[-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]], &[])
    };
    model.add_mesh(Id::ROOT, &level(60.0, 0.0));
    let roof = model.add_mesh(Id::ROOT, &level(40.0, 900.0))[0];
    let material = textured(&mut model, &[[RED, RED, HOLE, HOLE]], 80.0);
    model.edit(roof, |entity| entity.material = material);
    let mut settings = Settings { style: ViewStyle::Default, ..square_view(Top) };
    settings.camera = Camera { perspective: true, eye: [0.0, 0.0, 200.0], ..settings.camera };
    let direction = [0.0, 0.0, 1.0];
    settings.look.sunlight =
        Some(sketchrig_render::Sunlight { direction, on_faces: true, on_ground: true });
    let drawn = render_model(&model, &settings).unwrap();
    assert!(drawn.pixel(66, 50)[0] + 60 < drawn.pixel(34, 50)[0]);
}

#[test]
fn a_section_leaves_the_texture_in_place() {
    let (mut model, face, _) = textured_panel(&QUARTERS);
    let map = UvMap::through(&[([0.0; 3], [20.0, 0.0])], model.normal(face), None);
    model.edit_face(face, |face| face.set_uv_map(Side::Front, map));
    let settings = Settings { section_z: Some(20.0), ..square_view(Front) };
    assert_eq!(quarters(&model, &settings, 50), ["clear", "clear", "pale", "blue"]);
}

#[test]
fn a_colorized_texture_takes_the_materials_hue() {
    let (mut model, _, material) = textured_panel(&[[RED, [200, 0, 0, 255]]]);
    model.edit_material(material, |it| (it.color, it.colorize) = ([0, 0, 227], Colorize::Tint));
    let drawn = render_model(&model, &square_view(Front)).unwrap();
    let [left, right] = [60, 80].map(|x| drawn.pixel(x, 30));
    assert!([left, right].map(hue) == ["blue"; 2] && left[2] > right[2] + 30);
}

#[rstest]
fn without_pixels_a_material_shows_its_colour(#[values("missing", "damaged", "off")] why: &str) {
    let (mut model, _, material) = textured_panel(&QUARTERS);
    model.settings.rendering.texture = why != "off";
    model.edit_material(material, |it| {
        it.color = [0, 255, 0];
        let image = &mut it.texture.as_mut().unwrap().image;
        match why {
            "missing" => *image = None,
            "damaged" => {
                *image =
                    Some(ImageFile::new(&image.as_ref().unwrap().bytes()[..45]).unwrap().into())
            }
            _ => {}
        }
    });
    assert_eq!(quarters(&model, &square_view(Front), 50), ["green"; 4]);
}
