//! From the scene's objects to triangles and strokes on the picture.

use nalgebra::Matrix3;
use sketchrig_geometry::{Vector, loop_edges};
use sketchrig_types::{Bounds, Point, ViewStyle};

use super::ink::{Stroke, Weight};
use super::lens::Lens;
use super::raster::{Flat, Ramp};
use super::{Triple, add_scaled, dot, narrow};
use crate::scene::{Edge, Object, Scene, Triangle, UNPAINTED};

/// SketchUp shows unpainted backs in blue-grey, which is how a reversed face gives itself away.
const UNPAINTED_BACK: [u8; 4] = [164, 178, 187, 255];

pub(super) struct Projected {
    pub facets: Vec<Facet>,
    pub strokes: Vec<Stroke>,
}

/// A triangle on the picture.
pub(super) struct Facet {
    pub points: [Flat; 3],
    pub nearness: Ramp,
    pub rgba: [u8; 4],
    /// In view space, on the side that is seen: at the first point, then per step in x and in y.
    normal: [Triple; 3],
}

impl Facet {
    pub fn is_opaque(&self) -> bool {
        self.rgba[3] == u8::MAX
    }

    #[inline]
    pub fn normal_at(&self, [x, y]: Flat) -> Triple {
        let [start, per_x, per_y] = self.normal;
        let along = add_scaled(start, per_x, (x - self.points[0][0]) as f32);
        let normal = add_scaled(along, per_y, (y - self.points[0][1]) as f32);
        add_scaled([0.0; 3], normal, dot(normal, normal).sqrt().max(f32::MIN_POSITIVE).recip())
    }
}

pub(super) fn scene(scene: &Scene, lens: &Lens, style: ViewStyle) -> Projected {
    // About half of a solid's triangles face the camera.
    let expected = scene.triangle_count() * 5 / 8;
    let mut projector = Projector {
        scene,
        lens,
        style,
        seen: Vec::new(),
        projected: Vec::new(),
        shows_front: Vec::new(),
        out: Projected {
            facets: Vec::with_capacity(expected),
            strokes: Vec::with_capacity(expected),
        },
    };
    scene.objects.iter().for_each(|object| projector.add_object(object));
    projector.out
}

struct Projector<'a> {
    scene: &'a Scene,
    lens: &'a Lens,
    style: ViewStyle,
    /// The current object's positions in view space, then on the picture, and which way its faces turn.
    seen: Vec<Point>,
    projected: Vec<Point>,
    shows_front: Vec<bool>,
    out: Projected,
}

/// A triangle's corner on the picture, with its normal.
type Vertex = (Point, Vector);

