//! A model's rendering options, shadow flags and sun.

use rstest::rstest;
use sketchrig_geometry::polygon;
use sketchrig_model::{Entity, ShadowInfo};
use sketchrig_render::{render_model, sun_direction};
use sketchrig_types::ViewPreset::{Bottom, Top};

use crate::*;

/// Midnight on 21 June 2021.
const SOLSTICE: f64 = 1_624_233_600.0;

fn draw(model: &Model, style: ViewStyle) -> Picture {
    render_model(model, &Settings::of_model(model, style, [100, 100])).unwrap()
}

/// A floor, and a blue post in a group in a group, seen from above. Returns the floor and the outer group.
fn post_on_floor() -> (Model, Id, Id) {
    let mut model = Model::new();
    let corners = [[-45.0, -45.0, 0.0], [45.0, -45.0, 0.0], [45.0, 45.0, 0.0], [-45.0, 45.0, 0.0]];
    let floor = model.add_mesh(Id::ROOT, &polygon(&corners, &[]))[0];
    let outer = model.add_group(Id::ROOT);
    let inner = model.add_group(model.definition_of(outer));
    model.add_mesh(model.definition_of(inner), &block([-9.0, -9.0, 0.0], [9.0, 9.0, 30.0]));
    paint(&mut model, inner, "blue");
    model.settings.view.camera = square_view(Top).camera;
    (model, floor, outer)
}

/// At noon on that day, 45 degrees high in the south.
fn northern_noon() -> ShadowInfo {
    ShadowInfo {
        display_shadows: true,
        latitude: 45.0 + 23.44,
        longitude: 0.0,
        tz_offset: 0.0,
        shadow_time: SOLSTICE + 12.0 * 3600.0,
        ..ShadowInfo::default()
    }
}

#[test]
fn a_new_model_has_the_default_look() {
    let model = Model::new();
    let plain = Settings::new(model.settings.view.camera, 4, 3);
    assert_eq!(Settings::of_model(&model, ViewStyle::Default, [4, 3]), plain);
}

/// The sun is 23.44 degrees north that day, and within half a degree of its mean place.
#[rstest]
#[case(12.0, 0.0, 0.0, 0.0, [0.0, -0.707, 0.707])]
#[case(12.0, 120.0, 8.0, 0.0, [0.0, -0.707, 0.707])]
#[case(12.0, 0.0, 0.0, 90.0, [-0.707, 0.0, 0.707])]
#[case(6.0, -105.0, -7.0, 0.0, [0.917, 0.146, 0.370])]
fn the_sun_stands_where_place_and_time_say(
    #[case] hour: f64,
    #[case] longitude: f64,
    #[case] tz_offset: f64,
    #[case] north_angle: f64,
    #[case] expected: Point,
) {
    let shadow_time = SOLSTICE + hour * 3600.0;
    let info = ShadowInfo { shadow_time, longitude, tz_offset, north_angle, ..northern_noon() };
    let found = sun_direction(&info);
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() < 0.01), "{found:?}");
}

#[test]
fn the_models_sun_casts_a_shadow_as_long_as_the_post_is_high() {
    let (mut model, ..) = post_on_floor();
    model.settings.shadows = northern_noon();
    let drawn = draw(&model, ViewStyle::Default);
    let is_shaded = |[x, y]: [u32; 2]| drawn.pixel(x, y)[0] < 190;
    assert_eq!(
        [[50, 30], [50, 15], [50, 7], [50, 70], [75, 45]].map(is_shaded),
        [true, true, false, false, false]
    );
}

#[test]
fn at_night_nothing_is_in_sunlight() {
    let (mut model, ..) = post_on_floor();
    model.settings.shadows = ShadowInfo { latitude: 0.0, shadow_time: SOLSTICE, ..northern_noon() };
    let drawn = draw(&model, ViewStyle::Default);
    assert!(drawn.pixel(50, 15) == drawn.pixel(50, 85) && drawn.pixel(50, 15)[0] < 190);
}

#[rstest]
fn each_flag_removes_the_shadow(#[values("group", "faces", "floor", "option")] what: &str) {
    let (mut model, floor, outer) = post_on_floor();
    model.settings.shadows = northern_noon();
    let stop_casting = |entity: &mut Entity| entity.casts_shadows = false;
    let faces = model.entities().filter(|(id, it)| it.as_face().is_some() && *id != floor);
    let faces: Vec<Id> = faces.map(|(id, _)| id).collect();
    match what {
        "group" => model.edit(outer, stop_casting),
        "faces" => faces.into_iter().for_each(|face| model.edit(face, stop_casting)),
        "floor" => model.edit(floor, |entity| entity.receives_shadows = false),
        _ => model.settings.shadows.display_on_all_faces = false,
    }
    let drawn = draw(&model, ViewStyle::Default);
    assert_eq!(drawn.pixel(50, 20), drawn.pixel(50, 80));
}

#[test]
fn the_background_has_its_colour_and_a_sky_and_ground() {
    let mut model = Model::new();
    model.settings.view.camera =
        Camera { eye: [0.0; 3], target: [0.0, 9.0, 0.0], fov: 60.0, ..Camera::default() };
    let ends = |model: &Model| [0, 99].map(|y| draw(model, ViewStyle::Default).pixel(50, y));
    let options = &mut model.settings.rendering;
    (options.background_color, options.sky_color, options.ground_color) = (RED, BLUE, GREEN);
    assert_eq!(ends(&model), [RED, RED]);
    model.settings.rendering.draw_horizon = true;
    assert_eq!(ends(&model), [BLUE, RED]);
    model.settings.rendering.draw_ground = true;
    assert_eq!(ends(&model), [BLUE, GREEN]);
}

#[test]
fn unpainted_faces_have_the_models_colours() {
    let (mut model, ..) = post_on_floor();
    let options = &mut model.settings.rendering;
    (options.face_front_color, options.face_back_color) = (RED, GREEN);
    assert_eq!(hue(draw(&model, ViewStyle::Default).pixel(20, 50)), "red");
    model.settings.view.camera = square_view(Bottom).camera;
    assert_eq!(hue(draw(&model, ViewStyle::Default).pixel(20, 50)), "green");
}

#[rstest]
#[case(0, ViewStyle::Default, "green")]
#[case(1, ViewStyle::Default, "green")]
#[case(2, ViewStyle::Default, "blue")]
#[case(5, ViewStyle::Default, "pale")]
#[case(0, ViewStyle::Shaded, "blue")]
fn the_render_mode_holds_unless_a_style_is_named(
    #[case] mode: i32,
    #[case] style: ViewStyle,
    #[case] post: &str,
) {
    let (mut model, ..) = post_on_floor();
    (model.settings.rendering.render_mode, model.settings.rendering.background_color) =
        (mode, GREEN);
    assert_eq!(hue(draw(&model, style).pixel(50, 50)), post);
}
