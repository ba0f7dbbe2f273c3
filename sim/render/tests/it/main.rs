mod cameras;
mod irregular;
mod models;
mod options;
mod pictures;
mod textures;

use std::sync::Arc;

use sketchrig_geometry::cuboid;
use sketchrig_model::{Id, Material, Model, Texture};
use sketchrig_render::{Picture, Settings, preset_camera, render};
use sketchrig_types::{Bounds, Camera, Mesh, Point, ViewPreset, ViewStyle};
use sketchrig_visible::VisibleModel;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn block(min: Point, max: Point) -> Mesh {
    cuboid(Bounds { min, max })
}

fn visible_of(bodies: &[(Mesh, [u8; 4])]) -> VisibleModel {
    let mut visible = VisibleModel::default();
    bodies.iter().for_each(|(mesh, rgba)| visible.add_mesh("body", mesh, |_| Some(*rgba)));
    visible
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
    render(&visible_of(bodies), settings).unwrap()
}

fn paint(model: &mut Model, id: Id, color: &str) {
    let material = model.material_for(color);
    model.edit(id, |entity| entity.material = material);
}

/// A material with these rows of pixels, the top one first, in square tiles.
fn textured<const N: usize>(model: &mut Model, rows: &[[[u8; 4]; N]], tile: f64) -> Option<Id> {
    let picture = Picture { width: N as u32, height: rows.len() as u32, pixels: rows.concat() };
    let texture = Texture::new(Arc::new(picture.into()), String::new()).unwrap();
    let plain = Material::new("Textured", texture.average_color, 1.0);
    let texture = Some(Texture { width: tile, height: tile, ..texture });
    Some(model.add_material(Material { texture, ..plain }))
}

/// The strongest channel, if it stands out.
fn hue([red, green, blue, alpha]: [u8; 4]) -> &'static str {
    let leads =
        |one: u8, others: [u8; 2]| others.iter().all(|&other| one.saturating_sub(other) > 100);
    match () {
        () if alpha == 0 => "clear",
        () if leads(red, [green, blue]) => "red",
        () if leads(green, [red, blue]) => "green",
        () if leads(blue, [red, green]) => "blue",
        () if red.max(green).max(blue) < 150 => "dark",
        () => "pale",
    }
}
