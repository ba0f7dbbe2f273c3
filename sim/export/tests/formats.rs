use std::path::Path;

use nalgebra::Matrix4;
use rstest::rstest;
use serde_json::Value;
use sketchrig_export::*;
use sketchrig_geometry::{Vector, cuboid, volume};
use sketchrig_model::{Id, Material, Model, Texture};
use sketchrig_picture::{ImageFile, Picture};
use sketchrig_types::{Bounds, ExportFormat, Mesh, MeshFace};
use sketchrig_visible::{Coloring, VisibleModel};

const AWKWARD_NAME: &str = "a \"<b>\" & 柜\u{1}\nv 9 9 9";

/// A box of 6,000 mm3 placed three times; the last is mirrored and twice as long.
fn model() -> Model {
    let mut model = Model::new();
    let definition = model.add_definition("Box");
    model.add_mesh(definition, &cuboid(Bounds { min: [0.0; 3], max: [10.0, 20.0, 30.0] }));
    for (x, stretch) in [(0.0, 1.0), (100.0, 1.0), (200.0, -2.0)] {
        let scale = Matrix4::new_nonuniform_scaling(&Vector::new(stretch, 1.0, 1.0));
        let instance =
            model.add_instance(Id::ROOT, definition, scale.append_translation(&(Vector::x() * x)));
        model.edit_instance(instance, |instance| instance.name = AWKWARD_NAME.into());
    }
    model
}

fn visible(model: &Model) -> VisibleModel {
    VisibleModel::from_model(model, Coloring::Materials).unwrap()
}

fn draw(_: bool) -> Result<Picture, &'static str> {
    Ok(Picture { width: 1, height: 1, pixels: vec![[200, 0, 0, 255]] })
}

/// The boxes, the first with a red texture in a material that may have another colour.
fn textured(name: &str, color: [u8; 3]) -> Model {
    let mut model = model();
    let texture = Texture::new(ImageFile::from(draw(false).unwrap()).into(), String::new());
    let material = model.add_material(Material { texture, ..Material::new(name, color, 1.0) });
    let first = model.members(Id::ROOT).next().unwrap();
    model.edit(first, |entity| entity.material = Some(material));
    model
}

fn images_in(folder: &Path) -> Vec<std::path::PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| format_of(path) == Some(ExportFormat::Png)).collect()
}

fn glb_json(model: &Model) -> Value {
    let bytes = glb(&visible(model));
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&bytes[..4], word(4), word(8)), (&b"glTF"[..], 2, bytes.len()));
    serde_json::from_slice(&bytes[20..20 + word(12)]).unwrap()
}

#[test]
fn stl_keeps_a_mirrored_body_right_side_out() {
    let bytes = stl(&visible(&model()));
    assert_eq!(bytes[80..84], 36_u32.to_le_bytes());
    let corners =
        bytes[84..].chunks(50).flat_map(|facet| facet[12..48].as_chunks().0.as_chunks().0);
    let mesh = Mesh {
        vertices: corners.map(|words| words.map(|word| f32::from_le_bytes(word).into())).collect(),
        faces: (0..36).map(|at| MeshFace::new((3 * at..3 * at + 3).collect())).collect(),
    };
    assert_eq!(volume(&mesh), 24_000.0);
}

#[test]
fn obj_names_stay_on_their_lines_and_apart() {
    let text = obj(&visible(&model()), "box.mtl");
    let lines =
        |start: &str| text.lines().filter(|line| line.starts_with(start)).collect::<Vec<_>>();
    assert_eq!((lines("v ").len(), lines("f ").len()), (24, 36));
    assert_eq!(lines("o ")[..2], ["o a___b_____柜__v_9_9_9", "o a___b_____柜__v_9_9_9.2"]);
}

#[test]
fn dae_names_stay_text_and_instances_share_geometry() {
    let text = dae(&visible(&model()));
    assert_eq!(text.matches("<node name=\"a___b_____柜__v_9_9_9\">").count(), 3);
    let full_name = "<full_name>a &quot;&lt;b&gt;&quot; &amp; 柜  v 9 9 9</full_name>";
    assert_eq!(text.matches(full_name).count(), 3);
    assert_eq!(text.matches("<geometry ").count(), 2);
}

#[test]
fn glb_instances_share_meshes() {
    let json = glb_json(&model());
    assert_eq!([0, 1, 2].map(|node| json["nodes"][node]["mesh"].clone()), [0, 0, 1]);
    assert_eq!(json["nodes"][0]["name"], AWKWARD_NAME);
    assert_eq!(glb_json(&Model::new()).get("buffers"), None);
}

