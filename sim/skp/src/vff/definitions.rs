//! Definitions and their instances.

use rustc_hash::FxHashSet;
use sketchrig_model::{
    Behavior, Definition, DefinitionKind, Entity, Id, Instance, Kind, Registry, Source,
};

use super::collections::{Links, usual_section};
use super::reader::{LOCKED, Reader};
use super::records::{Out, Payload, inches};
use super::tag::*;
use super::writer::Writer;
use super::{Result, damaged};
use crate::stored::geometry::{transform_of, unset_view};

/// By the number that a file has for each.
const KINDS: [DefinitionKind; 3] =
    [DefinitionKind::Component, DefinitionKind::Group, DefinitionKind::Image];

impl Reader<'_> {
    pub fn definitions<'p>(&mut self, block: Payload<'p>) -> Result<Links<'p>> {
        let list = self.only(block, DEFINITIONS)?;
        let list = self.only(list, DEFINITION_LIST)?;
        let (mut all, mut links) = (Vec::new(), Links::default());
        self.each(list, DEFINITION, |reader, record| {
            reader.definition(record).map(|it| all.push(it))
        })?;
        for (id, collection) in all {
            let base = self.collection(id, collection, &mut links)?.entity;
            let entity = self.entity_mut(id);
            *entity = Entity { kind: std::mem::take(entity).kind, ..base };
        }
        Ok(links)
    }

    /// Without its contents, whose record it returns.
    fn definition<'p>(&mut self, record: Payload<'p>) -> Result<(Id, Payload<'p>)> {
        let ([collection, guid, name, description, path, kind, behavior, thumbnail], rest) = record
            .split([
                COLLECTION,
                DEFINITION_GUID,
                DEFINITION_NAME,
                DEFINITION_DESCRIPTION,
                DEFINITION_PATH,
                DEFINITION_KIND,
                BEHAVIOR,
                DEFINITION_THUMBNAIL,
            ])?;
        let owner = collection.find(&[DRAWN, ENTITY, ENTITY_ID]).id();
        self.carry(owner, DEFINITION, &rest);
        let ([camera], rest) = self.only(thumbnail, THUMBNAIL)?.split([THUMBNAIL_CAMERA])?;
        self.carry(owner, THUMBNAIL, &rest);
        let source = Some(path.text()).filter(|path| !path.is_empty());
        let definition = Definition {
            name: name.text(),
            kind: KINDS.get(kind.id() as usize).copied().unwrap_or_default(),
            description: description.text(),
            behavior: self.behavior(owner, behavior)?,
            thumbnail_view: self
                .view(owner, camera)?
                .filter(|it| *it != unset_view())
                .map(Box::new),
            source: source.map(|path| Box::new(Source { path, ..Source::default() })),
            ..Definition::default()
        };
        let id = self.assembly.reserve()?;
        self.name_resource(DEFINITION, owner, id);
        *self.assembly.slot(id) = Some(Entity::new(None, Kind::Definition(Box::new(definition))));
        if let Some(guid) = guid.guid() {
            self.assembly.set_guid(id, guid);
        }
        Ok((id, collection))
    }

    pub fn behavior(&mut self, owner: u64, record: Payload) -> Result<Behavior> {
        let ([snap_to, mask, glues, cuts, faces_camera, faces_sun], rest) = record.split([
            SNAP_TO,
            NO_SCALE_MASK,
            GLUES_ITSELF,
            CUTS_OPENING,
            FACES_CAMERA,
            SHADOWS_FACE_SUN,
        ])?;
        self.carry(owner, BEHAVIOR, &rest);
        Ok(Behavior {
            is2d: glues.flag(),
            snapto: snap_to.integer(),
            cuts_opening: cuts.flag(),
            always_face_camera: faces_camera.flag(),
            shadows_face_sun: faces_sun.flag(),
            no_scale_mask: mask.integer(),
        })
    }

    /// `section` is the list that it is in.
    pub fn instance(&mut self, parent: Id, record: Payload, section: Tag) -> Result<()> {
        let ([drawn, name, transform, definition, guid], rest) = record.split([
            DRAWN,
            INSTANCE_NAME,
            INSTANCE_TRANSFORM,
            INSTANCE_DEFINITION,
            INSTANCE_GUID,
        ])?;
        let it = self.drawn(drawn)?;
        self.carry(it.owner, INSTANCE, &rest);
        let Some(definition) = self.resource(DEFINITION, definition) else {
            self.lose("instances whose definition is missing");
            return Ok(());
        };
        let usual = usual_section(self.definition_mut(definition).kind);
        if section != usual {
            self.note("instances of another kind than their definition");
            self.carrying.add_while(
                it.owner,
                GROUP,
                &[usual.into()],
                &[(section, Payload(Some(&[])))],
            );
        }
        let transform = transform
            .numbers()
            .and_then(transform_of)
            .ok_or_else(|| damaged("an instance has no position"))?;
        let locked = it.flags & LOCKED != 0;
        let instance =
            Instance { definition, transform, name: name.text(), locked, glued_to: None };
        let id = self.put(parent, it.owner, it.entity, Kind::Instance(Box::new(instance)))?;
        if let Some(guid) = guid.guid() {
            self.assembly.set_guid(id, guid);
        }
        Ok(())
    }
}

