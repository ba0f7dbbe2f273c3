//! A project's previews: `<recipe>/<bundle id>/` and `live/<session>/`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use sketchrig_files::{FileError, is_plain_name, to_pretty_json};

use crate::command::without_code;
use crate::disk::{self, Durability};
use crate::{Artifact, Bundle, Head, LiveSession, Manifest, Name, SOFTWARE, Summary, bundle};

const TOP_FOLDER: &str = ".cli-anything";
const LIVE_FOLDER: &str = "live";
/// Holds a file for each recipe with the id of its newest bundle, so that no folder is listed.
const NEWEST_FOLDER: &str = ".newest";
const STAGING_FOLDER: &str = ".staging";
pub const DEFAULT_SESSION: &str = "main";

#[derive(Debug, Clone)]
pub struct Store {
    root: PathBuf,
}

/// A bundle before it has an id, a time or a folder.
#[derive(Debug)]
pub struct Draft {
    pub recipe: Name,
    pub manifest: Manifest,
    pub summary: Summary,
    /// Each artifact with its file's name. Its `path` and `bytes` are filled in.
    pub files: Vec<(Artifact, Name, Content)>,
}

#[derive(Debug)]
pub enum Content {
    Bytes(Vec<u8>),
    /// A file of a published bundle.
    Shared(PathBuf),
}

impl Store {
    /// Nothing is made until something is published.
    pub fn of_project(dir: &Path) -> Result<Self, FileError> {
        if !dir.is_dir() {
            let error = FileError::new(dir, "there is no such folder; name the project's folder");
            return Err(FileError { io_kind: Some(io::ErrorKind::NotFound), ..error });
        }
        Ok(Self { root: disk::absolute(dir)?.join(TOP_FOLDER).join("previews").join(SOFTWARE) })
    }

    /// Whether `path` is part of some project's previews.
    pub fn keeps(path: &Path) -> bool {
        path.iter().any(|name| name == TOP_FOLDER)
    }

    /// The bundle appears by one rename, with all its files.
    pub fn publish(&self, draft: Draft) -> Result<Bundle, FileError> {
        let _lock = disk::lock(&self.root)?;
        self.write(draft).map_err(|error| FileError::io(&self.root, "publish the preview", &error))
    }

    /// The newest bundle of a recipe that can still be read.
    pub fn latest(&self, recipe: &Name) -> Option<Bundle> {
        let noted = fs::read_to_string(self.root.join(NEWEST_FOLDER).join(recipe.as_str()));
        noted.ok().and_then(|id| self.bundle(recipe, &id)).or_else(|| {
            let all = names_in(&self.root.join(recipe.as_str()));
            let readable = all.filter_map(|id| self.bundle(recipe, &id));
            readable.max_by(|one, other| one.manifest.created_at.cmp(&other.manifest.created_at))
        })
    }

    /// The newest bundle of any of these recipes.
    pub fn latest_of(&self, recipes: impl IntoIterator<Item = Name>) -> Option<Bundle> {
        let each = recipes.into_iter().filter_map(|recipe| self.latest(&recipe));
        each.max_by(|one, other| one.manifest.created_at.cmp(&other.manifest.created_at))
    }

    /// The recipes that have been published.
    pub fn recipes(&self) -> impl Iterator<Item = Name> {
        names_in(&self.root).filter(|name| name != LIVE_FOLDER).filter_map(|it| it.parse().ok())
    }

    /// A bundle by its id alone, which ends in its recipe.
    pub fn find(&self, id: &str) -> Option<Bundle> {
        self.bundle(&id.splitn(3, '_').nth(2)?.parse().ok()?, id)
    }

    /// It need not exist yet.
    pub fn session(&self, name: &Name) -> LiveSession {
        LiveSession { dir: self.root.join(LIVE_FOLDER).join(name.as_str()) }
    }

    pub fn default_session(&self) -> LiveSession {
        LiveSession { dir: self.root.join(LIVE_FOLDER).join(DEFAULT_SESSION) }
    }

    /// With no name: an active session if there is any, and of those the last updated.
    pub fn chosen_session(&self, name: Option<&Name>) -> LiveSession {
        if let Some(name) = name {
            return self.session(name);
        }
        let heads = self.sessions().filter_map(|session| Some((session.head().ok()??, session)));
        let last = heads.max_by_key(|(head, _)| (head.is_active(), head.updated_at.clone()));
        last.map_or_else(|| self.default_session(), |(_, session)| session)
    }

    /// Whether an edit has a step to add. A session that cannot be read counts, so that it is told of.
    pub fn is_live(&self) -> bool {
        let is_active = |head: Option<Head>| head.is_some_and(|head| head.is_active());
        self.sessions().any(|session| session.head().map_or(true, is_active))
    }

