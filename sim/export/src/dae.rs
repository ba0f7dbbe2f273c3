use std::fmt::Display;

use sketchrig_render::Scene;

use crate::ncname::ncname;
use crate::piece::{Node, Piece, instanced, palette, put};

/// The schema requires dates; fixed ones keep the bytes the same from run to run.
const HEAD: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><contributor><authoring_tool>Sketchrig</authoring_tool></contributor>
<created>1970-01-01T00:00:00Z</created><modified>1970-01-01T00:00:00Z</modified>
<unit name="millimeter" meter="0.001"/><up_axis>Z_UP</up_axis></asset>
"#;

/// COLLADA 1.4.1, in millimetres with Z up. Instances share their geometry.
pub fn dae(scene: &Scene) -> String {
    let (pieces, nodes) = instanced(scene);
    let mut text = HEAD.to_owned();
    put_materials(&mut text, scene);
    if !pieces.is_empty() {
        text += "<library_geometries>\n";
        pieces.iter().enumerate().for_each(|(index, piece)| put_geometry(&mut text, index, piece));
        text += "</library_geometries>\n";
    }
    text += "<library_visual_scenes><visual_scene id=\"scene\"><node name=\"Model\">\n";
    nodes.iter().for_each(|node| put_node(&mut text, node, &pieces[node.piece]));
    text + "</node></visual_scene></library_visual_scenes>\n\
            <scene><instance_visual_scene url=\"#scene\"/></scene>\n</COLLADA>\n"
}

fn put_materials(text: &mut String, scene: &Scene) {
    *text += "<library_effects>\n";
    for (index, (_, [red, green, blue, opacity])) in palette(scene).enumerate() {
        put!(
            *text,
            r#"<effect id="effect{index}"><profile_COMMON><technique sid="common"><lambert>"#
        );
        put!(*text, "<diffuse><color>{red} {green} {blue} {opacity}</color></diffuse>");
        if opacity < 1.0 {
            put!(
                *text,
                r#"<transparent opaque="A_ONE"><color>1 1 1 {opacity}</color></transparent>"#
            );
            *text += "<transparency><float>1</float></transparency>";
        }
        *text += "</lambert></technique></profile_COMMON></effect>\n";
    }
    *text += "</library_effects>\n<library_materials>\n";
    for (index, (name, _)) in palette(scene).enumerate() {
        put!(*text, r#"<material id="material{index}" name="{}">"#, ncname(name));
        put!(*text, "<instance_effect url=\"#effect{index}\"/>");
        put_full_name(text, name);
        *text += "</material>\n";
    }
    *text += "</library_materials>\n";
}

fn put_geometry(text: &mut String, index: usize, piece: &Piece) {
    put!(*text, "<geometry id=\"mesh{index}\"><mesh>\n");
    put_source(text, &format!("positions{index}"), piece.positions.iter().copied());
    if piece.is_smooth {
        put_source(
            text,
            &format!("normals{index}"),
            piece.corners.iter().map(|corner| corner.normal),
        );
    }
    put!(*text, r#"<vertices id="vertices{index}">"#);
    put!(*text, "<input semantic=\"POSITION\" source=\"#positions{index}\"/></vertices>\n");
    for (material, triangles) in &piece.batches {
        put!(*text, r#"<triangles material="material{material}" count="{}">"#, triangles.len());
        put!(*text, r##"<input semantic="VERTEX" source="#vertices{index}" offset="0"/>"##);
        if piece.is_smooth {
            put!(*text, r##"<input semantic="NORMAL" source="#normals{index}" offset="1"/>"##);
        }
        *text += "<p>";
        let inputs = 1 + usize::from(piece.is_smooth);
        let indices = |&corner| [piece.position_of(corner), corner].into_iter().take(inputs);
        put_list(text, triangles.as_flattened().iter().flat_map(indices));
        *text += "</p></triangles>\n";
    }
    *text += "</mesh></geometry>\n";
}

fn put_source(
    text: &mut String,
    id: &str,
    triples: impl ExactSizeIterator<Item = [impl Display; 3]>,
) {
    let count = triples.len();
    put!(*text, r#"<source id="{id}"><float_array id="{id}-array" count="{}">"#, 3 * count);
    put_list(text, triples.flatten());
    put!(*text, r##"</float_array><technique_common><accessor source="#{id}-array" "##);
    put!(*text, r#"count="{count}" stride="3">"#);
    "XYZ".chars().for_each(|axis| put!(*text, r#"<param name="{axis}" type="float"/>"#));
    *text += "</accessor></technique_common></source>\n";
}

fn put_node(text: &mut String, node: &Node, piece: &Piece) {
    *text += "<node";
    if !node.name.is_empty() {
        put!(*text, r#" name="{}""#, ncname(node.name));
    }
    *text += "><matrix>";
    put_list(text, node.to_world.transpose().iter());
    put!(*text, r##"</matrix><instance_geometry url="#mesh{}">"##, node.piece);
    *text += "<bind_material><technique_common>";
    for index in piece.batches.keys() {
        put!(*text, r##"<instance_material symbol="material{index}" target="#material{index}"/>"##);
    }
    *text += "</technique_common></bind_material></instance_geometry>";
    put_full_name(text, node.name);
    *text += "</node>\n";
}

/// Keeps a name that the `name` attribute cannot hold, where the schema allows any text.
fn put_full_name(text: &mut String, name: &str) {
    if !name.is_empty() && ncname(name) != name {
        *text += r#"<extra><technique profile="Sketchrig">"#;
        put!(*text, "<full_name>{}</full_name></technique></extra>", escaped(name));
    }
}

fn put_list(text: &mut String, items: impl Iterator<Item = impl Display>) {
    for (index, item) in items.enumerate() {
        put!(*text, "{}{item}", if index == 0 { "" } else { " " });
    }
}

/// XML cannot hold control characters, even escaped.
fn escaped(name: &str) -> String {
    let is_barred = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(name.replace(is_barred, " ")).into_owned()
}
