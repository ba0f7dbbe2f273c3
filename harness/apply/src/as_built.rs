//! What an object measured and held when it was built. It travels in the object's own mark, so a hand edit
//! shows whichever file, version or machine the scene has been through.

use serde::{Deserialize, Serialize};
use sketchrig_compiler::Object;
use sketchrig_protocol::{Bounds, Contents, EntityRow, Measures, SpatialDelta};

use crate::sameness::{same_amount, same_bounds, same_point, stored, stored_bounds};

/// The key of an ownership mark that holds this, as JSON.
pub(crate) const MARK_AS_BUILT: &str = "built";
pub(crate) const RESHAPED: &str = "reshaped";
pub(crate) const MOVED: &str = "moved or turned";

const FORMAT: u32 = 1;
/// An asset is scaled by its definition's box, which SketchUp draws a little loosely.
const ASSET_SLACK_MM: f64 = 1.0;
/// In square or cubic millimetres.
const AMOUNT_SLACK: f64 = 0.01;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct AsBuilt {
    v: u32,
    name: String,
    layer: String,
    bounds: Bounds,
    /// Of the rehearsal, in which a simple shape stands for an asset.
    #[serde(flatten)]
    measures: Measures,
    /// The bridge was asked to load an asset, of which only the box is known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    asset: bool,
    /// Of the rehearsal too. Marks from release 0.1.0 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    contents: Option<Contents>,
}

impl AsBuilt {
    pub fn new(object: &Object, rehearsed: EntityRow) -> Self {
        let asset = object.definition().is_some_and(|definition| definition.asset.is_some());
        let bounds = rehearsed.bounding_box.filter(|_| !asset).unwrap_or_else(|| object.bounds());
        let measures = rehearsed.measures.unwrap_or_default();
        let measures = Measures {
            volume_mm3: stored(measures.volume_mm3),
            area_mm2: stored(measures.area_mm2),
            centroid: measures.centroid.map(|point| point.map(stored)),
            ..measures
        };
        let bounds = stored_bounds(bounds);
        let EntityRow { name, layer, inventory, .. } = rehearsed;
        let contents = inventory.map(|inventory| inventory.contents);
        Self { v: FORMAT, name, layer, bounds, measures, asset, contents }
    }

    /// `None` for a record that is damaged or of a later format.
    pub fn read(text: &str) -> Option<Self> {
        serde_json::from_str::<Self>(text).ok().filter(|built| built.v == FORMAT)
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("it has only string keys")
    }

    pub fn delta(&self) -> SpatialDelta {
        SpatialDelta { bounding_box: Some(self.bounds), volume_mm3: self.measures.volume_mm3 }
    }

    pub fn contents(&self) -> Option<&Contents> {
        self.contents.as_ref()
    }

    /// The first difference that the measures of `row` show.
    pub fn measured_change(&self, row: &EntityRow) -> Option<&'static str> {
        let (built, now) = (&self.measures, row.measures.as_ref()?);
        let known = !self.holds_asset(row);
        let same_place = built.centroid.zip(now.centroid).is_some_and(|(a, b)| same_point(a, b));
        let changes = [
            (known && !self.has_shape(now), RESHAPED),
            (!self.has_bounds(row) || (known && !same_place), MOVED),
            (known && built.materials != now.materials, "painted"),
            (self.layer != row.layer, "put on another tag"),
            (self.name != row.name, "renamed"),
        ];
        changes.into_iter().find_map(|(found, how)| found.then_some(how))
    }

    /// Whether the bridge's bounds and volume are those of the rehearsal.
    pub fn agrees_with(&self, row: &EntityRow) -> bool {
        let same_volume =
            |now: &Measures| same_amount(self.measures.volume_mm3, now.volume_mm3, AMOUNT_SLACK);
        self.has_bounds(row) && (self.asset || row.measures.as_ref().is_some_and(same_volume))
    }

    /// A bridge that was sent an asset may still have fallen back on the simple shape.
    pub fn holds_asset(&self, row: &EntityRow) -> bool {
        self.asset && !row.measures.as_ref().is_some_and(|now| self.has_shape(now))
    }

    fn has_shape(&self, now: &Measures) -> bool {
        let built = &self.measures;
        (built.face_count, built.edge_count) == (now.face_count, now.edge_count)
            && same_amount(built.volume_mm3, now.volume_mm3, AMOUNT_SLACK)
            && same_amount(built.area_mm2, now.area_mm2, AMOUNT_SLACK)
    }

    /// A turned asset need not reach the corners of its box, so it only has to stay inside.
    fn has_bounds(&self, row: &EntityRow) -> bool {
        let (Some(now), built) = (row.bounding_box, self.bounds) else { return false };
        if !self.asset {
            return same_bounds(built, now);
        }
        let inside = |axis: usize| {
            now.min[axis] >= built.min[axis] - ASSET_SLACK_MM
                && now.max[axis] <= built.max[axis] + ASSET_SLACK_MM
        };
        (0..3).all(inside) && (built.size()[2] - now.size()[2]).abs() <= ASSET_SLACK_MM
    }
}
