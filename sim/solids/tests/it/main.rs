mod cases;
mod properties;
mod small_bodies;

use sketchrig_geometry::cuboid;
use sketchrig_types::{Bounds, Mesh, Point};

fn block(min: Point, max: Point) -> Mesh {
    cuboid(Bounds { min, max })
}
