//! Reads back what [`crate::glb`] wrote.

use gltf_json::mesh::Semantic;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Root};
use nalgebra::Matrix4;
use sketchrig_render::Scene;
use sketchrig_render::scene::Object;
use sketchrig_types::{Mesh, MeshFace};

/// The objects of a file of ours, with their names and colours, in single precision. Edges are
/// found again by their angle. `None` if the file is damaged.
pub fn read_glb(bytes: &[u8]) -> Option<Scene> {
    let json_length = u32::from_le_bytes(*bytes.strip_prefix(b"glTF")?.get(8..)?.first_chunk()?);
    let (json, rest) = bytes.get(20..)?.split_at_checked(json_length as usize)?;
    let file =
        File { root: Root::from_slice(json).ok()?, binary: rest.get(8..).unwrap_or_default() };

    let mut scene = Scene::default();
    for mesh in &file.root.meshes {
        let color = |name: Option<&str>| {
            Some(color(file.root.materials.get(name?.parse::<usize>().ok()?)?))
        };
        scene.add_mesh("", &file.mesh(mesh)?, color);
    }
    let pieces = std::mem::take(&mut scene.objects);
    for (node, mesh) in file.root.nodes.iter().filter_map(|node| Some((node, node.mesh?))) {
        let to_world =
            node.matrix.map_or(Matrix4::identity(), |it| Matrix4::from_column_slice(&it));
        let (name, to_world) = (node.name.clone().unwrap_or_default(), to_world.cast());
        scene.objects.push(Object { name, to_world, ..pieces.get(mesh.value())?.clone() });
    }
    Some(scene)
}

struct File<'a> {
    root: Root,
    binary: &'a [u8],
}

impl File<'_> {
    /// Each face names its material by number.
    fn mesh(&self, stored: &gltf_json::Mesh) -> Option<Mesh> {
        let positions = stored.primitives.first()?.attributes.get(&Valid(Semantic::Positions))?;
        let point = |words: &[[u8; 4]; 3]| words.map(|word| f64::from(f32::from_le_bytes(word)));
        let vertices: Vec<_> = self.triples(*positions)?.iter().map(point).collect();
        let mut faces = Vec::new();
        for primitive in &stored.primitives {
            let material_id = primitive.material.map(|index| index.to_string());
            faces.extend(self.triples(primitive.indices?)?.iter().map(|words| MeshFace {
                material_id: material_id.clone(),
                ..MeshFace::new(words.map(u32::from_le_bytes).to_vec())
            }));
        }
        let is_sound = vertices.as_flattened().iter().all(|value| value.is_finite())
            && faces.iter().flat_map(|face| &face.outer).all(|&at| (at as usize) < vertices.len());
        // A smooth piece has a vertex for each normal, so its faces do not join until it is welded.
        is_sound.then(|| sketchrig_geometry::weld(&Mesh { vertices, faces }))
    }

    fn triples(&self, accessor: Index<Accessor>) -> Option<&[[[u8; 4]; 3]]> {
        let view = self.root.get(self.root.get(accessor)?.buffer_view?)?;
        let start = usize::try_from(view.byte_offset?.0).ok()?;
        let bytes = self.binary.get(start..)?.get(..usize::try_from(view.byte_length.0).ok()?)?;
        Some(bytes.as_chunks().0.as_chunks().0)
    }
}

fn color(material: &gltf_json::Material) -> [u8; 4] {
    let [red, green, blue, opacity] = material.pbr_metallic_roughness.base_color_factor.0;
    let encoded = |value: f32| match value {
        ..=0.003_130_8 => value * 12.92,
        _ => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    };
    [encoded(red), encoded(green), encoded(blue), opacity]
        .map(|value| (value * 255.0).round() as u8)
}
