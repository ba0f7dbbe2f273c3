//! Commands that save, open, load and export.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use nalgebra::Matrix4;
use sketchrig_export::{ExportError, StlEncoding};
use sketchrig_files::read_bytes;
use sketchrig_model::{Id, Model};
use sketchrig_types::ExportFormat;
use sketchrig_visible::{Coloring, VisibleModel};

use super::arguments::Arguments;
use super::{Answer, Call, Raise, Session};
use crate::marshal::Value;

impl Call<'_> {
    pub(super) fn files(&mut self, name: &str) -> Option<Answer> {
        Some(match name {
            "path" => Ok(self.model.path.as_str().into()),
            "modified" => Ok(self.model.is_modified().into()),
            "new_model" => Ok(self.replace(Model::new())),
            "open_model" => {
                self.path().and_then(|path| open(&path)).map(|model| self.replace(model))
            }
            "save" => self.save(),
            "save_definition" => self.save_definition(),
            "load_definition" => self.load_definition(),
            "digest" => self.path().and_then(|path| digest(&path)),
            "export" => self.export(),
            _ => return None,
        })
    }

    pub(super) fn path(&mut self) -> Result<PathBuf, Raise> {
        self.arguments.text().map(PathBuf::from)
    }

    fn replace(&mut self, mut model: Model) -> Value {
        model.undo_places_max = self.model.undo_places_max;
        *self.model = model;
        *self.session = Session { model_was_replaced: true, ..Session::new(self.model) };
        self.session.attach(self.model);
        Value::Nil
    }

    fn save(&mut self) -> Answer {
        let (path, rebind) = (self.path()?, self.arguments.flag());
        let is_saved = save(self.model, &path)?;
        if is_saved && rebind {
            self.model.saved_as(&path);
        }
        Ok(is_saved.into())
    }

    fn save_definition(&mut self) -> Answer {
        let (definition, path) = (self.definition()?, self.path()?);
        let mut file = Model::new();
        file.import(&self.model.closed(), definition, Id::ROOT);
        save(&file, &path).map(Value::Bool)
    }

    fn load_definition(&mut self) -> Answer {
        let path = self.path()?;
        let file = open(&path)?;
        if file.members(Id::ROOT).next().is_none() {
            return Err(Raise::io("Invalid component file: the model is empty"));
        }
        self.model.check_capacity(file.entity_count()).map_err(Raise::runtime)?;
        let definition =
            self.model.add_definition(&path.file_stem().unwrap_or_default().to_string_lossy());
        self.model.import(&file.closed(), Id::ROOT, definition);
        Ok(self.handle(definition))
    }

    /// DAE and GLB name their own unit, so only OBJ and STL are scaled.
    fn export(&mut self) -> Answer {
        let (path, unit) = (self.path()?, self.arguments.number()?);
        let switches = self.arguments.each(Arguments::text)?;
        let is_on = |switch: &str| switches.iter().any(|it| it == switch);
        let unsupported = || Raise::argument("Unsupported file extension");
        let format = sketchrig_export::format_of(&path).ok_or_else(unsupported)?;
        let coloring = if is_on("no_texture_maps") {
            Coloring::MaterialsWithoutTextures
        } else {
            Coloring::Materials
        };
        let mut visible = self.visible(is_on("selectionset_only"), coloring)?;
        if let ExportFormat::Obj | ExportFormat::Stl = format {
            let mut matrix = Matrix4::new_scaling(1.0 / unit);
            if is_on("swap_yz") {
                matrix.swap_rows(1, 2);
                matrix.row_mut(2).neg_mut();
            }
            visible
                .objects
                .iter_mut()
                .for_each(|object| object.to_world = matrix * object.to_world);
        }
        let encoding = if is_on("ascii") { StlEncoding::Ascii } else { StlEncoding::Binary };
        match sketchrig_export::write_geometry(&visible, format, &path, encoding) {
            Ok(()) => Ok(true.into()),
            Err(ExportError::File(_)) => Ok(false.into()),
            Err(_) => Err(unsupported()),
        }
    }

    fn visible(&self, only_selected: bool, coloring: Coloring) -> Result<VisibleModel, Raise> {
        if !only_selected {
            return VisibleModel::from_model(self.model, coloring).map_err(Raise::runtime);
        }
        let mut shown = self.model.clone();
        for id in self.model.members(Id::ROOT).filter(|id| !self.session.selected.contains(id)) {
            shown.edit(id, |entity| entity.hidden = true);
        }
        VisibleModel::from_model(&shown, coloring).map_err(Raise::runtime)
    }
}

fn refuse_skp(path: &Path) -> Result<(), Raise> {
    if sketchrig_export::format_of(path) != Some(ExportFormat::Skp) {
        return Ok(());
    }
    Err(Raise::not_simulated(
        "SketchUp reads and writes .skp files, but the Sketchrig host does not; a name that ends in .json \
         uses the simulator's own format",
    ))
}

fn open(path: &Path) -> Result<Model, Raise> {
    refuse_skp(path)?;
    Model::open(path).map_err(Raise::io)
}

fn save(model: &Model, path: &Path) -> Result<bool, Raise> {
    refuse_skp(path).map(|()| model.save(path).is_ok())
}

fn digest(path: &Path) -> Answer {
    let mut hasher = DefaultHasher::new();
    read_bytes(path).map_err(Raise::io)?.hash(&mut hasher);
    Ok(Value::Int(hasher.finish() as i64))
}
