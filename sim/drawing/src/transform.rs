//! Moving entities. Geometry that is joined to them stretches, and faces that warp are folded.

use nalgebra::Matrix4;
use rustc_hash::FxHashSet;
use sketchrig_geometry::{Vector, flat_plane, triangulate};
use sketchrig_model::{Attribute, Attributes, Entity, Face, Id, Kind, Model};
use sketchrig_protocol::{Point, TOLERANCE_MM};

use crate::moved;
use crate::outline::{loops_of, wound_plane};

/// Applies each matrix to its entities. Vertices that come together do not merge.
pub fn transform(model: &mut Model, moves: &[(Matrix4<f64>, Vec<Id>)]) {
    let mut stretched = Vec::new();
    for (matrix, ids) in moves {
        let vertices = vertices_of(model, ids);
        for vertex in &vertices {
            model.edit_vertex(*vertex, |at| *at = moved(matrix, *at));
        }
        let edges = sorted(vertices.iter().flat_map(|vertex| model.users(*vertex)).copied());
        let is_carried = |model: &Model, edge: Id| {
            model.edge(edge).vertices.iter().all(|end| vertices.binary_search(end).is_ok())
        };
        for curve in sorted(edges.iter().filter_map(|edge| model.edge(*edge).curve)) {
            if model.users(curve).iter().all(|edge| is_carried(model, *edge)) {
                model.edit(curve, |entity| carry(entity, matrix));
            }
        }
        for face in sorted(edges.iter().flat_map(|edge| model.users(*edge)).copied()) {
            if !model.face(face).edges().all(|edge| is_carried(model, edge)) {
                stretched.push(face);
            } else if mirrors(matrix) {
                model.edit_face(face, Face::reverse);
            }
        }
        for id in sorted(ids.iter().copied()) {
            let entity = &model[id];
            let is_placed = matches!(entity.kind, Kind::Instance(_) | Kind::Marker(_));
            if is_placed || (!entity.attributes.is_empty() && entity.as_curve().is_none()) {
                model.edit(id, |entity| carry(entity, matrix));
            }
        }
    }
    sorted(stretched.into_iter()).into_iter().for_each(|face| fold(model, face));
}

pub(crate) fn mirrors(matrix: &Matrix4<f64>) -> bool {
    matrix.fixed_view::<3, 3>(0, 0).determinant() < 0.0
}

pub(crate) fn vertices_of(model: &Model, ids: &[Id]) -> Vec<Id> {
    let mut vertices = Vec::new();
    for &id in ids {
        let ends = |edge: Id| model.edge(edge).vertices;
        match &model[id].kind {
            Kind::Vertex(_) => vertices.push(id),
            Kind::Edge(edge) => vertices.extend(edge.vertices),
            Kind::Face(face) => vertices.extend(face.edges().flat_map(ends)),
            Kind::Curve(_) => vertices.extend(model.users(id).iter().copied().flat_map(ends)),
            _ => {}
        }
    }
    sorted(vertices.into_iter())
}

pub(crate) fn sorted(ids: impl Iterator<Item = Id>) -> Vec<Id> {
    let mut ids: Vec<Id> = ids.collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// Moves what an entity holds itself, the points and vectors among its attributes included.
pub(crate) fn carry(entity: &mut Entity, matrix: &Matrix4<f64>) {
    match &mut entity.kind {
        Kind::Instance(instance) => instance.transform = matrix * instance.transform,
        Kind::Marker(marker) => {
            marker.points.iter_mut().for_each(|point| *point = moved(matrix, *point));
            marker.vectors.iter_mut().for_each(|vector| *vector = turned(matrix, *vector));
        }
        Kind::Curve(curve) => {
            curve.arc = curve.arc.map(|[center, across, along]| {
                [moved(matrix, center), turned(matrix, across), turned(matrix, along)]
            });
        }
        _ => {}
    }
    let mut dictionaries = entity.attributes.dictionaries().to_vec();
    let entries = dictionaries.iter_mut().flat_map(|dictionary| &mut dictionary.entries);
    entries.for_each(|(_, value)| carry_value(value, matrix));
    entity.attributes = Attributes::from_iter(dictionaries);
}

fn carry_value(value: &mut Attribute, matrix: &Matrix4<f64>) {
    match value {
        Attribute::Point(point) => *point = moved(matrix, *point),
        Attribute::Vector(vector) => *vector = turned(matrix, *vector),
        Attribute::Array(items) => items.iter_mut().for_each(|item| carry_value(item, matrix)),
        _ => {}
    }
}

fn turned(matrix: &Matrix4<f64>, vector: Point) -> Point {
    matrix.transform_vector(&Vector::from(vector)).into()
}

/// Replaces a warped face by triangles with soft edges between them, as Autofold does.
fn fold(model: &mut Model, face: Id) {
    let loops = loops_of(model, face);
    let is_wide = wound_plane(&loops[0]).is_some_and(|plane| {
        loops.iter().flatten().any(|point| plane.distance(*point).abs() > TOLERANCE_MM)
    });
    if !is_wide || flat_plane(&loops.concat()).is_some() {
        return;
    }
    let mesh = model.mesh_of([face]);
    let mut seen = FxHashSet::default();
    let corners = model.face(face).loops().flatten().map(|used| model.start_of(*used));
    let vertices: Vec<Id> = corners.filter(|vertex| seen.insert(*vertex)).collect();
    let (whole, first_new) = (model[face].clone(), model.next_id());
    let back_material = model.face(face).back_material;
    for (number, triangle) in triangulate(&mesh.vertices, &mesh.faces[0]).iter().enumerate() {
        let outer = model.add_loop(&triangle.map(|index| vertices[index as usize]));
        for used in outer.iter().filter(|used| used.edge().get() >= first_new) {
            model.edit_edge(used.edge(), |edge| (edge.soft, edge.smooth) = (true, true));
        }
        let kind = Kind::Face(Box::new(Face { outer, holes: Box::default(), back_material }));
        let piece = Entity { kind, attributes: whole.attributes.clone(), ..whole };
        if number == 0 {
            model.edit(face, |entity| *entity = piece);
        } else {
            model.add(piece);
        }
    }
}
