//! Geometry that validation would refuse, as files from other programs hold it.

use nalgebra::Matrix4;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use sketchrig_model::{Projective, Side, UvMap};
use sketchrig_render::{frame, render_model};
use sketchrig_visible::Coloring;

use crate::*;

/// Slivers, warped and crossed faces, loops of no to many corners, and flattened instances.
fn irregular_model(random: &mut ChaCha8Rng) -> Model {
    let mut model = Model::new();
    let definition = model.add_definition("Irregular");
    let scale = *[1e-9, 1.0, 1.0, 1e3, 1e12].choose(random).unwrap();
    let number =
        |random: &mut ChaCha8Rng| *[0.0, 0.0, 1e-13, 1.0, -1.0, 2.0, 7.3].choose(random).unwrap();
    let materials =
        [None, textured(&mut model, &[[RED, [0; 4], BLUE]], 3.0), model.material_for("#ff000080")];
    let vertices: Vec<Id> = (0..12)
        .map(|_| model.add_vertex(definition, [(); 3].map(|()| number(random) * scale)))
        .collect();
    for _ in 0..6 {
        let mut any_loop = |random: &mut ChaCha8Rng| {
            let length = *[0, 2, 3, 3, 4, 5, 9, 230].choose(random).unwrap();
            let mut corners: Vec<Id> =
                (0..length).map(|_| *vertices.choose(random).unwrap()).collect();
            corners.dedup();
            corners.truncate(
                corners.len()
                    - usize::from(!corners.is_empty() && corners.first() == corners.last()),
            );
            model.add_loop(&corners)
        };
        let outer = any_loop(random);
        let holes = (0..random.random_range(0..3)).map(|_| any_loop(random)).collect();
        let face = model.add_face(definition, outer, holes);
        model.edit(face, |entity| entity.material = *materials.choose(random).unwrap());
        let to_texture = Projective(nalgebra::Matrix3x4::from_fn(|_, _| number(random)));
        let map = random.random_bool(0.5).then_some(UvMap { to_texture, projection: None });
        model.edit_face(face, |face| face.set_uv_map(Side::Front, map));
    }
    model.join(vertices[0], vertices[1]);
    for edge in model.edges(definition).collect::<Vec<_>>() {
        model.edit_edge(edge, |edge| (edge.soft, edge.smooth) = random.random());
    }
    model.add_mesh(definition, &block([0.0; 3], [scale, scale * 1e-9, scale]));
    model.add_instance(Id::ROOT, definition, Matrix4::identity());
    let linear = nalgebra::Matrix3::from_fn(|_, _| number(random));
    model.add_instance(Id::ROOT, definition, linear.to_homogeneous());
    model.settings.shadows.display_shadows = random.random();
    model
}

#[test]
fn irregular_geometry_is_drawn_and_exported() {
    for seed in 0..25 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let model = irregular_model(&mut random);
        let visible = VisibleModel::from_model(&model, Coloring::Materials).unwrap();
        let camera = frame(&Camera::default(), visible.positions(), 1.0);
        let inside = Camera { eye: [0.5; 3], ..Camera::default() };
        for (camera, section_z) in
            [(camera, None), (camera, Some(camera.target[2])), (inside, None)]
        {
            let settings = Settings::of_model(&model, ViewStyle::Default, [24, 24]);
            let drawn = render_model(&model, &Settings { camera, section_z, ..settings });
            assert_eq!(drawn.map(|it| it.pixels.len()), Ok(24 * 24), "seed {seed}");
        }
        for text in [sketchrig_export::obj(&visible, "a.mtl"), sketchrig_export::dae(&visible)] {
            assert!(!text.contains("NaN") && !text.contains("inf"), "seed {seed}");
        }
        assert_eq!(sketchrig_export::stl(&visible).len(), 84 + 50 * visible.triangle_count());
        assert!(
            sketchrig_export::read_glb(&sketchrig_export::glb(&visible)).is_some(),
            "seed {seed}"
        );
    }
}
