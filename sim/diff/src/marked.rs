//! A model that shows the changes, to be drawn.

use sketchrig_geometry::transformed;
use sketchrig_model::{Id, Kind, Material, Model, Placement, Registry, Settings};

use crate::{Change, ChangeKind, Drawn};

/// The colour of each kind of change, and its name.
pub const LEGEND: [(ChangeKind, [u8; 3], &str); 6] = [
    (ChangeKind::Added, [46, 160, 67], "green"),
    (ChangeKind::Removed, [218, 54, 51], "red"),
    (ChangeKind::Moved, [47, 129, 247], "blue"),
    (ChangeKind::Reshaped, [240, 136, 62], "orange"),
    (ChangeKind::Repainted, [163, 113, 247], "purple"),
    (ChangeKind::Changed, [227, 200, 65], "yellow"),
];
const UNCHANGED: ([u8; 3], f64) = ([225, 225, 222], 0.3);
const GHOST_ALPHA: f64 = 0.35;

/// `second` pale and see-through, so that no wall hides a change, and with each change in its colour.
/// What is gone from its place stands there see-through too.
pub fn marked(first: &Model, second: &Model, changes: &[Change]) -> Model {
    let mut model = second.clone();
    model.settings = Settings { view: second.settings.view.clone(), ..Settings::default() };
    let name = model.unique_name(Registry::Materials, "unchanged", "");
    let pale = model.add_material(Material::new(name, UNCHANGED.0, UNCHANGED.1));
    for (id, parent) in second.entities().filter_map(|(id, entity)| Some((id, entity.parent?))) {
        paint(&mut model, id, (parent == Id::ROOT).then_some(pale));
    }
    // Where several changes meet, the one that comes first in the legend shows.
    for (kind, color, name) in LEGEND.into_iter().rev() {
        let [solid, ghost] = [1.0, GHOST_ALPHA].map(|alpha| {
            let name = model.unique_name(Registry::Materials, name, "");
            model.add_material(Material::new(name, color, alpha))
        });
        for Change { entities: [before, after], .. } in changes.iter().filter(|it| it.kind == kind)
        {
            after.ids.iter().for_each(|id| paint(&mut model, *id, Some(solid)));
            if matches!(kind, ChangeKind::Removed | ChangeKind::Moved) || after.ids.is_empty() {
                add_ghost(&mut model, first, before, ghost);
            }
        }
    }
    model
}

fn paint(model: &mut Model, id: Id, material: Option<Id>) {
    let back = model[id].as_face().map(|face| face.back_material);
    if model[id].material != material || back.is_some_and(|back| back != material) {
        model.edit(id, |entity| {
            entity.material = material;
            if let Kind::Face(face) = &mut entity.kind {
                face.back_material = material;
            }
        });
    }
}

fn add_ghost(model: &mut Model, from: &Model, drawn: &Drawn, material: Id) {
    let faces = drawn.ids.iter().copied().filter(|id| from[*id].as_face().is_some());
    let mut meshes = vec![transformed(&from.mesh_of(faces), &drawn.to_world)];
    let holder = Placement { to_world: drawn.to_world, level: 1, ..from.root() };
    for instance in drawn.ids.iter().filter(|id| from[**id].as_instance().is_some()) {
        from.walk(&from.enter(&holder, *instance), &mut |placement| {
            meshes.push(transformed(&from.mesh(placement.definition), &placement.to_world));
            true
        });
    }
    let group = model.add_group(Id::ROOT);
    for mut mesh in meshes {
        mesh.faces.iter_mut().for_each(|face| face.material_id = None);
        model.add_mesh(model.definition_of(group), &mesh);
    }
    paint(model, group, Some(material));
}