impl Writer<'_> {
    pub fn definitions(&self, out: &mut Out) {
        let mut done = FxHashSet::default();
        out.nest_all(&[DEFINITIONS_BLOCK, DEFINITIONS, DEFINITION_LIST], |out| {
            for id in self.model.registered(Registry::Definitions) {
                self.definition_after_its_parts(out, id, &mut done);
            }
        });
    }

    /// As in SketchUp's files, no instance comes before its definition.
    fn definition_after_its_parts(&self, out: &mut Out, id: Id, done: &mut FxHashSet<Id>) {
        if done.insert(id) {
            for child in self.model.children(id) {
                self.definition_after_its_parts(out, self.model.definition_of(*child), done);
            }
            out.nest(DEFINITION, |out| self.definition(out, id));
        }
    }

    fn definition(&self, out: &mut Out, id: Id) {
        let definition = self.model.definition(id);
        if definition.insertion_point != [0.0; 3] {
            self.drop("insertion points of components, which SketchUp gave up in 2020");
        }
        self.collection(out, id);
        out.bytes(DEFINITION_GUID, &self.guid(id));
        match definition.name.as_str() {
            "" => {
                let name = self.model.definition_name(id);
                out.text(
                    DEFINITION_NAME,
                    &self.model.unique_name(Registry::Definitions, &name, "#"),
                );
            }
            name => out.text(DEFINITION_NAME, name),
        }
        out.text(DEFINITION_DESCRIPTION, &definition.description);
        out.text(DEFINITION_PATH, definition.source.as_ref().map_or("", |it| &it.path));
        out.integer(
            DEFINITION_KIND,
            KINDS.iter().position(|it| *it == definition.kind).unwrap_or(0) as i32,
        );
        out.append_or(
            self.rest(id, DEFINITION),
            &[(DEFINITION_IS_MODIFIED, &[0]), (DEFINITION_TIME, &[0; 4])],
        );
        self.behavior(out, self.number(id), definition.behavior);
        out.nest_all(&[DEFINITION_THUMBNAIL, THUMBNAIL], |out| {
            let view = definition.thumbnail_view.as_deref().cloned().unwrap_or_else(unset_view);
            out.nest(THUMBNAIL_CAMERA, |out| self.view(out, self.number(id), &view));
            out.append(self.rest(id, THUMBNAIL));
        });
    }

    pub fn behavior(&self, out: &mut Out, owner: u64, behavior: Behavior) {
        out.nest(BEHAVIOR, |out| {
            out.integer(SNAP_TO, behavior.snapto);
            out.integer(NO_SCALE_MASK, behavior.no_scale_mask);
            out.flag(GLUES_ITSELF, behavior.is2d);
            out.flag(CUTS_OPENING, behavior.cuts_opening);
            out.flag(FACES_CAMERA, behavior.always_face_camera);
            out.flag(SHADOWS_FACE_SUN, behavior.shadows_face_sun);
            out.append(self.rest_of(owner, BEHAVIOR));
        });
    }

    pub fn instance(&self, out: &mut Out, id: Id) {
        let instance = self.model.instance(id);
        let matrix = &instance.transform;
        if [matrix.m41, matrix.m42, matrix.m43] != [0.0; 3] {
            self.drop("perspective in the transformations of instances");
        }
        let stored: [f64; 13] = std::array::from_fn(|index| match index {
            0..9 => matrix[(index / 3, index % 3)],
            9..12 => inches(matrix[(index - 9, 3)]),
            _ => matrix.m44,
        });
        out.nest(INSTANCE, |out| {
            self.drawn(out, id);
            out.text(INSTANCE_NAME, &instance.name);
            out.numbers(INSTANCE_TRANSFORM, &stored);
            out.id(INSTANCE_DEFINITION, self.number(instance.definition));
            out.bytes(INSTANCE_GUID, &self.guid(id));
            out.append(self.rest(id, INSTANCE));
        });
    }
}
