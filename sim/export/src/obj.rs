use rustc_hash::FxHashMap;
use sketchrig_render::Scene;

use crate::piece::{Piece, palette, put, with_faces};

pub(crate) const HEADING: &str = "# Sketchrig: millimetres, Z up";

/// Wavefront OBJ, in millimetres with Z up. `library` is the file name of its [`mtl`].
pub fn obj(scene: &Scene, library: &str) -> String {
    let materials = words(palette(scene).map(|(name, _)| name));
    let names = words(with_faces(scene).map(|object| object.name.as_str()));
    let library = library.replace(char::is_control, "_");
    let mut text = format!("{HEADING}\nmtllib {library}\n");
    let (mut first_position, mut first_normal) = (1, 1);
    for (piece, name) in with_faces(scene).map(Piece::in_world).zip(names) {
        put!(text, "o {name}\n");
        piece.positions.iter().for_each(|[x, y, z]| put!(text, "v {x} {y} {z}\n"));
        let normals = if piece.is_smooth { &piece.corners[..] } else { &[] };
        for [x, y, z] in normals.iter().map(|corner| corner.normal) {
            put!(text, "vn {x} {y} {z}\n");
        }
        for (&material, triangles) in &piece.batches {
            put!(text, "usemtl {}\n", materials[material]);
            for corners in triangles {
                text.push('f');
                for &corner in corners {
                    put!(text, " {}", first_position + piece.position_of(corner) as usize);
                    if piece.is_smooth {
                        put!(text, "//{}", first_normal + corner as usize);
                    }
                }
                text.push('\n');
            }
        }
        first_position += piece.positions.len();
        first_normal += normals.len();
    }
    text
}

/// The material library of [`obj`].
pub fn mtl(scene: &Scene) -> String {
    let mut text = String::new();
    let names = words(palette(scene).map(|(name, _)| name));
    for (name, (_, [red, green, blue, opacity])) in names.iter().zip(palette(scene)) {
        put!(text, "newmtl {name}\nKd {red} {green} {blue}\nKs 0 0 0\nd {opacity}\nillum 1\n\n");
    }
    text
}

/// Each name as one word that no other has, since OBJ has no quoting and merges equal names.
fn words<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut uses = FxHashMap::<String, usize>::default();
    let word = |name: &str| {
        let plain = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
        let plain = if plain.is_empty() { "Group".to_owned() } else { plain };
        match uses.entry(plain.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => plain,
            count => format!("{plain}.{count}"),
        }
    };
    names.map(word).collect()
}
