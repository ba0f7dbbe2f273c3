use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Target, View};
use gltf_json::material::{AlphaMode, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Index, Material, Mesh, Node, Root};
use nalgebra::Matrix4;
use sketchrig_render::Scene;
use sketchrig_types::{Bounds, Point};

use crate::piece::{Piece, instanced, palette};

/// From millimetres with Z up to glTF's metres with Y up, column by column.
const TO_GLTF: [f32; 16] =
    [1e-3, 0.0, 0.0, 0.0, 0.0, 0.0, -1e-3, 0.0, 0.0, 1e-3, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];

/// Binary glTF 2.0, in metres with Y up. Instances share their meshes.
pub fn glb(scene: &Scene) -> Vec<u8> {
    let (pieces, nodes) = instanced(scene);
    let mut file = File::default();
    file.root.asset.generator = Some("Sketchrig".into());
    file.root.materials = palette(scene).map(material).collect();
    pieces.iter().for_each(|piece| file.add_mesh(piece));
    let children: Vec<Index<Node>> = nodes
        .iter()
        .map(|node| {
            let matrix = node.to_world.cast::<f32>();
            file.root.push(Node {
                name: (!node.name.is_empty()).then(|| node.name.to_owned()),
                mesh: Some(Index::new(node.piece as u32)),
                matrix: matrix.as_slice().try_into().ok().filter(|_| matrix != Matrix4::identity()),
                ..Node::default()
            })
        })
        .collect();
    let model = file.root.push(Node {
        name: Some("Model".into()),
        matrix: Some(TO_GLTF),
        children: (!children.is_empty()).then_some(children),
        ..Node::default()
    });
    let scene = gltf_json::Scene {
        nodes: vec![model],
        name: None,
        extensions: None,
        extras: Default::default(),
    };
    file.root.scene = Some(file.root.push(scene));
    file.finish()
}

fn material((name, [red, green, blue, opacity]): (&str, [f32; 4])) -> Material {
    let linear = |value: f32| match value {
        ..=0.04045 => value / 12.92,
        _ => ((value + 0.055) / 1.055).powf(2.4).min(1.0),
    };
    Material {
        name: Some(name.to_owned()),
        alpha_mode: Valid(if opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque }),
        double_sided: true,
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor([
                linear(red),
                linear(green),
                linear(blue),
                opacity,
            ]),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(0.9),
            ..PbrMetallicRoughness::default()
        },
        ..Material::default()
    }
}

#[derive(Default)]
struct File {
    root: Root,
    binary: Vec<u8>,
}

impl File {
    fn add_mesh(&mut self, piece: &Piece) {
        // glTF has one index for a position and its normal, so a smooth piece's vertices are its corners.
        let at_corners =
            piece.corners.iter().map(|corner| piece.positions[corner.position as usize]);
        let positions =
            if piece.is_smooth { at_corners.collect() } else { piece.positions.clone() };
        let mut attributes = vec![(Valid(Semantic::Positions), self.add_positions(&positions))];
        if piece.is_smooth {
            let parts = piece.corners.iter().flat_map(|corner| corner.normal).map(f32::to_le_bytes);
            attributes.push((Valid(Semantic::Normals), self.add_accessor(parts, Type::Vec3)));
        }
        let vertex =
            |&corner: &u32| if piece.is_smooth { corner } else { piece.position_of(corner) };
        let primitive = |(&material, triangles): (&usize, &Vec<[u32; 3]>)| {
            let indices = triangles.as_flattened().iter().map(vertex).map(u32::to_le_bytes);
            Primitive {
                attributes: attributes.iter().cloned().collect(),
                indices: Some(self.add_accessor(indices, Type::Scalar)),
                material: Some(Index::new(material as u32)),
                mode: Valid(Mode::Triangles),
                targets: None,
                extensions: None,
                extras: Default::default(),
            }
        };
        let primitives = piece.batches.iter().map(primitive).collect();
        self.root.push(Mesh {
            primitives,
            name: None,
            weights: None,
            extensions: None,
            extras: Default::default(),
        });
    }

    fn add_positions(&mut self, positions: &[Point]) -> Index<Accessor> {
        let parts = positions.as_flattened().iter().map(|&part| (part as f32).to_le_bytes());
        let index = self.add_accessor(parts, Type::Vec3);
        let bounds = Bounds::around(positions.iter().copied());
        let stored = |point: Point| point.map(|part| part as f32).to_vec().into();
        let accessor = &mut self.root.accessors[index.value()];
        accessor.min = bounds.map(|bounds| stored(bounds.min));
        accessor.max = bounds.map(|bounds| stored(bounds.max));
        index
    }

    /// Scalars are indices, and vectors are floats.
    fn add_accessor(
        &mut self,
        parts: impl Iterator<Item = [u8; 4]>,
        shape: Type,
    ) -> Index<Accessor> {
        let (component, target) = match shape {
            Type::Scalar => (ComponentType::U32, Target::ElementArrayBuffer),
            _ => (ComponentType::F32, Target::ArrayBuffer),
        };
        let start = self.binary.len();
        self.binary.extend(parts.flatten());
        let length = self.binary.len() - start;
        let view = self.root.push(View {
            buffer: Index::new(0),
            byte_length: length.into(),
            byte_offset: Some(start.into()),
            byte_stride: None,
            target: Some(Valid(target)),
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: (length / component.size() / shape.multiplicity()).into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    fn finish(mut self) -> Vec<u8> {
        if !self.binary.is_empty() {
            let byte_length = self.binary.len().into();
            self.root.push(Buffer {
                byte_length,
                uri: None,
                name: None,
                extensions: None,
                extras: Default::default(),
            });
        }
        let mut json = self.root.to_vec().expect("glTF's types have string keys");
        json.resize(json.len().next_multiple_of(4), b' ');

        let mut bytes = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
        for (kind, content) in [(b"JSON", json), (b"BIN\0", self.binary)] {
            if !content.is_empty() {
                bytes.extend((content.len() as u32).to_le_bytes());
                bytes.extend(kind);
                bytes.extend(content);
            }
        }
        let length = bytes.len() as u32;
        bytes[8..12].copy_from_slice(&length.to_le_bytes());
        bytes
    }
}
