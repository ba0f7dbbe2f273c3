//! What tells one object from another, however its faces are cut into triangles.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sketchrig_apply::sameness::{same_amount, same_bounds, same_length, same_point};
use sketchrig_apply::sameness::{stored, stored_bounds};
use sketchrig_geometry::Vector;
use sketchrig_protocol::{Bounds, Point};
use sketchrig_visible::{Object, VisibleModel};

const AREA_SLACK_MM2: f64 = 0.1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measures {
    pub bounds: Bounds,
    pub area_mm2: f64,
    /// Of the surface.
    pub centroid: Point,
    /// The root mean square distance of the surface from its centroid.
    pub spread_mm: f64,
    pub colors: Vec<String>,
}

impl Measures {
    /// `None` if the parts have no surface.
    pub fn of(parts: &[&Object], scene: &VisibleModel) -> Option<Self> {
        let bounds = Bounds::around(parts.iter().flat_map(|part| part.world_positions()))?;
        // Sums about the origin would lose the spread of something small and far away.
        let middle = Vector::from(bounds.center());
        let (mut area, mut moment, mut squares) = (0.0, Vector::zeros(), 0.0);
        for part in parts {
            let points: Vec<_> =
                part.world_positions().map(|it| Vector::from(it) - middle).collect();
            for triangle in &part.shape.triangles {
                let [a, b, c] = part.shape.vertices(triangle).map(|index| points[index as usize]);
                let (own, sum) = ((b - a).cross(&(c - a)).norm() / 2.0, a + b + c);
                area += own;
                moment += sum * (own / 3.0);
                squares +=
                    [a, b, c, sum].iter().map(Vector::norm_squared).sum::<f64>() * own / 12.0;
            }
        }
        let offset = moment / area;
        (area > 0.0 && squares.is_finite()).then(|| Self {
            bounds: stored_bounds(bounds),
            area_mm2: stored(area),
            centroid: (middle + offset).map(stored).into(),
            spread_mm: stored((squares / area - offset.norm_squared()).max(0.0).sqrt()),
            colors: colors(parts, scene),
        })
    }

    /// Whether one could be the other, moved or turned.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        same_amount(self.area_mm2, other.area_mm2, AREA_SLACK_MM2)
            && same_length(self.spread_mm, other.spread_mm)
    }

    pub fn has_bounds_of(&self, other: &Self) -> bool {
        same_bounds(self.bounds, other.bounds)
    }

    pub fn has_place_of(&self, other: &Self) -> bool {
        self.has_bounds_of(other) && same_point(self.centroid, other.centroid)
    }

    /// How far the middle of its box is from that of `earlier`.
    pub fn shift_from(&self, earlier: &Self) -> Point {
        let (now, then) = (self.bounds.center(), earlier.bounds.center());
        std::array::from_fn(|axis| stored(now[axis] - then[axis]))
    }
}

fn colors(parts: &[&Object], scene: &VisibleModel) -> Vec<String> {
    let paints =
        parts.iter().flat_map(|it| it.shape.faces.iter().map(|face| face.front.or(it.paint)));
    let distinct: BTreeSet<[u8; 4]> = paints.filter_map(|paint| scene.rgba(paint)).collect();
    distinct.into_iter().map(hex_color).collect()
}

pub(super) fn hex_color(rgba: [u8; 4]) -> String {
    format!("#{}", hex::encode(if rgba[3] == u8::MAX { &rgba[..3] } else { &rgba }))
}
