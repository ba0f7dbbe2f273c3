use std::path::{Path, PathBuf};

use serde::Serialize;
use sketchrig_bundles::{Bundle, Draft, Generator, Store};
use sketchrig_project::Project;
use sketchrig_protocol::{BlockerKind, Client};

use crate::snapshot::Ownership;
use crate::subject::{Subject, SubjectModel, fingerprint};
use crate::{PreviewError, Recipe, Request, Result, Source, plan, views};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A designer may be editing while the pictures are taken.
const ATTEMPTS_MAX: usize = 3;

/// Publishes the previews of one folder, on behalf of one command.
#[derive(Debug, Clone)]
pub struct Producer {
    pub(crate) store: Store,
    pub(crate) dir: PathBuf,
    pub(crate) profile: Option<PathBuf>,
    pub(crate) command: String,
    reuses: bool,
}

/// Whether a bundle still shows its source.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Freshness {
    /// `None` if that could not be found out.
    pub source_changed: Option<bool>,
    pub source_note: String,
}

impl Producer {
    /// `profile` is the designer's own rules file. `command` is recorded with what is published.
    pub fn new(dir: &Path, profile: Option<&Path>, command: String) -> Result<Self> {
        let store = Store::of_project(dir)?;
        let dir =
            std::path::absolute(dir).unwrap_or_else(|_| dir.to_owned()).components().collect();
        Ok(Self { store, dir, profile: profile.map(Path::to_owned), command, reuses: true })
    }

    /// With `force`, it takes new pictures even if nothing has changed.
    #[must_use]
    pub fn forcing(self, force: bool) -> Self {
        Self { reuses: !force, ..self }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Publishes a new bundle. It shares the files of the recipe's last one if the fingerprint of
    /// source, recipe and options is the same. A floor plan is always drawn from the design.
    pub async fn capture(&self, source: Source<'_>, request: &Request) -> Result<Bundle> {
        request.validate()?;
        let source = if request.recipe == Recipe::FloorPlan { Source::Sim } else { source };
        let mut attempts = 1..ATTEMPTS_MAX;
        loop {
            let outcome = self.capture_once(source, request).await;
            let blocker = outcome.as_ref().err().and_then(PreviewError::blocker);
            if blocker.is_none_or(|it| it.kind != BlockerKind::ModelChanged)
                || attempts.next().is_none()
            {
                return outcome;
            }
        }
    }

    /// The newest capture, of one recipe or of any. It never renders.
    pub fn latest(&self, recipe: Option<Recipe>) -> Result<Bundle> {
        let wanted = Recipe::ALL.iter().filter(|it| recipe.is_none_or(|recipe| recipe == **it));
        self.store.latest_of(wanted.map(|recipe| recipe.name())).ok_or_else(|| {
            let kind = recipe.map(|recipe| format!("{recipe} ")).unwrap_or_default();
            let dir = self.dir.display();
            PreviewError::Unavailable(format!("{dir} has no {kind}preview yet; capture one first"))
        })
    }

    /// Compares fingerprints. It never renders.
    pub async fn freshness(&self, bundle: &Bundle, source: Source<'_>) -> Freshness {
        let then = &bundle.manifest.source;
        let (source_changed, note) = match self.subject(source).await.map(|it| it.identity) {
            Err(error) => {
                (None, format!("it is not known whether the source has changed: {error}"))
            }
            Ok(now) if now.project_fingerprint == then.project_fingerprint => {
                (Some(false), "the source has not changed".to_owned())
            }
            Ok(now) if now.model_id != then.model_id => {
                (Some(true), "it is another model now".into())
            }
            Ok(now) if now.model_revision != then.model_revision => {
                (Some(true), "the bridge's model has changed".to_owned())
            }
            Ok(_) => (Some(true), "the design has changed".to_owned()),
        };
        Freshness { source_changed, source_note: note }
    }

    /// Whether the bridge's model holds another project's building, and nothing of this one.
    pub async fn finds_another_project(&self, client: &Client) -> Result<bool> {
        let SubjectModel::Bridge(remote, Some(project)) =
            self.subject(Source::Bridge(client)).await?.model
        else {
            return Ok(false);
        };
        let ownership = Ownership::ask(&remote, &project).await?;
        Ok(ownership.lacks_project && ownership.other_projects_objects > 0)
    }

    pub(crate) async fn subject<'a>(&self, source: Source<'a>) -> Result<Subject<'a>> {
        Subject::open(&self.dir, self.profile.as_deref(), source).await
    }

    pub(crate) fn publish(
        &self,
        mut draft: Draft,
        source: sketchrig_bundles::Source,
    ) -> Result<Bundle> {
        draft.manifest.source = source;
        draft.manifest.generator = Generator {
            entry_point: "sketchrig".to_owned(),
            harness_version: VERSION.to_owned(),
            command: self.command.clone(),
        };
        Ok(self.store.publish(draft)?)
    }

    async fn capture_once(&self, source: Source<'_>, request: &Request) -> Result<Bundle> {
        let (subject, recipe) = (self.subject(source).await?, request.recipe.name());
        // The id says which of a model's objects are the project's.
        let id = subject.model.project().map(Project::id);
        let key =
            cache_key(&(&subject.identity.project_fingerprint, id, request, &subject.warnings));
        let earlier =
            self.store.latest(&recipe).filter(|it| self.reuses && it.manifest.cache_key == key);
        if let Some(draft) = earlier.and_then(Draft::repeating) {
            return self.publish(draft, subject.identity);
        }
        let product = match (request.recipe, &subject.model) {
            (Recipe::FloorPlan, SubjectModel::Design(project)) => plan::draw(project, request)?,
            _ => views::take(&subject, request).await?,
        };
        let mut draft = product.into_draft(recipe, "capture", &subject.identity.project_name);
        draft.manifest.cache_key = key;
        self.publish(draft, subject.identity)
    }
}

pub(crate) fn cache_key(inputs: &impl Serialize) -> String {
    fingerprint(&(inputs, VERSION))
}
