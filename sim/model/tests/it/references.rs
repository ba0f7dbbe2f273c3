//! Random models in which every kind of reference occurs. Each entity has a label of its own, so a
//! reference is kept if it leads to the same label as before.

use std::collections::BTreeSet;
use std::sync::Arc;

use nalgebra::Matrix4;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use sketchrig_model::*;
use sketchrig_picture::Picture;

use crate::{add_box, snapshot};

struct Sample {
    model: Model,
    /// Has all the references inside it, and two instances at the top level.
    part: Id,
    instance: Id,
}

fn add(model: &mut Model, parent: Option<Id>, kind: Kind) -> Id {
    model.add(Entity::new(parent, kind))
}

fn anchor(path: Vec<Id>) -> Anchor {
    Anchor { point: [0.0; 3], attachment: Some(Attachment { path, local: [1.0, 2.0, 3.0] }) }
}

fn textured(model: &mut Model) -> Id {
    let image = Picture { width: 1, height: 1, pixels: vec![[9, 8, 7, 255]] };
    let texture = Texture::new(Arc::new(image.into()), String::new());
    model.add_material(Material { texture, ..Material::new("Tile", [9, 8, 7], 1.0) })
}

fn sample(steps: &[(u8, Index, Index)]) -> Sample {
    let mut model = Model::new();
    let (material, tag) = (textured(&mut model), model.layer_for("Tag"));
    let part = model.add_definition("Part");
    let first = add_box(&mut model, part, [0.0; 3], [1.0; 3]);
    let shape = model.mesh(model.definition_of(first));
    let faces = model.add_mesh(part, &shape);
    let edges: Vec<Id> = model.edges(part).collect();
    let [_, instance] = [0; 2].map(|_| model.add_instance(Id::ROOT, part, Matrix4::identity()));
    let mut groups = vec![first];
    for (step, one, other) in steps {
        let (face, edge, group) = (*one.get(&faces), *other.get(&edges), *other.get(&groups));
        let vertex = model.edge(edge).vertices[0];
        let deep = model.faces(model.definition_of(group)).next().unwrap();
        let annotation = match step {
            0 => {
                groups.push(add_box(&mut model, part, [2.0; 3], [3.0; 3]));
                continue;
            }
            1 => {
                let host = if group == first { face } else { first };
                model.edit_instance(group, |it| it.glued_to = Some(host));
                continue;
            }
            2 => {
                model.edit(face, |it| (it.material, it.layer) = (Some(material), Some(tag)));
                model.edit_face(face, |it| it.back_material = Some(material));
                continue;
            }
            3 => {
                let scene = model.add_scene("Scene".into(), SceneParts::from_flags(4095), 0);
                model.edit_scene(scene, |it| it.hidden.extend([group, tag]));
                continue;
            }
            4 => {
                let text = Text { anchor: anchor(vec![instance, vertex]), ..Text::default() };
                add(&mut model, Some(Id::ROOT), Kind::Text(text.into()));
                continue;
            }
            5 => Kind::Text(Text { anchor: anchor(vec![group, deep]), ..Text::default() }.into()),
            6 => {
                let (start, end) = (anchor(vec![vertex]), anchor(vec![edge]));
                Kind::LinearDimension(LinearDimension { start, end, ..Default::default() }.into())
            }
            7 => {
                if model.edge(edge).curve.is_none() {
                    let curve = add(&mut model, Some(part), Kind::Curve(Box::default()));
                    model.edit_edge(edge, |it| it.curve = Some(curve));
                }
                let arc = model.edge(edge).curve;
                Kind::RadialDimension(RadialDimension { arc, ..Default::default() }.into())
            }
            _ => Kind::SectionPlane(Box::default()),
        };
        let id = add(&mut model, Some(part), annotation);
        if model[id].as_section_plane().is_some() {
            model.edit_definition(part, |it| it.active_section_plane = Some(id));
        }
    }
    for (id, _) in snapshot(&model) {
        let label = Attribute::Integer(id.get().into());
        model.edit_attributes(id, |attributes| attributes.set("test", "label", label));
    }
    model.commit("Sample");
    Sample { model, part, instance }
}

fn label(model: &Model, id: Id) -> i64 {
    match model[id].attributes.get("test", "label") {
        Some(Attribute::Integer(label)) => *label,
        _ => panic!("{:?} has no label", model[id]),
    }
}

/// Each entity that a definition leads to, with what it refers to.
fn graph(model: &Model, definition: Id) -> BTreeSet<(i64, Vec<i64>)> {
    let (mut waiting, mut seen, mut graph) = (vec![definition], BTreeSet::new(), BTreeSet::new());
    while let Some(id) = waiting.pop() {
        if !seen.insert(id) {
            continue;
        }
        let mut targets = Vec::new();
        model[id].for_each_reference(|reference| targets.push(reference.id));
        graph.insert((label(model, id), targets.iter().map(|id| label(model, *id)).collect()));
        waiting.extend(targets);
        if model[id].as_definition().is_some() {
            waiting.extend(model.members(id));
        }
    }
    assert_eq!(
        graph.len(),
        seen.len(),
        "two entities have one label, so a copy leads to an original"
    );
    graph
}

