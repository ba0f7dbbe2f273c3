//! From objects to triangles and strokes on the picture.

use nalgebra::Matrix3;
use sketchrig_geometry::{Vector, loop_edges};
use sketchrig_model::Side;
use sketchrig_types::{Bounds, Point, ViewStyle};
use sketchrig_visible::{Edge, Object, Paint, Triangle, VisibleModel};

use super::facet::Facet;
use super::projection::Projection;
use super::raster::Gradient;
use super::stroke::{Stroke, Weight};
use super::texture::{Mapping, Sampler};
use super::triple::narrow;
use crate::settings::{Look, Settings};

/// In samples, more than any stroke reaches beyond its edge.
const STROKE_MARGIN_MAX: f64 = 64.0;

pub(super) struct Flattened<'a> {
    pub facets: Vec<Facet<'a>>,
    pub strokes: Vec<Stroke>,
}

pub(super) fn objects<'a>(
    visible: &'a VisibleModel,
    samplers: &'a [Option<Sampler<'a>>],
    projection: &'a Projection,
    settings: &Settings,
) -> Flattened<'a> {
    // About half of a solid's triangles face the camera.
    let expected = visible.triangle_count() * 5 / 8;
    let is_shaded = matches!(settings.style, ViewStyle::Default | ViewStyle::Shaded);
    let mut flattener = Flattener {
        visible,
        samplers,
        projection,
        style: settings.style,
        look: Look { shows_materials: settings.look.shows_materials && is_shaded, ..settings.look },
        seen: Vec::new(),
        projected: Vec::new(),
        shows_front: Vec::new(),
        out: Flattened {
            facets: Vec::with_capacity(expected),
            strokes: Vec::with_capacity(expected),
        },
    };
    visible.objects.iter().for_each(|object| flattener.add_object(object));
    flattener.out
}

struct Flattener<'a> {
    samplers: &'a [Option<Sampler<'a>>],
    look: Look,
    visible: &'a VisibleModel,
    projection: &'a Projection,
    style: ViewStyle,
    /// The current object's positions in view space, then on the picture, and which way its faces turn.
    seen: Vec<Point>,
    projected: Vec<Point>,
    shows_front: Vec<bool>,
    out: Flattened<'a>,
}

/// A triangle's corner on the picture, with its normal.
type Vertex = (Point, Vector);

/// What covers the side of a face that is seen.
#[derive(Clone, Copy)]
struct Covering<'a> {
    rgba: [u8; 4],
    sampler: Option<&'a Sampler<'a>>,
}

impl Covering<'_> {
    fn is_cut_out(&self) -> bool {
        self.sampler.is_some_and(|sampler| sampler.texture.has_alpha())
    }
}

impl<'a> Flattener<'a> {
    fn add_object(&mut self, object: &Object) {
        let (shape, viewport) = (&*object.shape, &self.projection.viewport);
        let Some(normals) = self.place(object) else { return };
        let Some(extent) = Bounds::around(self.seen.iter().copied()) else { return };
        let is_whole = extent.min[2] >= self.projection.near;
        let is_aside = is_whole && !self.may_show(&self.projected, STROKE_MARGIN_MAX);
        if is_aside || extent.max[2] < self.projection.near {
            return;
        }
        let is_entered =
            viewport.perspective && extent.meets(&Bounds { min: [0.0; 3], max: [0.0; 3] });
        let (mut clear_faces, mut has_cut_outs) = (0, false);
        for face in &shape.faces {
            let front = self.covering(face.front.or(object.paint), self.look.front);
            clear_faces += usize::from(front.rgba[3] < u8::MAX);
            has_cut_outs |= front.is_cut_out();
        }
        // All of glass, a solid tints what is behind it once, by the opacity that its material states.
        let skips_backs = shape.hides_backs
            && !is_entered
            && !has_cut_outs
            && [0, shape.faces.len()].contains(&clear_faces);
        if self.style != ViewStyle::Wireframe {
            for triangle in &shape.triangles {
                if !skips_backs || self.shows_front[triangle.face as usize] {
                    self.add_triangle(object, triangle, &normals);
                }
            }
        }
        let hides_far_edges = skips_backs && clear_faces == 0 && self.style != ViewStyle::Wireframe;
        let span = extent.diagonal()
            / f64::from(self.projection.sample_size(extent.center()[2].abs() as f32));
        let spacing = (span / (shape.edges.len() as f64).sqrt()) as f32;
        shape.edges.iter().for_each(|edge| self.add_edge(object, edge, hides_far_edges, spacing));
    }

    /// Works out where the object's positions fall and which way its faces turn. Returns the matrix
    /// that takes its normals to view space.
    fn place(&mut self, object: &Object) -> Option<Matrix3<f64>> {
        let (shape, viewport) = (&*object.shape, &self.projection.viewport);
        let (to_view, shift) = (viewport.axes * object.linear(), viewport.seen(object.shift()));
        let from_view = to_view.try_inverse()?;
        self.seen.clear();
        self.seen.extend(
            shape.positions.iter().map(|&at| Point::from(to_view * Vector::from(at) + shift)),
        );
        self.projected.clear();
        self.projected.extend(self.seen.iter().map(|&seen| self.projection.project(seen)));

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

    #[inline]
    fn covering(&self, paint: Paint, [red, green, blue]: [u8; 3]) -> Covering<'a> {
        match paint.filter(|_| self.look.shows_materials).map(|index| index as usize) {
            Some(index) => Covering {
                rgba: self.visible.materials[index].rgba,
                sampler: self.samplers[index].as_ref(),
            },
            None => Covering { rgba: [red, green, blue, u8::MAX], sampler: None },
        }
    }

