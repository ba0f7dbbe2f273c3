//! What must hold of any walls, tested by probing the meshes at points.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Map, Value, json};
use sketchrig_compiler::Code;

use crate::design::*;

#[derive(Debug, Clone)]
struct Drawn {
    path: Vec<[f64; 2]>,
    thickness: f64,
    alignment: &'static str,
    height: f64,
}

/// On a coarse grid, so that shared ends, Ts, crossings and overlaps are all common.
fn drawn() -> impl Strategy<Value = Drawn> {
    let miss = prop_oneof![6 => Just(0.), 1 => -0.1..0.1, 1 => -8.0..8.0, 1 => -200.0..200.0];
    let point = (0..4, 0..4, miss)
        .prop_map(|(x, y, miss)| [f64::from(x) * 2000. + miss, f64::from(y) * 2000.]);
    let path = prop::collection::vec(point, 2..5).prop_filter("legs must be long", |path| {
        path.windows(2).all(|ends| (ends[0][0] - ends[1][0]).hypot(ends[0][1] - ends[1][1]) > 1000.)
    });
    let thickness = prop::sample::select(&[100., 100., 120., 240.][..]);
    let alignment = prop::sample::select(&["center", "center", "inner", "outer"][..]);
    let height = prop::sample::select(&[HEIGHT, HEIGHT, HEIGHT, 1100.][..]);
    (path, thickness, alignment, height).prop_map(|(path, thickness, alignment, height)| Drawn {
        path,
        thickness,
        alignment,
        height,
    })
}

fn turned([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

fn walls(all: &[Drawn], degrees: f64) -> Map<String, Value> {
    let entry = |(at, it): (usize, &Drawn)| {
        let path: Vec<_> = it.path.iter().map(|&point| turned(point, degrees)).collect();
        (
            format!("w{at}"),
            with(wall(&path, it.thickness, it.alignment), json!({"height": it.height})),
        )
    };
    all.iter().enumerate().map(entry).collect()
}

/// Points down the middle of each leg's thickness, clear of its ends.
fn spine(wall: &Drawn) -> Vec<[f64; 2]> {
    let left = wall.thickness
        * ["outer", "center", "inner"]
            .iter()
            .position(|&it| it == wall.alignment)
            .map_or(0., |at| (at as f64 - 1.) / 2.);
    let leg = |ends: &[[f64; 2]]| {
        let ([x, y], [dx, dy]) = (ends[0], [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]]);
        let scale = (left + 7.3) / dx.hypot(dy);
        [0.34, 0.5, 0.66].map(|part| [x + dx * part - dy * scale, y + dy * part + dx * scale])
    };
    wall.path.windows(2).flat_map(leg).collect()
}

fn config() -> Config {
    Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::with_cases(48) }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn walls_are_solid_and_share_no_volume(
        all in prop::collection::vec(drawn(), 1..5),
        degrees in prop_oneof![Just(0.), 0.0..360.0],
        offsets in prop::collection::vec((-150.0..150.0, -150.0..150.0), 4),
    ) {
        let built = sound(json!({"walls": walls(&all, degrees)}));
        for point in all.iter().flat_map(spine) {
            let [x, y] = turned(point, degrees);
            prop_assert_eq!(built.walls_at([x, y, 500.]), 1, "at {:?}", point);
        }
        for (corner, (dx, dy)) in all.iter().flat_map(|it| &it.path).zip(offsets.iter().cycle()) {
            let [x, y] = turned([corner[0] + dx, corner[1] + dy], degrees);
            prop_assert!(built.walls_at([x, y, 500.]) <= 1);
        }
    }

    #[test]
    fn any_openings_leave_solids(
        all in prop::collection::vec(drawn(), 1..3),
        degrees in prop_oneof![Just(0.), 0.0..360.0],
        holes in prop::collection::vec((0..12, 1..5, 0..3, 1..3, 0..3_usize), 1..6),
    ) {
        let hole = |(at, &(offset, width, sill, height, kind)): (usize, &(i32, i32, i32, i32, usize))| {
            let [along, up] = [[offset, width], [sill, height]].map(|pair| pair.map(|it| f64::from(it) * 500.));
            (format!("o{at}"), opening(["door", "window", "opening"][kind], "w0", along, up))
        };
        let openings: Map<_, _> = holes.iter().enumerate().map(hole).collect();
        let built = build(json!({"walls": walls(&all, degrees), "openings": openings}));
        prop_assert_eq!(built.found(Code::NotSolid), []);
    }

    /// Rooms on a grid, of any sizes: wherever a room ends, exactly one wall stands.
    #[test]
    fn generated_walls_enclose_every_room(
        sizes in prop::collection::vec(prop::option::weighted(0.8, (2..=4, 2..=4)), 9),
        degrees in prop_oneof![Just(0.), 0.0..360.0],
    ) {
        let rooms: Vec<[[f64; 2]; 4]> = (0..9).zip(sizes).filter_map(|(at, size)| {
            let (x, y) = (f64::from(at % 3) * 4000., f64::from(at / 3) * 4000.);
            let (east, north) = (x + f64::from(size?.0) * 1000., y + f64::from(size?.1) * 1000.);
            Some([[x, y], [east, y], [east, north], [x, north]])
        }).collect();
        let space = |(at, corners): (usize, &[[f64; 2]; 4])| {
            let footprint = corners.map(|it| turned(it, degrees)).map(|[x, y]| [x, y, 0.]);
            (format!("r{at}"), with(room("other", [0., 0.], [1., 1.]), json!({"footprint": footprint})))
        };
        let built = sound(json!({"spaces": rooms.iter().enumerate().map(space).collect::<Map<_, _>>()}));
        for &[[west, south], _, [east, north], _] in &rooms {
            let [west, south, east, north] = [west - 21., south - 22., east + 23., north + 24.];
            for x in [west, west + 100., east - 100., east] {
                for y in [south, south + 100., north - 100., north] {
                    let on_the_rim = (x == west || x == east) != (y == south || y == north);
                    let [x, y] = turned([x, y], degrees);
                    let count = built.walls_at([x, y, 500.]);
                    prop_assert!(count == 1 || (count == 0 && !on_the_rim), "{count} at {x}, {y}");
                }
            }
        }
    }
}
