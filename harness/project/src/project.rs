use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use sketchrig_files::{FileError, Locator, parse_json, read_json, read_text};
use sketchrig_protocol::{Bounds, Point, TOLERANCE_MM};

use crate::library::Mistake;
use crate::{DesignModel, Entry, LIBRARY_FILE, Library, LibraryFile, MODEL_FILE};
use crate::{Origin, RULES_FILE, Rules, Space};

const OLD_MODEL_FILE: &str = ".design_model.json";
const PROFILE_VARIABLE: &str = "SKETCHUP_AGENT_DESIGN_RULES";
const ASSETS_VARIABLE: &str = "SKETCHUP_ASSETS";
/// Keeps the index's arithmetic finite, whatever a file says.
const INDEXED_MM_MAX: f64 = 1e12;

type SpaceIndex = RTree<GeomWithData<Rectangle<Point>, String>>;

/// A project as it was when opened. Opening writes nothing.
#[derive(Debug)]
pub struct Project {
    pub model: DesignModel,
    pub rules: Rules,
    pub library: Library,
    dir: PathBuf,
    model_path: PathBuf,
    text: String,
    space_index: OnceLock<SpaceIndex>,
}

/// The designer's own rules file, which `SKETCHUP_AGENT_DESIGN_RULES` names.
pub fn default_profile() -> Option<PathBuf> {
    std::env::var_os(PROFILE_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
}

impl Project {
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with_profile(dir.as_ref(), default_profile().as_deref())
    }

    pub fn open_with_profile(dir: &Path, profile: Option<&Path>) -> Result<Self, FileError> {
        let model_path = model_path(dir)?;
        let text = read_text(&model_path)?;
        Self::from_text(dir, model_path, text, profile)
    }

    pub(crate) fn from_text(
        dir: &Path,
        model_path: PathBuf,
        text: String,
        profile: Option<&Path>,
    ) -> Result<Self, FileError> {
        Ok(Self {
            model: parse_json(&model_path, &text)?,
            rules: Rules::read(Some(dir), profile)?,
            library: Library::read(dir)?,
            dir: std::path::absolute(dir).map_err(|it| FileError::io(dir, "find it", &it))?,
            model_path,
            text,
            space_index: OnceLock::new(),
        })
    }

    /// The folder, as an absolute path.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn model_path(&self) -> &Path {
        &self.model_path
    }

    /// The model file's text, for what [`DesignModel`] passes over.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Finds the lines of the model file's fields.
    pub fn locator(&self) -> Locator<'_> {
        Locator::new(&self.text)
    }

    /// What marks this project's geometry in a scene. Moving the folder does not change it, nor,
    /// after the first save, does renaming the project.
    pub fn id(&self) -> String {
        let DesignModel { metadata, project_name, created_at, .. } = &self.model;
        let derived = || derived_id(project_name, created_at.as_deref());
        metadata.project_id.clone().unwrap_or_else(derived)
    }

    /// The smallest space that holds the point; of equals, the first by id.
    pub fn space_at(&self, point: Point) -> Option<(&str, &Space)> {
        let near = self.spaces_meeting(Bounds { min: point, max: point });
        near.filter(|(_, space)| space.contains(point))
            .min_by(|a, b| a.1.floor_area_mm2().total_cmp(&b.1.floor_area_mm2()).then(a.0.cmp(b.0)))
    }

    /// The spaces whose boxes meet this one, in no particular order.
    pub fn spaces_meeting(&self, bounds: Bounds) -> impl Iterator<Item = (&str, &Space)> {
        let index = self.space_index.get_or_init(|| {
            let spaces = self.model.spaces.iter();
            let boxes =
                spaces.map(|(id, space)| GeomWithData::new(indexed(extent(space)), id.clone()));
            RTree::bulk_load(boxes.collect())
        });
        let envelope = rstar::RTreeObject::envelope(&indexed(bounds));
        let found = index.locate_in_envelope_intersecting(envelope);
        found.filter_map(|it| Some((it.data.as_str(), self.model.spaces.get(&it.data)?)))
    }

    /// Tells the index of a space that an edit has added or changed. The old box may stay, as every
    /// hit is checked against the space itself.
    pub(crate) fn index_space(&mut self, id: &str) {
        if let Some((index, space)) = self.space_index.get_mut().zip(self.model.spaces.get(id)) {
            index.insert(GeomWithData::new(indexed(extent(space)), id.to_owned()));
        }
    }

    /// The first of an instance's path, the entry's path and the project's cache that is a file.
    pub(crate) fn find_asset(&self, own_path: Option<&str>, entry: &Entry) -> Option<PathBuf> {
        let cached = format!("assets/components/{}.skp", entry.id);
        let cached = crate::store::is_plain_name(&entry.id).then_some(cached.as_str());
        let written = [own_path, entry.assets.skp_path.as_deref(), cached];
        written.into_iter().flatten().filter_map(|it| self.expand(it)).find(|path| path.is_file())
    }

    fn expand(&self, written: &str) -> Option<PathBuf> {
        // Projects move between Windows and macOS, and Windows takes either slash.
        let written = written.replace('\\', "/");
        Some(match written.strip_prefix("${SKETCHUP_ASSETS}") {
            Some(rest) => {
                let root = std::env::var_os(ASSETS_VARIABLE)?;
                self.dir.join(root).join(rest.trim_start_matches('/'))
            }
            None => self.dir.join(written),
        })
    }
}

