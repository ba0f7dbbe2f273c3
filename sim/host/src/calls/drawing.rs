//! Commands that draw.

use sketchrig_drawing::{
    Canvas, PolygonMesh, Refusal, Smoothing, are_coplanar, enclosed_openings, explode_curve,
    placed_faces, reverse_face,
};
use sketchrig_geometry::{loop_edges, triangles};
use sketchrig_model::{CircularArc, Curve, Entity, Id, MM_PER_INCH, Side, UvMap};
use sketchrig_types::Point;

use super::arguments::{Arguments, inches, tidy};
use super::{Answer, Call, Raise};
use crate::marshal::Value;

/// SketchUp's own tools stop at 999.
const ARC_SEGMENTS_MAX: u32 = 100_000;

impl From<Refusal> for Raise {
    fn from(refusal: Refusal) -> Self {
        Self::argument(refusal)
    }
}

impl Call<'_> {
    /// The commands of `EntitiesBuilder`, and others that create without Ruby waiting.
    pub(super) fn build(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "post_built_face" => self.posted(Self::built_face),
            "post_first_face" => self.posted(Self::first_face),
            "post_group" => self.posted(Self::empty_group),
            "restart_pending_ids" => {
                self.state.pending.clear();
                self.state.pending_told = 0;
                Ok(Value::Nil)
            }
            "build_face" => self.build_face(),
            "build_edges" => self.build_edges(),
            "vertex_at" => self.vertex_at(),
            _ => return None,
        })
    }

    /// The commands whose geometry sticks, and questions about faces.
    pub(super) fn change(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "add_face" => self.add_face(),
            "add_face_within" => self.add_face_within(),
            "add_edges" => self.add_edges(),
            "add_arc" => self.add_arc(),
            "add_mesh" => self.add_mesh(),
            "weld" => self.weld(),
            "intersect" => self.intersect(),
            "push_pull" => self.push_pull(),
            "follow_me" => self.follow_me(),
            "find_faces" => self.find_faces(),
            "split_edge" => self.split_edge(),
            "reverse" => {
                self.one(Entity::as_face).map(|id| reverse_face(self.model, id)).map(Value::from)
            }
            "face_mesh" => self.face_mesh(),
            "openings" => self.openings(),
            "coplanar" => self.coplanar(),
            "explode_curve" => self.one(Entity::as_edge).map(|id| {
                self.model.edge(id).curve.map(|curve| explode_curve(self.model, curve)).into()
            }),
            _ => return None,
        })
    }

    pub(super) fn canvas(&mut self, definition: Id) -> Canvas<'_> {
        Canvas::new(self.model, &mut self.state.index, definition).noting(&mut self.state.assumed)
    }

    fn draw<T>(
        &mut self,
        definition: Id,
        draw: impl FnOnce(&mut Canvas<'_>) -> T,
    ) -> Result<T, Raise> {
        self.creating(definition, |call| draw(&mut call.canvas(definition)))
    }

    fn handle_if_any(&self, id: Option<Id>) -> Answer {
        Ok(id.map(|id| self.handle(id)).into())
    }

    /// Ruby has not waited, so even a failure takes a place: that of an id which no entity has.
    fn posted(&mut self, create: fn(&mut Self) -> Result<Id, Raise>) -> Answer {
        let created = create(self);
        self.state.pending.extend(created.as_ref().ok().copied().or(Id::new(Id::MAX)));
        created.map(|_| Value::Nil)
    }

    fn built_face(&mut self) -> Result<Id, Raise> {
        let (definition, points) = (self.definition()?, self.arguments.points()?);
        self.state.seen_inside.get_mut().insert(definition);
        Ok(self.draw(definition, |canvas| canvas.build_face(&[points]))??)
    }

    fn first_face(&mut self) -> Result<Id, Raise> {
        let (group, points) = (self.one(Entity::as_instance)?, self.arguments.points()?);
        let definition = self.model.definition_of(group);
        self.state.seen_inside.get_mut().insert(definition);
        Ok(self.draw(definition, |canvas| canvas.add_face(&points))??.ok_or(Refusal::NotPlanar)?)
    }

    /// Ruby has read nothing of the groups posted before it, so only this one's records are sent.
    fn empty_group(&mut self) -> Result<Id, Raise> {
        let group = self.draw(Id::ROOT, |canvas| canvas.group(&[]))?;
        self.state.fresh.clear();
        self.state.fresh.extend([group, self.model.definition_of(group)]);
        Ok(group)
    }

    fn build_face(&mut self) -> Answer {
        let (definition, loops) = (self.definition()?, self.arguments.each(Arguments::points)?);
        let face = self.draw(definition, |canvas| canvas.build_face(&loops))??;
        Ok(self.handle(face))
    }

    fn build_edges(&mut self) -> Answer {
        let (definition, points) = (self.definition()?, self.arguments.points()?);
        let edges: Vec<Option<Id>> = self.draw(definition, |canvas| {
            points.windows(2).map(|pair| canvas.build_edge([pair[0], pair[1]])).collect()
        })?;
        Ok(Value::list(edges.into_iter().map(|edge| edge.map(|id| self.handle(id)))))
    }

    fn vertex_at(&mut self) -> Answer {
        let (definition, [point]) = (self.definition()?, self.arguments.exactly()?);
        let vertex = self.canvas(definition).vertex_at(point);
        self.handle_if_any(vertex)
    }

    fn add_face(&mut self) -> Answer {
        let (definition, points) = (self.definition()?, self.arguments.points()?);
        let face = self.draw(definition, |canvas| canvas.add_face(&points))??;
        self.handle_if_any(face)
    }

    fn add_face_within(&mut self) -> Answer {
        let (definition, edges) = (self.definition()?, self.many(Entity::as_edge)?);
        let face = self.draw(definition, |canvas| canvas.add_face_within(&edges))??;
        self.handle_if_any(face)
    }

    fn add_edges(&mut self) -> Answer {
        let (definition, points, is_curve) =
            (self.definition()?, self.arguments.points()?, self.arguments.flag());
        let edges = self.draw(definition, |canvas| {
            if is_curve {
                canvas.add_curve(&points, Curve::default())
            } else {
                canvas.add_polyline(&points)
            }
        })?;
        Ok(self.handles(edges))
    }

    fn add_arc(&mut self) -> Answer {
        let (definition, [center, x_axis, y_axis]) =
            (self.definition()?, self.arguments.exactly()?);
        let (start_angle, end_angle) = (self.arguments.number()?, self.arguments.number()?);
        let arc = CircularArc { center, x_axis, y_axis, start_angle, end_angle };
        let (segments, is_polygon) = (self.arguments.count()?, self.arguments.flag());
        if !(1..=ARC_SEGMENTS_MAX).contains(&segments) {
            return Err(Raise::argument(format_args!(
                "A curve has 1 to {ARC_SEGMENTS_MAX} segments"
            )));
        }
        if !((end_angle - start_angle) * f64::from(segments)).is_finite() {
            return Err(Raise::argument("The angles are out of range"));
        }
        let edges = self.draw(definition, |canvas| canvas.add_arc(arc, segments, is_polygon))?;
        Ok(self.handles(edges))
    }

    fn add_mesh(&mut self) -> Answer {
        let (definition, points) = (self.definition()?, self.arguments.points()?);
        let indices = self.arguments.indices()?;
        let mesh = PolygonMesh::new(points, indices)
            .ok_or_else(|| Raise::argument("A polygon names a missing point"))?;
        let (smoothing, sticks) = (Smoothing(self.arguments.count()?), self.arguments.flag());
        let mut finish = || -> Result<_, Raise> {
            let material = self.optional(Entity::as_material)?;
            Ok((material, self.arguments.each(|it| it.triple(Arguments::number))?))
        };
        let ((front, front_uvs), (back, back_uvs)) = (finish()?, finish()?);
        let faces = self.draw(definition, |canvas| canvas.add_mesh(&mesh, smoothing, sticks))?;
        for &(face, polygon) in faces.iter().filter(|_| front.or(back).is_some()) {
            self.model.edit(face, |entity| entity.material = front);
            self.model.edit_face(face, |face| face.back_material = back);
            for (side, uvs) in [(Side::Front, &front_uvs), (Side::Back, &back_uvs)] {
                let corners = polygon.iter().map(|index| mesh.corner(*index));
                let pins = corners.filter_map(|(place, point)| Some((point, *uvs.get(place)?)));
                self.pin_texture(face, side, &pins.collect::<Vec<_>>());
            }
        }
        Ok(Value::Nil)
    }

    /// Lays a texture by the UVs of a polygon's corners. UVs that span no area are dropped.
    fn pin_texture(&mut self, face: Id, side: Side, uvs: &[(Point, [f64; 3])]) {
        let [width, height] = self.model.tile_size(self.model.material_on(face, side));
        let pins: Vec<_> =
            uvs.iter().map(|(at, [u, v, _])| (*at, [u * width, v * height])).collect();
        let mut choices = pins.windows(4).chain(pins.windows(3));
        if let Some(map) = choices.find_map(|it| UvMap::through(it, self.model.normal(face), None))
        {
            self.model.edit_face(face, |face| face.set_uv_map(side, Some(map)));
        }
    }

    fn weld(&mut self) -> Answer {
        let (definition, edges) = (self.definition()?, self.many(Entity::as_edge)?);
        if edges.iter().any(|edge| self.model[*edge].parent != Some(definition)) {
            return Err(Raise::argument("All entities must have a common parent"));
        }
        let curves = self.canvas(definition).weld(&edges);
        Ok(self.handles(curves))
    }

    /// The others stand in the frame that the first matrix leads to, and so does the target by the second.
    fn intersect(&mut self) -> Answer {
        let (target, source, others) = (self.definition()?, self.definition()?, self.entities()?);
        let (placed, target_placed) = (self.arguments.matrix()?, self.arguments.matrix()?);
        let (nested, hidden) = (self.arguments.flag(), self.arguments.flag());
        let inward = target_placed
            .try_inverse()
            .ok_or_else(|| Raise::argument("Transformation is not invertible"))?;
        self.check_walk(others.iter().copied().chain(nested.then_some(source)))?;
        let (beside, apart): (Vec<Id>, Vec<Id>) =
            others.iter().partition(|id| self.model[**id].parent == Some(source));
        let these = placed_faces(
            self.model,
            &mut self.model.members(source),
            &(inward * placed),
            nested,
            hidden,
        );
        let mut those = placed_faces(self.model, &mut apart.into_iter(), &inward, true, hidden);
        those.extend(placed_faces(
            self.model,
            &mut beside.into_iter(),
            &(inward * placed),
            true,
            hidden,
        ));
        let edges = self.draw(target, |canvas| canvas.intersect(&these, &those))?;
        Ok(self.handles(edges))
    }

    /// The points, in the order in which the triangles reach them, and the triangles. An index counts
    /// from 1, and is negative where the side that follows is inside the face.
    fn face_mesh(&mut self) -> Answer {
        let face = self.one(Entity::as_face)?;
        let mesh = self.model.cut_face(face).unwrap_or_else(|| self.model.mesh_of([face]));
        let sides = mesh.faces.iter().flat_map(|it| it.loops()).flat_map(loop_edges);
        let sides: rustc_hash::FxHashSet<[u32; 2]> = sides.collect();
        let (mut points, mut numbers) = (Vec::new(), vec![None; mesh.vertices.len()]);
        let mut polygons = Vec::new();
        for mut triangle in triangles(&mesh) {
            let inner = loop_edges(&triangle).position(|side| !sides.contains(&side));
            triangle.rotate_left(inner.unwrap_or(0));
            polygons.push(Value::list(loop_edges(&triangle).map(|side| {
                let number = *numbers[side[0] as usize].get_or_insert_with(|| {
                    points.push(mesh.vertices[side[0] as usize].map(inches));
                    points.len() as i64
                });
                if sides.contains(&side) { number } else { -number }
            })));
        }
        Ok([Value::list(points), Value::list(polygons)].into())
    }

    /// The area of each opening within a face, and whether it touches the outer loop.
    fn openings(&mut self) -> Answer {
        let face = self.one(Entity::as_face)?;
        Ok(Value::list(enclosed_openings(self.model, face).into_iter().map(|it| -> [Value; 2] {
            [tidy(it.area / MM_PER_INCH.powi(2)).into(), it.touches_outer_loop.into()]
        })))
    }

    fn coplanar(&mut self) -> Answer {
        let (one, other) = (self.one(Entity::as_face)?, self.one(Entity::as_face)?);
        Ok(are_coplanar(self.model, one, other).into())
    }

    fn push_pull(&mut self) -> Answer {
        let (face, distance, copy) =
            (self.one(Entity::as_face)?, self.arguments.length()?, self.arguments.flag());
        self.draw(self.parent(face)?, |canvas| canvas.push_pull(face, distance, copy))
            .map(Value::from)
    }

    fn follow_me(&mut self) -> Answer {
        let (face, path) = (self.one(Entity::as_face)?, self.many(Entity::as_edge)?);
        self.draw(self.parent(face)?, |canvas| canvas.follow_me(face, &path).into())
    }

    fn find_faces(&mut self) -> Answer {
        let edge = self.one(Entity::as_edge)?;
        self.draw(self.parent(edge)?, |canvas| canvas.find_faces(edge).into())
    }

    fn split_edge(&mut self) -> Answer {
        let (edge, [point]) = (self.one(Entity::as_edge)?, self.arguments.exactly()?);
        let half = self.canvas(self.parent(edge)?).split_edge(edge, point);
        self.handle_if_any(half)
    }
}
