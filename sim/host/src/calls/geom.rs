//! The functions of `Geom` that are too much work for Ruby. They leave the model alone.

use sketchrig_geometry::triangulate_leniently;
use sketchrig_types::MeshFace;

use super::arguments::Arguments;
use super::{Answer, Call};
use crate::marshal::Value;

impl Call<'_> {
    pub(super) fn geom(&mut self, name: &str) -> Option<Answer> {
        (name == "tesselate").then(|| self.tesselate())
    }

    /// Takes an outline, then its holes. Answers with three positions among all their points for each
    /// triangle, so that Ruby gives back the very numbers that it was given.
    fn tesselate(&mut self) -> Answer {
        let mut vertices = Vec::new();
        let mut loops = self.arguments.each(Arguments::points)?.into_iter().map(|points| {
            let first = vertices.len() as u32;
            vertices.extend(points);
            (first..vertices.len() as u32).collect()
        });
        let outer = loops.next().unwrap_or_default();
        let face = MeshFace { outer, holes: loops.collect(), material_id: None };
        Ok(Value::list(triangulate_leniently(&vertices, &face).into_iter().flatten()))
    }
}