#[rstest]
#[case("my box.OBJ", b"# Sketchrig: millimetres, Z up\nmtllib my box.mtl\n", 2)]
#[case("box.stl", b"\0", 1)]
#[case("box.dae", b"<?xml", 1)]
#[case("box.glb", b"glTF", 1)]
#[case("box.png", b"\x89PNG", 1)]
#[case("box.jpg", b"\xff\xd8", 1)]
fn files_are_written(
    #[case] name: &str,
    #[case] start: &[u8],
    #[case] files: usize,
    #[values(model(), Model::new())] model: Model,
) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    export(&model, format_of(&path).unwrap(), &path, draw).unwrap();
    assert!(std::fs::read(&path).unwrap().starts_with(start));
    assert_eq!(folder.path().read_dir().unwrap().count(), files);
}

#[test]
fn a_glb_reads_back_with_its_names_places_and_colours() {
    let mut visible = visible(&model());
    visible.add_mesh("red", &cuboid(Bounds { min: [0.0; 3], max: [5.0; 3] }), |_| {
        Some([200, 3, 90, 128])
    });
    let bytes = glb(&visible);
    let read = read_glb(&bytes).unwrap();
    assert_eq!((read.objects.len(), read.triangle_count()), (4, 4 * 12));
    assert_eq!(read.bounds(), Some(Bounds { min: [0.0; 3], max: [200.0, 20.0, 30.0] }));
    assert_eq!(read.objects[1].name, AWKWARD_NAME);
    assert_eq!(read.rgba(read.objects[3].shape.faces[0].front), Some([200, 3, 90, 128]));
    assert!((0..bytes.len()).step_by(97).all(|cut| read_glb(&bytes[..cut]).is_none()));
}

#[rstest]
#[case("kitchen floor", "kitchen_floor")]
#[case("#e9e5dd", "_e9e5dd")]
#[case("2nd:door", "_2nd_door")]
#[case("-1.5 m²", "_-1.5_m_")]
#[case("Küche_ドアー_Дверь", "Küche_ドアー_Дверь")]
#[case("🪑 1×2", "__1_2")]
fn dae_names_are_ncnames(#[case] name: &str, #[case] written: &str) {
    let mut visible = visible(&Model::new());
    visible.add_mesh(name, &cuboid(Bounds { min: [0.0; 3], max: [5.0; 3] }), |_| None);
    visible.paint(name, [9; 4]);
    let text = dae(&visible);
    assert_eq!(text.matches(&format!(" name=\"{written}\">")).count(), 2, "{text}");
}

#[rstest]
fn an_export_replaces_only_its_own_kind(
    #[values("obj", "stl", "dae", "glb", "png", "jpg")] suffix: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let [named, unnamed, design] =
        [&format!("box.{suffix}"), "box.out", "design_model.json"].map(|it| folder.path().join(it));
    let write = |path: &Path| export(&model(), format_of(&named).unwrap(), path, draw);
    std::fs::write(&named, "by another program").unwrap();
    std::fs::write(&design, "{}").unwrap();
    for path in [&named, &unnamed, &unnamed] {
        write(path).unwrap();
    }
    assert!(write(&design).unwrap_err().to_string().contains("so it is kept"));
    assert_eq!(std::fs::read(&design).unwrap(), b"{}");
}

#[rstest]
fn an_image_gets_a_plain_name_and_replaces_no_other_file(#[values("a.obj", "a.dae")] name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let write =
        |color| export(&textured("../-o <柜>", color), format_of(&path).unwrap(), &path, draw);
    write([200, 0, 0]).unwrap();
    write([200, 0, 0]).unwrap();
    let [image] = &images_in(folder.path())[..] else { panic!("one image") };
    let stem = image.file_stem().unwrap().to_str().unwrap();
    assert!(stem.chars().all(|it| it.is_ascii_alphanumeric() || it == '_'), "{stem}");

    std::fs::write(image, "notes").unwrap();
    std::fs::remove_file(&path).unwrap();
    assert!(write([200, 0, 0]).unwrap_err().to_string().contains("so it is kept"));
    assert!(!path.exists());
    write([0, 0, 200]).unwrap();
    assert_eq!(std::fs::read(image).unwrap(), b"notes");
    let colorized = images_in(folder.path()).into_iter().find(|it| it != image).unwrap();
    let colorized = ImageFile::new(std::fs::read(colorized).unwrap()).unwrap();
    assert_eq!(colorized.picture().unwrap().pixels, [[0, 0, 200, 255]]);
}

#[test]
fn a_textured_glb_reads_back_in_the_materials_colour() {
    let mut model = textured("Brick", [200, 0, 0]);
    let first = model.members(Id::ROOT).next().unwrap();
    let face = model.faces(model.definition_of(first)).next().unwrap();
    let blue = model.material_for("blue");
    model.edit(face, |entity| entity.material = blue);
    let read = read_glb(&glb(&visible(&model))).unwrap();
    let shape = &read.objects[0].shape;
    let count =
        |rgba| shape.faces.iter().filter(|face| read.rgba(face.front) == Some(rgba)).count();
    assert_eq!([[200, 0, 0, 255], [0, 0, 255, 255]].map(count), [10, 2]);
    assert!(shape.is_closed);
}
