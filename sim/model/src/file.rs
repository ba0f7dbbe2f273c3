//! The simulator's own model file: JSON, with every entity under its persistent id.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use sketchrig_files::{FileError, FileKind, parse_json, read_text};
use sketchrig_protocol::Camera;
use sketchrig_protocol::limits::NESTING_MAX;

use crate::store::Store;
use crate::{Attribute, ENTITIES_MAX, Entity, Id, Kind, Loop, Model, Registry};

const FORMAT: &str = "sketchrig-model/1";

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Saved<E> {
    format: String,
    id_offset: u32,
    next_id: Id,
    camera: Camera,
    #[serde(default)]
    selection: Vec<Id>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    settings: BTreeMap<String, Attribute>,
    entities: Vec<(Id, E)>,
}

impl Model {
    /// Writes the model, atomically, and never over a file that is no saved model.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        Self::check_save_path(path)?;
        Self::file_kind().write(path, self.to_file())
    }

    /// What a saved model may replace.
    pub fn file_kind() -> FileKind {
        FileKind::text("a saved model", |text| {
            let format = serde_json::from_str::<Header>(text).ok().and_then(|it| it.format);
            format.as_deref() == Some(FORMAT)
        })
    }

    /// The content of its file. The undo stack is not saved.
    pub fn to_file(&self) -> Vec<u8> {
        let saved = Saved {
            format: FORMAT.to_owned(),
            id_offset: self.id_offset as u32,
            next_id: Id::new(self.journal.next_id()).expect("ids are checked as they are used"),
            camera: self.camera,
            selection: self.selection.clone(),
            settings: self.settings.clone(),
            entities: self.entities().collect(),
        };
        serde_json::to_vec(&saved).expect("entities have string keys")
    }

    /// Refuses a name that promises a SketchUp file, and a folder that is not there.
    pub fn check_save_path(path: &Path) -> Result<(), FileError> {
        if path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("skp")) {
            let message = "the simulator cannot write .skp; save as .json, or export the model";
            return Err(FileError::new(path, message));
        }
        match path.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir()) {
            Some(_) => Err(FileError::new(path, "its folder does not exist; create it first")),
            None => Ok(()),
        }
    }

    /// Reads a saved model. As in SketchUp, persistent ids stay and every `entityID` is new.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let text = read_text(path)?;
        let format = parse_json::<Header>(path, &text)?.format;
        if format.as_deref() != Some(FORMAT) {
            let found = format.unwrap_or_else(|| "none".to_owned());
            let message = format!("its format is {found}, but this Sketchrig reads {FORMAT}");
            return Err(FileError::new(path, message));
        }
        let saved: Saved<Entity> = parse_json(path, &text)?;
        let next_id = saved.next_id.get();
        let damaged = |why| FileError::new(path, format!("the model is damaged: {why}"));
        check_references(&saved.entities, saved.next_id).map_err(damaged)?;
        let mut store = Store::default();
        store.replace_all(saved.entities.into_iter().map(|(id, it)| (id, Some(it))).collect());
        let id_offset = u64::from(saved.id_offset.wrapping_add(next_id));
        let model = Self {
            camera: saved.camera,
            selection: saved.selection,
            settings: saved.settings,
            path: path.display().to_string(),
            ..Self::over(store, next_id, id_offset)
        };
        model.check_depths().map_err(damaged)?;
        Ok(model)
    }

    /// Checks what every method relies on: references lead to live entities of the right kind, loops
    /// close, and nesting ends.
    pub fn check_integrity(&self) -> Result<(), String> {
        let entities: Vec<_> = self.entities().map(|(id, entity)| (id, entity.clone())).collect();
        check_references(&entities, Id::new(self.journal.next_id()).ok_or("no ids are left")?)?;
        self.check_depths()
    }

    fn check_depths(&self) -> Result<(), String> {
        let mut level = self.registered(Registry::Definitions);
        level.push(Id::ROOT);
        for _ in 0..=NESTING_MAX {
            let children = level.iter().flat_map(|definition| self.children(*definition));
            level = children.map(|child| self.definition_of(*child)).collect();
            level.sort_unstable();
            level.dedup();
        }
        match level.first() {
            None => Ok(()),
            Some(id) => Err(format!("definition {} nests over {NESTING_MAX} deep", id.get())),
        }
    }
}