    pub fn sessions(&self) -> impl Iterator<Item = LiveSession> {
        let live = self.root.join(LIVE_FOLDER);
        names_in(&live).map(move |name| LiveSession { dir: live.join(name) })
    }

    fn bundle(&self, recipe: &Name, id: &str) -> Option<Bundle> {
        let dir = is_plain_name(id).then(|| self.root.join(recipe.as_str()).join(id))?;
        Bundle::open(&dir).ok()
    }

    fn write(&self, draft: Draft) -> io::Result<Bundle> {
        let Draft { recipe, mut manifest, summary, files } = draft;
        let (staging, shelf) = (self.root.join(STAGING_FOLDER), self.root.join(recipe.as_str()));
        self.prepare(&staging, &shelf)?;
        let staged = files.into_iter().map(|file| stage(&staging, file));
        manifest.artifacts = staged.collect::<io::Result<_>>()?;
        manifest.protocol_version = bundle::PROTOCOL.to_owned();
        manifest.software = SOFTWARE.to_owned();
        manifest.generator.command = without_code(manifest.generator.command);
        manifest.recipe = recipe.to_string();
        manifest.summary_path = bundle::SUMMARY_FILE.to_owned();
        manifest.warnings.clone_from(&summary.warnings);
        manifest.created_at = crate::now();
        manifest.bundle_id = unused_id(&shelf, &manifest);
        let put =
            |path: PathBuf, text: &str| disk::put(&path, text.as_bytes(), Durability::SurvivesKill);
        put(staging.join(bundle::SUMMARY_FILE), &to_pretty_json(&summary))?;
        put(staging.join(Bundle::FILE), &to_pretty_json(&manifest))?;

        let dir = shelf.join(&manifest.bundle_id);
        sketchrig_files::rename(&staging, &dir)?;
        put(self.root.join(NEWEST_FOLDER).join(recipe.as_str()), &manifest.bundle_id)?;
        Ok(Bundle { dir, manifest, summary })
    }

    fn prepare(&self, staging: &Path, shelf: &Path) -> io::Result<()> {
        disk::remove(staging)?;
        for folder in [&staging.join("artifacts"), shelf, &self.root.join(NEWEST_FOLDER)] {
            fs::create_dir_all(folder)?;
        }
        let ignore = self.root.join(".gitignore");
        if ignore.exists() { Ok(()) } else { disk::put(&ignore, b"*\n", Durability::SurvivesKill) }
    }
}

impl Draft {
    /// A new bundle with the files of `earlier`, unless one of them is gone or has another size.
    pub fn repeating(earlier: Bundle) -> Option<Self> {
        let shared = |artifact: &Artifact| {
            let path = earlier.file(&artifact.path).ok()?;
            let name = path.file_name()?.to_str()?.parse().ok()?;
            let is_whole = path.metadata().ok()?.len() == artifact.bytes;
            is_whole.then(|| (artifact.clone(), name, Content::Shared(path)))
        };
        let files = earlier.manifest.artifacts.iter().map(shared).collect::<Option<_>>()?;
        let Bundle { manifest, summary, .. } = earlier;
        let recipe = manifest.recipe.parse().ok()?;
        Some(Self { recipe, manifest: Manifest { cached: true, ..manifest }, summary, files })
    }
}

fn stage(
    staging: &Path,
    (artifact, name, content): (Artifact, Name, Content),
) -> io::Result<Artifact> {
    let path = format!("artifacts/{name}");
    let file = staging.join(&path);
    match content {
        Content::Bytes(bytes) => disk::put(&file, &bytes, Durability::SurvivesKill)?,
        Content::Shared(original) => disk::share(&original, &file)?,
    }
    Ok(Artifact { path, bytes: file.metadata()?.len(), ..artifact })
}

/// Such as `20270105T091500Z_1c7e55aa_quick`. The digits start the cache key, or, where that id is
/// taken, a hash of it and the exact time.
fn unused_id(shelf: &Path, manifest: &Manifest) -> String {
    let Manifest { created_at, cache_key, recipe, .. } = manifest;
    let second = created_at.split('.').next().unwrap_or_default().replace(['-', ':'], "");
    let mut digits = cache_key.rsplit(':').next().unwrap_or_default().to_owned();
    loop {
        let id = format!("{second}Z_{digits:.8}_{recipe}");
        if digits.bytes().all(|digit| digit.is_ascii_hexdigit()) && !shelf.join(&id).exists() {
            return id;
        }
        digits = hex::encode(Sha256::digest(digits + created_at));
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|it| is_plain_name(it))
}
