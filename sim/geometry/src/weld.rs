use rustc_hash::FxHashMap;
use sketchrig_types::{Mesh, Point, TOLERANCE_MM};

use crate::Vector;
use crate::edit::renumbered;

/// Merges vertices that are closer than the tolerance, as SketchUp would. Edges, holes and faces
/// that this collapses are dropped, and so are vertices that no face uses.
pub fn weld(mesh: &Mesh) -> Mesh {
    let mut welder = Welder::default();
    let merged: Vec<u32> = mesh.vertices.iter().map(|&point| welder.insert(point)).collect();
    let merge = |face| {
        let mut face = renumbered(face, |index| merged[index as usize]);
        face.holes.retain_mut(survives_collapse);
        survives_collapse(&mut face.outer).then_some(face)
    };
    let faces = mesh.faces.iter().filter_map(merge).collect();
    without_unused_vertices(Mesh { vertices: welder.points, faces })
}

/// The vertices that are left are numbered in the order in which the faces reach them.
pub fn without_unused_vertices(Mesh { vertices, mut faces }: Mesh) -> Mesh {
    let (mut kept, mut numbers) = (Vec::with_capacity(vertices.len()), vec![None; vertices.len()]);
    for face in &mut faces {
        for index in face.outer.iter_mut().chain(face.holes.iter_mut().flatten()) {
            *index = *numbers[*index as usize].get_or_insert_with(|| {
                kept.push(vertices[*index as usize]);
                kept.len() as u32 - 1
            });
        }
    }
    Mesh { vertices: kept, faces }
}

fn survives_collapse(indices: &mut Vec<u32>) -> bool {
    indices.dedup();
    if indices.first() == indices.last() {
        indices.pop();
    }
    indices.len() >= 3
}

/// Numbers points as they come, giving one number to points closer than the tolerance.
#[derive(Debug, Default)]
pub struct Welder {
    points: Vec<Point>,
    /// The latest point of each grid cell; `earlier_in_cell` chains to the others.
    latest_in_cell: FxHashMap<[i64; 3], u32>,
    earlier_in_cell: Vec<Option<u32>>,
}

impl Welder {
    /// Up to this many points, comparing them all is faster than hashing.
    const SCAN_MAX: usize = 24;
    /// Cells ten tolerances wide: most points are then clear of the neighbouring cells.
    const CELLS_PER_MM: f64 = 4.0;

    /// The number of the first point near `point`, or else a new number.
    pub fn insert(&mut self, point: Point) -> u32 {
        self.find(point).unwrap_or_else(|| {
            self.points.push(point);
            if self.points.len() > Self::SCAN_MAX {
                self.file_new_points();
            }
            self.points.len() as u32 - 1
        })
    }

    /// The number of the first point near `point`.
    pub fn find(&self, point: Point) -> Option<u32> {
        let is_near = |&index: &u32| {
            let gap = Vector::from(self.points[index as usize]) - Vector::from(point);
            gap.norm_squared() < TOLERANCE_MM * TOLERANCE_MM
        };
        if self.points.len() <= Self::SCAN_MAX {
            return (0..self.points.len() as u32).find(is_near);
        }
        let [low, high] =
            [-TOLERANCE_MM, TOLERANCE_MM].map(|step| point.map(|at| Self::cell(at + step)));
        let first_in = |cell: [i64; 3]| {
            let latest = self.latest_in_cell.get(&cell).copied();
            let chain =
                std::iter::successors(latest, |&index| self.earlier_in_cell[index as usize]);
            chain.filter(is_near).last()
        };
        // A cell is wider than the search, so each axis has one cell or two.
        let split_axes =
            (0..3).fold(0, |bits, axis| bits | usize::from(low[axis] != high[axis]) << axis);
        let corners = (0..=split_axes).filter(|corner| corner & !split_axes == 0);
        let cells =
            corners.map(|corner| std::array::from_fn(|axis| [low, high][corner >> axis & 1][axis]));
        cells.filter_map(first_in).min()
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn into_points(self) -> Vec<Point> {
        self.points
    }

    fn file_new_points(&mut self) {
        for index in self.earlier_in_cell.len()..self.points.len() {
            let cell = self.points[index].map(Self::cell);
            self.earlier_in_cell.push(self.latest_in_cell.insert(cell, index as u32));
        }
    }

    /// Round coordinates, which are the common ones, fall in the middle of a cell.
    fn cell(coordinate: f64) -> i64 {
        (coordinate * Self::CELLS_PER_MM).round() as i64
    }
}