impl Projector<'_> {
    fn add_object(&mut self, object: &Object) {
        let (shape, viewport) = (&*object.shape, &self.lens.viewport);
        let Some(normals) = self.place(object) else { return };
        let Some(extent) = Bounds::around(self.seen.iter().copied()) else { return };
        let is_entered =
            viewport.perspective && extent.meets(&Bounds { min: [0.0; 3], max: [0.0; 3] });
        let clear_faces = shape
            .faces
            .iter()
            .filter(|face| self.color(object, face.front, UNPAINTED)[3] < u8::MAX)
            .count();
        // All of glass, a solid tints what is behind it once, by the opacity that its material states.
        let skips_backs =
            shape.hides_backs && !is_entered && [0, shape.faces.len()].contains(&clear_faces);
        if self.style != ViewStyle::Wireframe {
            for triangle in &shape.triangles {
                if !skips_backs || self.shows_front[triangle.face as usize] {
                    self.add_triangle(object, triangle, &normals);
                }
            }
        }
        let hides_far_edges = skips_backs && clear_faces == 0 && self.style != ViewStyle::Wireframe;
        let span =
            extent.diagonal() / f64::from(self.lens.sample_size(extent.center()[2].abs() as f32));
        let spacing = (span / (shape.edges.len() as f64).sqrt()) as f32;
        shape.edges.iter().for_each(|edge| self.add_edge(object, edge, hides_far_edges, spacing));
    }

    /// Works out where the object's positions fall and which way its faces turn. Returns the matrix
    /// that takes its normals to view space.
    fn place(&mut self, object: &Object) -> Option<Matrix3<f64>> {
        let (shape, viewport) = (&*object.shape, &self.lens.viewport);
        let (to_view, shift) = (viewport.axes * object.linear(), viewport.seen(object.shift()));
        let from_view = to_view.try_inverse()?;
        self.seen.clear();
        self.seen.extend(
            shape.positions.iter().map(|&at| Point::from(to_view * Vector::from(at) + shift)),
        );
        self.projected.clear();
        self.projected.extend(self.seen.iter().map(|&seen| self.lens.project(seen)));

        // A parallel camera's eye is infinitely far back, so only its direction counts.
        let (eye, reach) = if viewport.perspective { (-shift, 1.0) } else { (-Vector::z(), 0.0) };
        let eye = from_view * eye;
        let edge_on = 1e-9 * eye.norm();
        self.shows_front.clear();
        self.shows_front.extend(
            shape.faces.iter().map(|face| face.normal.dot(&eye) - face.offset * reach > edge_on),
        );
        Some(from_view.transpose())
    }

    fn color(&self, object: &Object, own: Option<u32>, unpainted: [u8; 4]) -> [u8; 4] {
        match self.style {
            ViewStyle::HiddenLine => [u8::MAX; 4],
            _ => self.scene.rgba(own.or(object.paint)).unwrap_or(unpainted),
        }
    }

    fn add_triangle(&mut self, object: &Object, triangle: &Triangle, normals: &Matrix3<f64>) {
        let face = &object.shape.faces[triangle.face as usize];
        let front = self.color(object, face.front, UNPAINTED);
        let (rgba, sign) = match self.shows_front[triangle.face as usize] {
            true => (front, 1.0),
            // As in SketchUp, glass painted on one side is glass from both.
            false if face.back.is_none() && front[3] < u8::MAX => (front, -1.0),
            false => (self.color(object, face.back, UNPAINTED_BACK), -1.0),
        };
        let corners = triangle.corners.map(|corner| {
            let corner = object.shape.corners[corner as usize];
            (corner.position as usize, normals * Vector::from(corner.normal.map(f64::from)) * sign)
        });
        if corners.iter().all(|&(position, _)| self.is_ahead(position)) {
            return self.add_facet(
                corners.map(|(position, normal)| (self.projected[position], normal)),
                rgba,
            );
        }
        let mut ahead = Vec::with_capacity(4);
        for [(from, from_normal), (to, to_normal)] in loop_edges(&corners) {
            if self.is_ahead(from) {
                ahead.push((self.projected[from], from_normal));
            }
            if self.is_ahead(from) != self.is_ahead(to) {
                let (point, along) = self.at_near_plane(from, to);
                ahead.push((point, from_normal.lerp(&to_normal, along)));
            }
        }
        (2..ahead.len())
            .for_each(|last| self.add_facet([ahead[0], ahead[last - 1], ahead[last]], rgba));
    }

    fn add_facet(&mut self, vertices: [Vertex; 3], rgba: [u8; 4]) {
        let corners = vertices.map(|(point, _)| point);
        let Some(nearness) = Ramp::through(corners).filter(|_| self.may_show(&corners, 0.0)) else {
            return;
        };
        let mut normal = [narrow(vertices[0].1.normalize()), [0.0; 3], [0.0; 3]];
        if vertices[1..].iter().any(|(_, normal)| *normal != vertices[0].1) {
            // Weighted by nearness, a normal varies linearly over the picture.
            let weight = |point: Point| {
                if self.lens.viewport.perspective { point[2] / corners[0][2] } else { 1.0 }
            };
            let weighted =
                vertices.map(|(point, normal)| (point, normal.normalize() * weight(point)));
            let ramps = [0, 1, 2].map(|axis| {
                Ramp::through(weighted.map(|([x, y, _], normal)| [x, y, normal[axis]]))
            });
            normal[1] = ramps.map(|ramp| ramp.map_or(0.0, |ramp| ramp.per_x as f32));
            normal[2] = ramps.map(|ramp| ramp.map_or(0.0, |ramp| ramp.per_y as f32));
        }
        self.out.facets.push(Facet {
            points: corners.map(|[x, y, _]| [x, y]),
            nearness,
            rgba,
            normal,
        });
    }

    fn add_edge(&mut self, object: &Object, edge: &Edge, hides_far_edges: bool, spacing: f32) {
        let weight = match edge
            .faces
            .map(|faces| (faces, faces.map(|face| self.shows_front[face as usize])))
        {
            None => Weight::Profile,
            Some((_, [one, other])) if one != other => Weight::Profile,
            Some((_, [shows_front, _])) if edge.is_soft || hides_far_edges && !shows_front => {
                return;
            }
            Some((faces, _)) => {
                let [one, other] = faces.map(|face| object.shape.faces[face as usize].normal);
                if one.dot(&other) > 0.9 { Weight::Seam } else { Weight::Crease }
            }
        };
        let [from, to] = edge.ends.map(|end| end as usize);
        let ends = match (self.is_ahead(from), self.is_ahead(to)) {
            (true, true) => [self.projected[from], self.projected[to]],
            (true, false) => [self.projected[from], self.at_near_plane(from, to).0],
            (false, true) => [self.at_near_plane(from, to).0, self.projected[to]],
            (false, false) => return,
        };
        let stroke = Stroke::new(ends, weight, spacing, self.lens);
        if self.may_show(&ends, stroke.margin()) {
            self.out.strokes.push(stroke);
        }
    }

    fn is_ahead(&self, position: usize) -> bool {
        self.seen[position][2] >= self.lens.near
    }

    /// Where the line between two positions is cut, on the picture, and how far along it that is.
    fn at_near_plane(&self, from: usize, to: usize) -> (Point, f64) {
        let [from, to] = [from, to].map(|position| Vector::from(self.seen[position]));
        let along = (self.lens.near - from.z) / (to.z - from.z);
        let cut = from.lerp(&to, along);
        (self.lens.project([cut.x, cut.y, self.lens.near]), along)
    }

    fn may_show(&self, points: &[Point], margin: f64) -> bool {
        self.lens.viewport.size.iter().enumerate().all(|(axis, &side)| {
            points.iter().any(|point| point[axis] > -margin)
                && points.iter().any(|point| point[axis] < side as f64 + margin)
        })
    }
}
