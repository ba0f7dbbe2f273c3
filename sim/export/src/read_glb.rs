//! Reads back what [`crate::glb`] wrote.

use nalgebra::Matrix4;
use rustc_hash::FxHashMap;
use serde_json::Value;
use sketchrig_types::{Mesh, MeshFace};
use sketchrig_visible::{Object, VisibleModel};

/// The objects of a file of ours, with their names and colours but no textures, in single
/// precision. Edges are found again by their angle. `None` if the file is damaged.
pub fn read_glb(bytes: &[u8]) -> Option<VisibleModel> {
    let json_length = u32::from_le_bytes(*bytes.strip_prefix(b"glTF")?.get(8..)?.first_chunk()?);
    let (json, rest) = bytes.get(20..)?.split_at_checked(json_length as usize)?;
    let root: Value = serde_json::from_slice(json).ok()?;
    root.get("asset")?;
    let file = File { root: &root, binary: rest.get(8..).unwrap_or_default() };

    let mut visible = VisibleModel::default();
    for mesh in items(&root["meshes"]) {
        let color = |name: Option<&str>| color(&root["materials"][name?.parse::<usize>().ok()?]);
        visible.add_mesh("", &file.mesh(mesh)?, color);
    }
    let pieces = std::mem::take(&mut visible.objects);
    for node in items(&root["nodes"]).iter().filter(|node| node.get("mesh").is_some()) {
        let to_world = match node.get("matrix") {
            Some(matrix) => Matrix4::from_column_slice(&numbers::<16>(matrix)?),
            None => Matrix4::identity(),
        };
        let name = node["name"].as_str().unwrap_or_default().to_owned();
        let piece = pieces.get(index(&node["mesh"])?)?.clone();
        visible.objects.push(Object { name, to_world, ..piece });
    }
    Some(visible)
}

struct File<'a> {
    root: &'a Value,
    binary: &'a [u8],
}

impl File<'_> {
    /// Each face names its material by number.
    fn mesh(&self, stored: &Value) -> Option<Mesh> {
        let (mut vertices, mut faces, mut starts) = (Vec::new(), Vec::new(), FxHashMap::default());
        for primitive in items(&stored["primitives"]) {
            let accessor = index(&primitive["attributes"]["POSITION"])?;
            let positions = self.triples(accessor)?;
            let start = *starts.entry(accessor).or_insert_with(|| {
                let point =
                    |words: &[[u8; 4]; 3]| words.map(|it| f64::from(f32::from_le_bytes(it)));
                vertices.extend(positions.iter().map(point));
                (vertices.len() - positions.len()) as u32
            });
            let material_id = index(&primitive["material"]).map(|index| index.to_string());
            for words in self.triples(index(&primitive["indices"])?)? {
                let corners = words.map(u32::from_le_bytes);
                corners.iter().all(|&at| (at as usize) < positions.len()).then_some(())?;
                let outer = corners.map(|at| start + at).to_vec();
                faces.push(MeshFace { material_id: material_id.clone(), ..MeshFace::new(outer) });
            }
        }
        let is_sound = vertices.as_flattened().iter().all(|value| value.is_finite());
        // A vertex is stored once for each of its normals and UVs, so faces do not join until welded.
        is_sound.then(|| sketchrig_geometry::weld(&Mesh { vertices, faces }))
    }

    fn triples(&self, accessor: usize) -> Option<&[[[u8; 4]; 3]]> {
        let view =
            &self.root["bufferViews"][index(&self.root["accessors"][accessor]["bufferView"])?];
        let bytes = self.binary.get(index(&view["byteOffset"])?..)?;
        Some(bytes.get(..index(&view["byteLength"])?)?.as_chunks().0.as_chunks().0)
    }
}

fn color(material: &Value) -> Option<[u8; 4]> {
    let [red, green, blue, opacity] = numbers(&material["extras"]["color"])
        .or_else(|| numbers(&material["pbrMetallicRoughness"]["baseColorFactor"]))?;
    let encoded = |value: f64| match value {
        ..=0.003_130_8 => value * 12.92,
        _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    };
    Some(
        [encoded(red), encoded(green), encoded(blue), opacity].map(|it| (it * 255.0).round() as u8),
    )
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn index(number: &Value) -> Option<usize> {
    number.as_u64()?.try_into().ok()
}

fn numbers<const N: usize>(list: &Value) -> Option<[f64; N]> {
    items(list).iter().map(Value::as_f64).collect::<Option<Vec<_>>>()?.try_into().ok()
}