fn check_references(entities: &[(Id, Entity)], next_id: Id) -> Result<(), String> {
    if next_id.get() > Id::MAX - ENTITIES_MAX as u32 {
        return Err("its next id is past any that a model reaches".to_owned());
    }
    let table = Table(entities.iter().map(|(id, entity)| (*id, entity)).collect());
    if table.0.len() != entities.len() {
        return Err("an id is used twice".to_owned());
    }
    if !table.is(Id::ROOT, Entity::as_definition) || !table.is(Id::DEFAULT_LAYER, Entity::as_layer)
    {
        return Err("the top level or the default tag is missing".to_owned());
    }
    match entities.iter().find(|(id, entity)| *id >= next_id || !table.is_sound(entity)) {
        Some((id, _)) => Err(format!("entity {} has a broken reference", id.get())),
        None => Ok(()),
    }
}

struct Table<'a>(FxHashMap<Id, &'a Entity>);

impl Table<'_> {
    fn is<T>(&self, id: Id, kind: fn(&Entity) -> Option<&T>) -> bool {
        self.0.get(&id).is_some_and(|entity| kind(entity).is_some())
    }

    fn is_sound(&self, entity: &Entity) -> bool {
        let is_material = |id| self.is(id, Entity::as_material);
        let is_placed = entity.parent.is_some_and(|id| self.is(id, Entity::as_definition));
        let is_sibling = |id: &Id| self.0.get(id).is_some_and(|it| it.parent == entity.parent);
        let own = match &entity.kind {
            Kind::Vertex(_) | Kind::Curve(_) | Kind::Marker(_) => is_placed,
            Kind::Edge(edge) => {
                let is_end = |id: &Id| is_sibling(id) && self.is(*id, Entity::as_vertex);
                is_placed
                    && edge.vertices.iter().all(is_end)
                    && edge.curve.is_none_or(|id| is_sibling(&id) && self.is(id, Entity::as_curve))
            }
            Kind::Face(face) => {
                face.edges().all(|id| is_sibling(&id))
                    && face.loops().all(|uses| self.closes(uses))
                    && face.back_material.is_none_or(is_material)
            }
            Kind::Instance(instance) => {
                let definition = instance.definition;
                is_placed && definition != Id::ROOT && self.is(definition, Entity::as_definition)
            }
            Kind::Layer(tag) | Kind::Folder(tag) => {
                entity.parent.is_none() && self.folders_end(tag.folder)
            }
            Kind::Definition(_) | Kind::Material(_) | Kind::Page => entity.parent.is_none(),
        };
        own && entity.material.is_none_or(is_material)
            && entity.layer.is_none_or(|id| self.is(id, Entity::as_layer))
    }

    /// Whether each folder above is one, and none is inside itself.
    fn folders_end(&self, mut folder: Option<Id>) -> bool {
        for _ in 0..self.0.len() {
            let Some(id) = folder else { return true };
            let Some(found) = self.0.get(&id).and_then(|it| it.as_folder()) else { break };
            folder = found.folder;
        }
        false
    }

    fn closes(&self, uses: &Loop) -> bool {
        let end = |used: crate::EdgeUse, last: bool| {
            let edge = self.0.get(&used.edge())?.as_edge()?;
            Some(edge.vertices[usize::from(used.is_reversed() != last)])
        };
        uses.len() >= 3
            && sketchrig_geometry::loop_edges(uses)
                .all(|[this, next]| end(this, true).is_some_and(|at| end(next, false) == Some(at)))
    }
}