    fn add_triangle(&mut self, object: &Object, triangle: &Triangle, normals: &Matrix3<f64>) {
        let face = &object.shape.faces[triangle.face as usize];
        let front = self.covering(face.front.or(object.paint), self.look.front);
        let (covering, side, sign) = match self.shows_front[triangle.face as usize] {
            true => (front, Side::Front, 1.0),
            // As in SketchUp, what is clear and painted on one side shows from both.
            false if face.back.is_none() && (front.rgba[3] < u8::MAX || front.is_cut_out()) => {
                (front, Side::Front, -1.0)
            }
            false => (self.covering(face.back.or(object.paint), self.look.back), Side::Back, -1.0),
        };
        let receives_shadows = face.shadows.within(object.shadows).receives;
        let uvqs = covering
            .sampler
            .map_or([[0.0; 3]; 3], |sampler| object.shape.uvqs(triangle, side, sampler.texture));
        let corners = triangle.corners.map(|corner| {
            let corner = object.shape.corners[corner as usize];
            (corner.position as usize, normals * Vector::from(corner.normal.map(f64::from)) * sign)
        });
        if corners.iter().all(|&(position, _)| self.is_ahead(position)) {
            let vertices = corners.map(|(position, normal)| (self.projected[position], normal));
            return self.add_facet(vertices, uvqs, covering, receives_shadows);
        }
        let mut ahead = Vec::with_capacity(4);
        for [start, end] in loop_edges(&[0, 1, 2]) {
            let [(from, from_normal), (to, to_normal)] = [corners[start], corners[end]];
            if self.is_ahead(from) {
                ahead.push(((self.projected[from], from_normal), uvqs[start]));
            }
            if self.is_ahead(from) != self.is_ahead(to) {
                let (point, along) = self.at_near_plane(from, to);
                let uvq = Vector::from(uvqs[start]).lerp(&uvqs[end].into(), along);
                ahead.push(((point, from_normal.lerp(&to_normal, along)), uvq.into()));
            }
        }
        for last in 2..ahead.len() {
            let fan = [ahead[0], ahead[last - 1], ahead[last]];
            self.add_facet(fan.map(|it| it.0), fan.map(|it| it.1), covering, receives_shadows);
        }
    }

    #[inline]
    fn add_facet(
        &mut self,
        vertices: [Vertex; 3],
        uvqs: [Point; 3],
        covering: Covering<'a>,
        receives_shadows: bool,
    ) {
        let corners = vertices.map(|(point, _)| point);
        let Some(nearness) = Gradient::through(corners).filter(|_| self.may_show(&corners, 0.0))
        else {
            return;
        };
        // Weighted by nearness, a normal or a place on a texture varies linearly over the picture.
        let weight = |point: Point| {
            if self.projection.viewport.perspective { point[2] / corners[0][2] } else { 1.0 }
        };
        let mut normal = [narrow(vertices[0].1.normalize()), [0.0; 3], [0.0; 3]];
        if vertices[1..].iter().any(|(_, normal)| *normal != vertices[0].1) {
            let weighted =
                vertices.map(|(point, normal)| (point, normal.normalize() * weight(point)));
            let gradients = [0, 1, 2].map(|axis| {
                Gradient::through(weighted.map(|([x, y, _], normal)| [x, y, normal[axis]]))
            });
            normal[1] =
                gradients.map(|gradient| gradient.map_or(0.0, |gradient| gradient.per_x as f32));
            normal[2] =
                gradients.map(|gradient| gradient.map_or(0.0, |gradient| gradient.per_y as f32));
        }
        let texture = covering.sampler.and_then(|sampler| {
            let weighted = |index: usize| {
                let point @ [x, y, _] = corners[index];
                ([x, y], uvqs[index].map(|part| part * weight(point)))
            };
            Mapping::new(sampler, [0, 1, 2].map(weighted)).map(Box::new)
        });
        self.out.facets.push(Facet {
            points: corners.map(|[x, y, _]| [x, y]),
            nearness,
            rgba: covering.rgba,
            normal,
            is_cut_out: texture.is_some() && covering.is_cut_out(),
            texture,
            receives_shadows,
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
        let stroke = Stroke::new(ends, weight, spacing, self.projection);
        if self.may_show(&ends, stroke.margin()) {
            self.out.strokes.push(stroke);
        }
    }

    fn is_ahead(&self, position: usize) -> bool {
        self.seen[position][2] >= self.projection.near
    }

    /// Where the line between two positions is cut, on the picture, and how far along it that is.
    fn at_near_plane(&self, from: usize, to: usize) -> (Point, f64) {
        let [from, to] = [from, to].map(|position| Vector::from(self.seen[position]));
        let along = (self.projection.near - from.z) / (to.z - from.z);
        let cut = from.lerp(&to, along);
        (self.projection.project([cut.x, cut.y, self.projection.near]), along)
    }

    fn may_show(&self, points: &[Point], margin: f64) -> bool {
        self.projection.viewport.size.iter().enumerate().all(|(axis, &side)| {
            points.iter().any(|point| point[axis] > -margin)
                && points.iter().any(|point| point[axis] < side as f64 + margin)
        })
    }
}
