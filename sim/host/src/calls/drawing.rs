//! Commands that draw.

use sketchrig_drawing::{Canvas, Refusal, Smoothing, crossings, explode_curve, placed_faces};
use sketchrig_model::{CircularArc, Curve, Entity, Face, Id};
use sketchrig_types::Point;

use super::arguments::Arguments;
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
    /// The commands of `EntitiesBuilder`.
    pub(super) fn build(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "post_face" => self.post_face(),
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

    /// The commands whose geometry sticks.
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
            "reverse" => self
                .one(Entity::as_face)
                .map(|id| self.model.edit_face(id, Face::reverse))
                .map(Value::from),
            "explode_curve" => self.one(Entity::as_edge).map(|id| {
                self.model.edge(id).curve.map(|curve| explode_curve(self.model, curve)).into()
            }),
            _ => return None,
        })
    }

    pub(super) fn canvas(&mut self, definition: Id) -> Canvas<'_> {
        Canvas::new(self.model, &mut self.state.index, definition)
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
    fn post_face(&mut self) -> Answer {
        let mut build = || -> Result<Id, Raise> {
            let (definition, points) = (self.definition()?, self.arguments.points()?);
            Ok(self.draw(definition, |canvas| canvas.build_face(&[points]))??)
        };
        let face = build();
        self.state.pending.extend(face.as_ref().ok().copied().or(Id::new(Id::MAX)));
        face.map(|_| Value::Nil)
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
                canvas.add_edges(&points)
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
        let corner = |index: &mut Arguments| -> Result<(Point, bool), Raise> {
            let index = index.integer()?;
            let point = points.get((index.unsigned_abs() as usize).wrapping_sub(1));
            Ok((
                *point.ok_or_else(|| Raise::argument("A polygon names a missing point"))?,
                index < 0,
            ))
        };
        let polygons = self.arguments.each(|polygon| polygon.each(corner))?;
        let smoothing = Smoothing(self.arguments.count()?);
        let (front, back) =
            (self.optional(Entity::as_material)?, self.optional(Entity::as_material)?);
        let sticks = self.arguments.flag();
        let faces =
            self.draw(definition, |canvas| canvas.add_mesh(&polygons, smoothing, sticks))?;
        for face in faces.iter().filter(|_| front.or(back).is_some()) {
            self.model.edit(*face, |entity| entity.material = front);
            self.model.edit_face(*face, |face| face.back_material = back);
        }
        Ok(faces.len().into())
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
        let first = self.model.next_id();
        let mut edges: Vec<Id> = self.draw(target, |canvas| {
            crossings(&these, &those).iter().flat_map(|ends| canvas.add_edges(ends)).collect()
        })?;
        edges.retain(|edge| edge.get() >= first);
        edges.sort_unstable();
        edges.dedup();
        Ok(self.handles(edges))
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
