use nalgebra::Vector2;
use sketchrig_types::{MeshFace, Point};

use crate::{Vector, face_normal};

/// The points `p` for which `normal · p == offset`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plane {
    /// Of unit length.
    pub normal: Vector,
    pub offset: f64,
}

impl Plane {
    /// `None` if `normal` has no length.
    pub fn through(point: Point, normal: Point) -> Option<Self> {
        let normal = Vector::from(normal).try_normalize(0.0)?;
        Some(Self { normal, offset: normal.dot(&Vector::from(point)) })
    }

    /// The plane that `face` lies in, facing as it does. `None` if the face has no area.
    pub fn of_face(vertices: &[Point], face: &MeshFace) -> Option<Self> {
        Self::through(vertices[*face.outer.first()? as usize], face_normal(vertices, face))
    }

    /// Positive in front of the plane, negative behind it.
    #[inline]
    pub fn distance(&self, point: Point) -> f64 {
        self.normal.dot(&Vector::from(point)) - self.offset
    }

    /// The nearest point on the plane.
    pub fn project(&self, point: Point) -> Point {
        (Vector::from(point) - self.normal * self.distance(point)).into()
    }

    /// Two unit directions in the plane, anticlockwise seen from its front. A plane that is square
    /// to an axis gets the other two axes exactly.
    pub fn axes(&self) -> [Vector; 2] {
        let across = self.normal.cross(&Vector::ith(self.normal.iamin(), 1.0)).normalize();
        [across, self.normal.cross(&across)]
    }

    /// A function that gives a point's coordinates along [`Self::axes`].
    pub fn flattener(&self) -> impl Fn(Point) -> Vector2<f64> + use<> {
        let axes = self.axes();
        move |point| axes.map(|axis| axis.dot(&Vector::from(point))).into()
    }
}