fn reopened(model: &Model) -> Model {
    let folder = tempfile::tempdir().unwrap();
    model.save(&folder.path().join("model.json")).unwrap();
    Model::open(&folder.path().join("model.json")).unwrap()
}

fn steps() -> impl Strategy<Value = Vec<(u8, Index, Index)>> {
    prop::collection::vec((0..9_u8, any::<Index>(), any::<Index>()), 0..30)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(14), cases: 64, failure_persistence: None, ..Config::default() })]

    #[test]
    fn saving_and_opening_keeps_every_reference(steps in steps()) {
        let model = sample(&steps).model;
        prop_assert_eq!(snapshot(&reopened(&model)), snapshot(&model));
    }

    #[test]
    fn make_unique_keeps_every_reference(steps in steps()) {
        let Sample { mut model, part, instance } = sample(&steps);
        let before = graph(&model, part);

        let own = model.make_unique(instance);

        prop_assert_eq!(model.check_integrity(), Ok(()));
        prop_assert_eq!([graph(&model, own), graph(&model, part)], [before.clone(), before]);
        for &text in model.annotations(Id::ROOT) {
            let path = &model.text(text).anchor.attachment.as_ref().unwrap().path;
            prop_assert_eq!(model[path[1]].parent, Some(own));
        }
        for scene in model.listed(Registry::Scenes) {
            let hidden_in = |holder| -> Vec<i64> {
                let hidden = model.scene(scene).hidden.iter().filter(|id| model[**id].parent == Some(holder));
                hidden.map(|id| label(&model, *id)).collect()
            };
            prop_assert_eq!(hidden_in(own), hidden_in(part));
        }
    }

    #[test]
    fn erasing_leaves_no_reference_behind_and_undo_restores_each(steps in steps(), victims in prop::collection::vec(any::<Index>(), 1..6)) {
        let mut model = sample(&steps).model;
        let before = snapshot(&model);
        for victim in victims {
            model.erase(victim.get(&before[3..]).0);
        }
        model.commit("Erase");
        prop_assert_eq!(model.check_integrity(), Ok(()));

        model.undo();

        let fresh = reopened(&model);
        prop_assert!(before.iter().all(|(id, _)| model.referrers(*id) == fresh.referrers(*id)));
        prop_assert_eq!(snapshot(&model), before);
    }

    #[test]
    fn saving_and_loading_a_definition_keeps_every_reference(steps in steps()) {
        let Sample { model, part, .. } = sample(&steps);
        let mut file = Model::new();
        file.import(&model, part, Id::ROOT);
        let mut elsewhere = Model::new();
        add_box(&mut elsewhere, Id::ROOT, [0.0; 3], [1.0; 3]);
        let loaded = elsewhere.add_definition("Part");

        elsewhere.import(&reopened(&file), Id::ROOT, loaded);

        prop_assert_eq!(elsewhere.check_integrity(), Ok(()));
        prop_assert_eq!(graph(&elsewhere, loaded), graph(&model, part));
    }
}

#[test]
fn an_edit_and_its_undo_step_share_a_textures_pixels() {
    let mut model = Model::new();
    let material = textured(&mut model);
    model.commit("Add");
    let image = |model: &Model| model.material(material).texture.clone().unwrap().image.unwrap();
    let first = image(&model);
    model.edit_material(material, |it| it.alpha = 0.5);
    model.commit("Fade");
    assert!(Arc::ptr_eq(&first, &image(&model)));
    model.undo();
    assert!(Arc::ptr_eq(&first, &image(&model)));
}

#[test]
fn a_files_persistent_ids_stay_and_new_entities_get_others() {
    let mut assembly = Assembly::default();
    let id = assembly.reserve().unwrap();
    *assembly.slot(id) = Some(Entity::new(Some(Id::ROOT), Kind::GuidePoint(Box::default())));
    assembly.set_persistent_id(id, 5);
    let mut model = assembly.finish().unwrap();
    let new = add(&mut model, Some(Id::ROOT), Kind::GuidePoint(Box::default()));
    let model = reopened(&model);
    assert_eq!((new.get(), model.persistent_id(id)), (5, 5));
    let found = [id, new].map(|id| model.find_by_persistent_id(model.persistent_id(id)));
    assert_eq!((found, model.find_by_persistent_id(4)), ([Some(id), Some(new)], None));
}

#[test]
fn geolocation_and_classifications_are_read_from_sketchups_dictionaries() {
    let mut model = Model::new();
    assert_eq!(model.geolocation(), None);
    model.edit_attributes(Id::ROOT, |attributes| {
        attributes.set("GeoReference", "UsesGeoReferencing", Attribute::Boolean(true));
        attributes.set("GeoReference", "Latitude", Attribute::Float(59.9));
        attributes.set("GeoReference", "ModelTranslationX", Attribute::Float(10.0));
        attributes.set("AppliedSchemaTypes", "IFC 2x3", Attribute::Text("IfcDoor".into()));
    });
    let place = model.geolocation().unwrap();
    assert_eq!((place.latitude, place.translation), (59.9, [254.0, 0.0, 0.0]));
    let types = Vec::from_iter(model.classifications(Id::ROOT).map(|it| (it.schema, it.type_name)));
    assert_eq!(types, [("IFC 2x3", "IfcDoor")]);
}
