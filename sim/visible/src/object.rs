use std::sync::Arc;

use nalgebra::{Matrix3, Matrix4};
use sketchrig_geometry::Vector;
use sketchrig_types::Point;

use crate::material::Paint;
use crate::shape::{ShadowFlags, Shape};

/// One placement of a shape.
#[derive(Debug, Clone)]
pub struct Object {
    pub name: String,
    pub shape: Arc<Shape>,
    pub to_world: Matrix4<f64>,
    /// What the shape's unpainted faces show.
    pub paint: Paint,
    pub shadows: ShadowFlags,
}

impl Object {
    pub fn world_positions(&self) -> impl Iterator<Item = Point> {
        let (linear, shift) = (self.linear(), self.shift());
        self.shape.positions.iter().map(move |&point| (linear * Vector::from(point) + shift).into())
    }

    /// Whether `to_world` turns the shape's triangles the other way round.
    pub fn is_mirrored(&self) -> bool {
        self.linear().determinant() < 0.0
    }

    /// Takes the shape's normals to the world's, though not to unit length.
    pub fn normal_matrix(&self) -> Matrix3<f64> {
        self.linear().try_inverse().unwrap_or_default().transpose()
    }

    pub fn linear(&self) -> Matrix3<f64> {
        self.to_world.fixed_view::<3, 3>(0, 0).into()
    }

    pub fn shift(&self) -> Vector {
        self.to_world.fixed_view::<3, 1>(0, 3).into()
    }
}
