mod cameras;
mod models;
mod pictures;

use sketchrig_geometry::cuboid;
use sketchrig_render::{Picture, Scene, Settings, preset_camera, render};
use sketchrig_types::{Bounds, Camera, Mesh, Point, ViewPreset, ViewStyle};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn block(min: Point, max: Point) -> Mesh {
    cuboid(Bounds { min, max })
}

fn scene_of(bodies: &[(Mesh, [u8; 4])]) -> Scene {
    let mut scene = Scene::default();
    bodies.iter().for_each(|(mesh, rgba)| scene.add_mesh("body", mesh, |_| Some(*rgba)));
    scene
}

/// A parallel view of the cube from -50 to 50, at one pixel to the millimetre, on a clear background.
fn square_view(preset: ViewPreset) -> Settings {
    let camera = Camera {
        perspective: false,
        height: 100.0,
        ..preset_camera(preset, None, &Camera::default())
    };
    Settings { style: ViewStyle::Shaded, transparent: true, ..Settings::new(camera, 100, 100) }
}

fn picture(bodies: &[(Mesh, [u8; 4])], settings: &Settings) -> Picture {
    render(&scene_of(bodies), settings).unwrap()
}

/// The strongest channel, if it stands out.
fn hue([red, green, blue, alpha]: [u8; 4]) -> &'static str {
    let leads =
        |one: u8, others: [u8; 2]| others.iter().all(|&other| one.saturating_sub(other) > 100);
    match () {
        () if alpha == 0 => "clear",
        () if leads(red, [green, blue]) => "red",
        () if leads(blue, [red, green]) => "blue",
        () if red.max(green).max(blue) < 150 => "dark",
        () => "pale",
    }
}
