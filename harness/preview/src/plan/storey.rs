use sketchrig_compiler::ObjectKind;
use sketchrig_project::Project;
use sketchrig_protocol::Bounds;
use sketchrig_protocol::limits::COORDINATE_MM_MAX;

use crate::wording::counted;
use crate::{PreviewError, Result};

/// Through doors and most windows, as plans are drawn.
const CUT_ABOVE_FLOOR_MM: f64 = 1200.0;
/// Floors that differ by no more than this, such as a sunken room's, are one storey.
const STEP_MM: f64 = 900.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Storey {
    /// From 1, the lowest.
    pub number: usize,
    floor: f64,
    /// The heights that belong to it.
    from: f64,
    until: f64,
}

impl Storey {
    /// At least one: by the design's rooms, else by its walls, else on the `ground`.
    pub fn all(project: Option<&Project>, ground: f64) -> Vec<Self> {
        let models = project.iter().map(|project| &project.model);
        let spaces = models.clone().flat_map(|model| model.spaces.values());
        let mut floors: Vec<f64> = spaces.map(|space| space.bounds.min[2]).collect();
        if floors.is_empty() {
            let walls = models.flat_map(|model| model.walls.values());
            floors.extend(walls.filter_map(|wall| Some(wall.path.first()?[2])));
        }
        floors.retain(|floor| floor.abs() < COORDINATE_MM_MAX - CUT_ABOVE_FLOOR_MM);
        floors.extend(floors.is_empty().then_some(ground));
        floors.sort_by(f64::total_cmp);
        floors.dedup_by(|higher, lower| *higher - *lower <= STEP_MM);
        let storey = |(index, &floor): (usize, &f64)| Self {
            number: index + 1,
            floor,
            from: if index == 0 { f64::NEG_INFINITY } else { floor - 1.0 },
            until: floors.get(index + 1).map_or(f64::INFINITY, |next| next - 1.0),
        };
        floors.iter().enumerate().map(storey).collect()
    }

    pub fn numbered(all: &[Self], number: usize) -> Result<Self> {
        all.iter().copied().find(|storey| storey.number == number).ok_or_else(|| {
            let storeys = counted(all.len(), "storey");
            PreviewError::invalid("storey", format!("the design has {storeys}, counted from 1"))
        })
    }

    pub fn cut(&self) -> f64 {
        self.floor + CUT_ABOVE_FLOOR_MM
    }

    pub fn holds(&self, height: f64) -> bool {
        (self.from..self.until).contains(&height)
    }

    /// A slab lies under its storey, and a tall wall is on each that it passes through.
    pub fn shows(&self, kind: ObjectKind, bounds: &Bounds) -> bool {
        let (base, top) = (bounds.min[2], bounds.max[2]);
        match kind {
            ObjectKind::Floor => self.holds(top),
            _ => self.holds(base) || (base..top).contains(&self.cut()),
        }
    }
}
