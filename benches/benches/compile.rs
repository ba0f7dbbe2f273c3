//! Reading, planning and checking projects of 1 to 10,000 furnished rooms.
//!
//! The rooms form a grid and share their walls. Each has a door, a window, four pieces of furniture
//! and a light. The time per room should not grow with their number.

use std::hint::black_box;
use std::io::sink;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use serde_json::{Value, json};
use sketchrig_benches as _;
use sketchrig_compiler::{Assets, compile};
use sketchrig_project::{MODEL_FILE, Project};

const FURNITURE: [(&str, u32, u32, u32); 4] = [
    ("bed_double", 2800, 2450, 180),
    ("desk", 1000, 350, 0),
    ("office_chair", 1000, 1000, 160),
    ("floor_lamp", 3600, 400, 0),
];

fn design(rooms: u32) -> Value {
    let mut design = json!({"version": "1.0", "project_name": "Hotel"});
    let columns = rooms.isqrt();
    for number in 0..rooms {
        let id = format!("room_{number}");
        let (x, y) = (number % columns * 4000, number / columns * 3500);
        design["spaces"][&id] = json!({"type": "bedroom", "bounds": {"min": [x, y, 0], "max": [x + 4000, y + 3500, 2400]}});
        design["openings"][format!("{id}_door")] = json!({"type": "door",
            "host_wall": format!("{id}_west"), "offset": 300, "width": 800, "height": 2100});
        design["openings"][format!("{id}_window")] = json!({"type": "window", "sill_height": 900,
            "host_wall": format!("{id}_south"), "offset": 2000, "width": 1200, "height": 1200});
        for (piece, east, north, rotation) in FURNITURE {
            design["components"][format!("{id}_{piece}")] = json!({"type": piece,
                "component_ref": piece, "position": [x + east, y + north, 0], "rotation": rotation});
        }
        design["lighting"][format!("{id}_light")] =
            json!({"type": "recessed_light", "position": [x + 2000, y + 1750, 2400]});
    }
    design
}

fn projects(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("project");
    group.sample_size(10);
    for rooms in [1, 100, 1000, 10_000] {
        let dir = tempfile::tempdir().unwrap();
        std::fs::write(dir.path().join(MODEL_FILE), format!("{:#}", design(rooms))).unwrap();
        let open = || Project::open_with_profile(dir.path(), None).unwrap();
        let project = open();
        assert_eq!(compile(&project, Assets::Loadable).errors, []);

        group.throughput(Throughput::Elements(rooms.into()));
        group.bench_function(BenchmarkId::new("compile", rooms), |bencher| {
            bencher.iter(|| black_box(compile(&project, Assets::Loadable)).objects.len());
        });
        group.bench_function(BenchmarkId::new("read_plan_and_print", rooms), |bencher| {
            bencher.iter(|| {
                serde_json::to_writer(sink(), &compile(&open(), Assets::Loadable).streamed_plan())
            });
        });
        group.bench_function(BenchmarkId::new("read_and_check", rooms), |bencher| {
            bencher.iter(|| sketchrig_apply::check(&open(), false).unwrap());
        });
    }
}

criterion_group!(benches, projects);
criterion_main!(benches);