impl Rules {
    /// The rules in force in a project folder, or outside any.
    pub fn read(dir: Option<&Path>, profile: Option<&Path>) -> Result<Self, FileError> {
        let mut rules = Self::built_in();
        if let Some(profile) = profile {
            let file = read_json(profile).map_err(|error| FileError {
                message: format!("{} ({PROFILE_VARIABLE} names this file)", error.message),
                ..error
            })?;
            rules.overlay(file, Origin::Profile);
        }
        if let Some(Some(file)) = dir.map(|dir| read_optional(&dir.join(RULES_FILE))).transpose()? {
            rules.overlay(file, Origin::Project);
        }
        Ok(rules)
    }
}

impl Library {
    /// The library of a project folder.
    pub fn read(dir: &Path) -> Result<Self, FileError> {
        let path = dir.join(LIBRARY_FILE);
        let Some(file) = read_optional::<LibraryFile>(&path)? else { return Ok(Self::default()) };
        Self::try_from(file).or_else(|(field, message): Mistake| {
            let field: Vec<&str> = field.iter().map(String::as_str).collect();
            Err(Locator::new(&read_text(&path)?).error(&path, &field, message))
        })
    }
}

pub(crate) fn model_path(dir: &Path) -> Result<PathBuf, FileError> {
    let found = [MODEL_FILE, OLD_MODEL_FILE].map(|name| dir.join(name));
    found.into_iter().find(|path| path.exists()).ok_or_else(|| {
        let message = match dir {
            _ if dir.is_file() => "this is a file; name the project's folder".to_owned(),
            _ if dir.is_dir() => format!("there is no {MODEL_FILE} here; start a project first"),
            _ => "there is no such folder; check the path, or start a project there".to_owned(),
        };
        FileError { io_kind: Some(std::io::ErrorKind::NotFound), ..FileError::new(dir, message) }
    })
}

pub(crate) fn read_optional<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, FileError> {
    match read_json(path) {
        Err(error) if error.is_not_found() => Ok(None),
        read => read.map(Some),
    }
}

pub(crate) fn derived_id(name: &str, created_at: Option<&str>) -> String {
    let digest = Sha256::digest(format!("{}\n{name}", created_at.unwrap_or_default()));
    hex::encode(&digest[..8])
}

/// A footprint may reach outside bounds that a hand edit left stale.
fn extent(space: &Space) -> Bounds {
    let corners = space.footprint.iter().flatten().map(|&[x, y, _]| [x, y, space.bounds.min[2]]);
    Bounds::around(corners).map_or(space.bounds, |footprint| footprint.union(space.bounds))
}

fn indexed(bounds: Bounds) -> Rectangle<Point> {
    let finite =
        |it: f64| if it.is_nan() { 0.0 } else { it.clamp(-INDEXED_MM_MAX, INDEXED_MM_MAX) };
    let min = bounds.min.map(|it| finite(it - TOLERANCE_MM));
    Rectangle::from_corners(min, bounds.max.map(|it| finite(it + TOLERANCE_MM)))
}
