//! Validation, booleans and recipes, on small and large bodies.

use std::f64::consts::TAU;

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::json;
use sketchrig_benches as _;
use sketchrig_geometry::{cuboid, cylinder, sphere, validate_face, validate_solid};
use sketchrig_protocol::{BooleanKind, Bounds, Mesh, Point};
use sketchrig_sim::Workbench;
use sketchrig_solids::boolean_many;

fn block(min: Point, max: Point) -> Mesh {
    cuboid(Bounds { min, max })
}

fn validation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("validate");
    let solids = [
        ("box", block([0.0; 3], [100.0; 3])),
        ("sphere_1024_faces", sphere([0.0; 3], 1e4, 32)),
        ("sphere_102400_faces", sphere([0.0; 3], 1e4, 320)),
    ];
    for (name, mesh) in solids {
        group.bench_function(name, |bencher| bencher.iter(|| validate_solid(&mesh).unwrap()));
    }
    for count in [1000, 100_000] {
        let tooth = |index: u32| {
            let (sine, cosine) = (TAU * f64::from(index) / f64::from(count)).sin_cos();
            let radius = f64::from(count + index % 2 * 10);
            [radius * cosine, radius * sine, 0.0]
        };
        let gear: Vec<Point> = (0..count).map(tooth).collect();
        group.bench_function(format!("gear_{count}_vertices"), |bencher| {
            bencher.iter(|| validate_face(&gear, &[]).unwrap());
        });
    }
}

fn booleans(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("difference");
    let mut bench = |name: &str, target: Mesh, tools: &[Mesh]| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| boolean_many(BooleanKind::Difference, &target, tools).unwrap());
        });
    };
    let cube = || block([0.0; 3], [100.0; 3]);
    bench("cube_flush_cube", cube(), &[block([25.0, 25.0, 0.0], [75.0, 75.0, 100.0])]);
    bench("cube_cylinder", cube(), &[cylinder([25.0, 25.0, -9.0], 50.0, 120.0, 24)]);
    bench("cube_sphere", cube(), &[sphere([45.0; 3], 90.0, 16)]);
    bench("cylinder_sphere", cylinder([0.0; 3], 100.0, 100.0, 24), &[sphere([30.0; 3], 90.0, 16)]);
    bench("sphere_sphere", sphere([0.0; 3], 100.0, 16), &[sphere([30.0; 3], 90.0, 16)]);
    bench("sphere_sphere_128", sphere([0.0; 3], 1e3, 128), &[sphere([300.0; 3], 900.0, 128)]);
    for count in [50, 1000] {
        let window = |x: f64| block([x, 0.0, 900.0], [x + 600.0, 100.0, 2000.0]);
        let windows: Vec<Mesh> =
            (0..count).map(|index| window(f64::from(index) * 1e3 + 200.0)).collect();
        bench(
            &format!("wall_{count}_windows"),
            block([0.0; 3], [f64::from(count) * 1e3, 100.0, 2400.0]),
            &windows,
        );
    }
}

/// Each call is undone, which is timed too.
fn recipes(criterion: &mut Criterion) {
    let mut workbench = Workbench::default();
    let mut call = |tool: &str, arguments: serde_json::Value| {
        workbench.call_tool(tool, arguments.as_object().unwrap()).unwrap()
    };
    let [one, other, round] = [("cube", 0), ("cube", 100), ("cylinder", 200)].map(|(shape, x)| {
        let arguments =
            json!({ "type": shape, "position": [x, 0, 0], "dimensions": [100, 100, 100] });
        call("create_component", arguments)["id"].clone()
    });
    let mut group = criterion.benchmark_group("recipe");
    for (name, tool, arguments) in [
        ("chamfer_cube", "chamfer_edges", json!({ "entity_id": one, "distance": 5 })),
        ("fillet_cube", "fillet_edges", json!({ "entity_id": one, "radius": 5 })),
        ("fillet_cylinder", "fillet_edges", json!({ "entity_id": round, "radius": 5 })),
        ("dovetail", "create_dovetail", json!({ "tail_id": one, "pin_id": other })),
    ] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| (call(tool, arguments.clone()), call("undo", json!({}))));
        });
    }
}

criterion_group!(benches, validation, booleans, recipes);
criterion_main!(benches);
