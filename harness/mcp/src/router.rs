//! A group of tools: what each is called, takes and does.

use std::future::Future;
use std::pin::Pin;
use std::sync::Arc;

use rmcp::model::{Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use sketchrig_project::{Object, read_request};

use crate::{Call, Failure, Reply, schema};

type Running = Pin<Box<dyn Future<Output = Result<Reply, Failure>> + Send>>;

/// What a tool changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// Writes a new file, and leaves the scene and the design alone.
    Exports,
    EditsScene,
    EditsProject,
}

/// How a tool presents itself.
#[derive(Debug, Clone, Copy)]
pub struct Spec {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    /// It may remove or overwrite something, rather than only add.
    pub destructive: bool,
    /// A second call with the same arguments changes nothing more.
    pub idempotent: bool,
    /// It can reach beyond the model and the project.
    pub open_world: bool,
}

impl Spec {
    pub const fn new(
        name: &'static str,
        title: &'static str,
        effect: Effect,
        description: &'static str,
    ) -> Self {
        let idempotent = matches!(effect, Effect::Reads);
        Self { name, title, description, effect, destructive: false, idempotent, open_world: false }
    }

    #[must_use]
    pub const fn destructive(self) -> Self {
        Self { destructive: true, ..self }
    }

    #[must_use]
    pub const fn idempotent(self) -> Self {
        Self { idempotent: true, ..self }
    }

    #[must_use]
    pub const fn open_world(self) -> Self {
        Self { open_world: true, ..self }
    }
}

#[derive(Clone, Default)]
pub struct Router {
    routes: Vec<Route>,
}

#[derive(Clone)]
pub(crate) struct Route {
    pub spec: Spec,
    schema: Arc<Object>,
    handler: Arc<dyn Fn(Call, Object) -> Running + Send + Sync>,
}

impl Router {
    /// Adds a tool that takes an `A`, and the `project_path` that [`Call::in_project`] uses.
    #[must_use]
    pub fn project_tool<A, F>(self, spec: Spec, handler: fn(Call, A) -> F) -> Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        self.raw_tool(spec, schema::with_project_path::<A>(), move |call, mut arguments| {
            let path = arguments.shift_remove(schema::PROJECT_PATH);
            let read = call.choose_project(path).and_then(|()| Ok(read_request(arguments.into())?));
            let running = read.map(|arguments| handler(call, arguments));
            async move { running?.await }
        })
    }

    /// Adds a tool that takes an `A`, and needs no project.
    #[must_use]
    pub fn tool<A, F>(self, spec: Spec, handler: fn(Call, A) -> F) -> Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        self.raw_tool(spec, schema::of::<A>(), move |call, arguments| {
            let running = read_request(arguments.into()).map(|arguments| handler(call, arguments));
            async move { running?.await }
        })
    }

    /// Adds a tool that reads its own arguments.
    #[must_use]
    pub fn raw_tool<F>(
        mut self,
        spec: Spec,
        schema: Object,
        handler: impl Fn(Call, Object) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Reply, Failure>> + Send + 'static,
    {
        let handler =
            Arc::new(move |call, arguments| Box::pin(handler(call, arguments)) as Running);
        self.routes.push(Route { spec, schema: Arc::new(schema), handler });
        self
    }

    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.routes.extend(other.routes);
        self
    }

    pub(crate) fn route(&self, name: &str) -> Option<&Route> {
        self.routes.iter().find(|route| route.spec.name == name)
    }

    pub(crate) fn tools(&self) -> Vec<Tool> {
        self.routes.iter().map(Route::tool).collect()
    }
}

impl Route {
    pub async fn run(&self, call: Call, mut arguments: Object) -> Result<Reply, Failure> {
        schema::forgive(&self.schema, &mut arguments);
        let outcome = (self.handler)(call, arguments).await;
        outcome.map_err(|failure| {
            failure.or_next(format!("Correct it and call {} again.", self.spec.name))
        })
    }

    fn tool(&self) -> Tool {
        let Spec { name, title, description, effect, destructive, idempotent, open_world } =
            self.spec;
        let annotations = ToolAnnotations::new()
            .read_only(effect == Effect::Reads)
            .destructive(destructive)
            .idempotent(idempotent)
            .open_world(open_world);
        Tool::new(name, description, self.schema.clone())
            .with_title(title)
            .with_annotations(annotations)
    }
}
