//! Screenshots of 100,000 triangles through the wire, and exports of the same models.

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::json;
use sketchrig_benches::{boxes, runtime};
use sketchrig_geometry::sphere;
use sketchrig_protocol::{Action, Mesh, Operation, SolidShape};
use sketchrig_sim::{Config, Server, Workbench};
use sketchrig_visible::{Coloring, VisibleModel};

/// Each has just over 100,000 triangles: in many bodies, in a few hundred, and in one.
fn models() -> [(&'static str, Workbench); 3] {
    let solid = |index: u32, mesh: Mesh, smooth_angle| {
        Operation::new(
            index.to_string(),
            Action::CreateSolid(SolidShape { mesh, smooth_angle }.into()),
        )
    };
    let ball = |index: u32| {
        let corner = [index % 15, index / 15, 0].map(|place| f64::from(place) * 120.0);
        solid(index, sphere(corner, 100.0, 16), Some(25.0))
    };
    let mut crates = boxes(0, 8334);
    for (index, operation) in (0u32..).zip(&mut crates) {
        if let Action::CreateBox(cuboid) = &mut operation.action {
            cuboid.shape.corner = [index % 91, index / 91, 0].map(|place| f64::from(place) * 700.0);
        }
    }
    let models = [
        ("8334_boxes", crates),
        ("209_spheres", (0..209).map(ball).collect()),
        ("one_faceted_sphere", vec![solid(0, sphere([0.0; 3], 1000.0, 225), None)]),
    ];
    models.map(|(name, operations)| {
        let mut workbench = Workbench::default();
        workbench.execute_trace("Fill", operations).unwrap();
        (name, workbench)
    })
}

fn pictures(criterion: &mut Criterion) {
    let runtime = runtime();
    let mut group = criterion.benchmark_group("100000_triangles");
    group.sample_size(10);
    for (name, Workbench { model, .. }) in models() {
        let scene = VisibleModel::from_model(&model, Coloring::Materials).unwrap();
        assert!(scene.triangle_count() >= 100_000);
        let server = Server::start(Config { model, ..Config::default() }.into()).unwrap();
        let client = server.client();
        let view = json!({ "max_size": 800, "view_preset": "iso", "style": "default", "zoom_extents": true });
        group.bench_function(format!("screenshot/{name}"), |bencher| {
            bencher.iter(|| {
                runtime.block_on(client.call_tool("get_viewport_screenshot", &view)).unwrap()
            });
        });
        group.bench_function(format!("glb/{name}"), |bencher| {
            bencher.iter(|| sketchrig_export::glb(&scene))
        });
        group.bench_function(format!("obj/{name}"), |bencher| {
            bencher.iter(|| sketchrig_export::obj(&scene, "model.mtl"));
        });
    }
}

criterion_group!(benches, pictures);
criterion_main!(benches);
