mod faces;
mod shapes;
mod solids;

use sketchrig_types::{Bounds, Mesh, Point};

fn cube(low: f64, high: f64) -> Mesh {
    sketchrig_geometry::cuboid(Bounds { min: [low; 3], max: [high; 3] })
}

fn flat(points: &[[f64; 2]]) -> Vec<Point> {
    points.iter().map(|&[x, y]| [x, y, 0.0]).collect()
}

fn square(x: f64, y: f64, side: f64) -> Vec<Point> {
    flat(&[[x, y], [x + side, y], [x + side, y + side], [x, y + side]])
}
