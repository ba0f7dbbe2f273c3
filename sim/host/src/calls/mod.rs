//! The facade's commands, carried out on the model.
//!
//! Ruby checks what SketchUp checks of its arguments; this side checks what the model relies on, before
//! it changes anything. Lengths arrive and leave in inches.

mod additions;
mod arguments;
mod attributes;
mod browser;
mod changes;
mod cleanup;
mod comparing;
mod drawing;
mod edit_context;
mod exchange;
mod fields;
mod files;
mod geom;
mod history;
mod images;
mod installation;
mod libraries;
mod lists;
mod marks;
mod news;
mod picking;
mod pictures;
mod reading;
mod records;
mod resources;
mod scenes;
mod structure;
mod textures;

pub use installation::template;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::time::Instant;

use arguments::Arguments;
use history::History;
use news::News;
use rustc_hash::FxHashSet;
use sketchrig_drawing::Index;
use sketchrig_model::{Id, Kind, Model};
use sketchrig_picking::Picker;

use crate::link::Link;
use crate::marshal::Value;

/// What lasts between Ruby's calls on one model.
pub(crate) struct CallState {
    index: Index,
    picker: Picker,
    /// The edit count at which the picker last read the model's feed.
    picker_edit_count: u64,
    history: History,
    /// The entities that Ruby knows by the ids -1, -2 and so on, and how many it has been told of.
    pending: Vec<Id>,
    pending_told: usize,
    news: News,
    /// New entities whose records Ruby is about to want.
    fresh: Vec<Id>,
    /// The first failure of the commands since the last reply.
    failure: Option<Raise>,
    /// The definitions of whose contents Ruby has been given a handle.
    seen_inside: RefCell<FxHashSet<Id>>,
    model_was_replaced: bool,
    /// Each classification schema that has been read, after its file.
    schemas: Vec<(sketchrig_model::Bytes, sketchrig_formats::SchemaTypes)>,
    /// The model as a test assertion found it.
    kept_model: Option<Box<Model>>,
    /// The ids of the assumed and contested behaviours that commands have relied on.
    assumed: BTreeSet<&'static str>,
}

/// Why [`CallState::serve`] has returned.
#[derive(PartialEq)]
pub(crate) enum Pause {
    Report(serde_json::Value),
    /// Ruby waits for a [`CallState::reply`].
    WantsSnippet,
}

/// An exception for Ruby to raise.
#[derive(Debug)]
struct Raise {
    class: &'static str,
    message: String,
}

type Answer = Result<Value, Raise>;

/// One command under way.
struct Call<'a> {
    model: &'a mut Model,
    state: &'a mut CallState,
    arguments: Arguments,
}

impl CallState {
    pub fn new(model: &mut Model) -> Self {
        Self {
            index: Index::new(model),
            picker: Picker::default(),
            picker_edit_count: model.edit_count(),
            history: History::default(),
            pending: Vec::new(),
            pending_told: 0,
            news: News::starting_at(model),
            fresh: Vec::new(),
            failure: None,
            seen_inside: RefCell::default(),
            model_was_replaced: false,
            schemas: Vec::new(),
            kept_model: None,
            assumed: BTreeSet::new(),
        }
    }

    /// Takes up a model that others may have edited since [`CallState::detach`].
    pub fn attach(&mut self, model: &mut Model) {
        self.index = Index::new(model);
        if self.picker_edit_count != model.edit_count() {
            self.picker = Picker::default();
        }
        self.news.take(model);
    }

    pub fn has_open_operation(&self) -> bool {
        self.history.is_open()
    }

    /// Ends the open operation, keeping its edits or not. Returns whether Ruby has opened another model.
    pub fn detach(&mut self, model: &mut Model, keep: bool) -> bool {
        if !keep {
            model.rollback();
        }
        self.history.commit(model, false);
        model.track_changes(false);
        std::mem::take(&mut self.model_was_replaced)
    }

    /// Carries out commands until Ruby has something for the caller.
    pub fn serve(
        &mut self,
        model: &mut Model,
        link: &mut Link,
        deadline: Option<Instant>,
    ) -> io::Result<Pause> {
        loop {
            let mut commands = Arguments::of(link.receive(deadline)?);
            let wants_reply = commands.value() == Value::Bool(true);
            let (mut answer, mut report) = (Value::Nil, None);
            for mut arguments in commands.rest().map(Arguments::of) {
                match arguments.text().unwrap_or_default().as_str() {
                    "next_snippet" => return Ok(Pause::WantsSnippet),
                    "report" => report = Some(arguments.value().into_json()),
                    name => answer = Call { model, state: self, arguments }.run(name),
                }
            }
            if wants_reply {
                self.read_news(model);
                let sent = link.send(&self.with_news(model, answer), deadline);
                // Ruby is busy with the reply, so this takes none of its time.
                self.finish_feed(model);
                self.index.prepare(model);
                sent?;
            } else {
                self.catch_up(model);
            }
            if let Some(report) = report {
                return Ok(Pause::Report(report));
            }
        }
    }

    /// The answer, with everything that Ruby must learn to keep its cache right. A number or nil
    /// goes bare if there is nothing to learn.
    pub fn reply(&mut self, model: &mut Model, answer: Value) -> Value {
        self.catch_up(model);
        self.with_news(model, answer)
    }

    fn with_news(&mut self, model: &Model, answer: Value) -> Value {
        let [stale, erased] = self.news.take(model);
        let ids =
            |ids: &[Id]| (!ids.is_empty()).then(|| Value::list(ids.iter().map(|id| id.get())));
        let fresh = self.fresh.drain(..).filter(|id| model.get(*id).is_some());
        let fresh = fresh.inspect(|id| self.news.note_cached(*id));
        let fresh: Vec<_> = fresh.map(|id| (id.get().into(), records::record(model, id))).collect();
        let others = [
            self.failure.take().map(|raise| Value::from([raise.class.to_owned(), raise.message])),
            ids(&self.pending[self.pending_told..]),
            ids(&stale),
            ids(&erased),
            (!fresh.is_empty()).then_some(Value::Hash(fresh)),
            self.history.take_events(),
        ];
        self.pending_told = self.pending.len();
        if others.iter().all(Option::is_none) && matches!(answer, Value::Nil | Value::Int(_)) {
            return answer;
        }
        Value::list([Some(answer)].into_iter().chain(others))
    }

    fn catch_up(&mut self, model: &mut Model) {
        self.read_news(model);
        self.finish_feed(model);
    }

    fn read_news(&mut self, model: &Model) {
        self.news.read(model, self.pending.len() > self.pending_told);
    }

    /// Hands the touched entities to the indexes, and empties the feed.
    fn finish_feed(&mut self, model: &mut Model) {
        self.picker.finish_feed(model);
        self.picker_edit_count = model.edit_count();
        self.index.drain(model);
    }
}

impl Call<'_> {
    /// Outside an operation, each command that edits is an undo step of its own.
    fn run(mut self, name: &str) -> Value {
        let answer = self.dispatch(name);
        if name == "push_pull" && !self.state.history.is_in_operation() {
            self.purge_empty_groups_beside_push();
        }
        if !self.state.history.is_open() && self.model.has_open_changes() {
            self.end_step();
        }
        answer.unwrap_or_else(|raise| {
            self.state.failure.get_or_insert(raise);
            Value::Nil
        })
    }

    fn dispatch(&mut self, name: &str) -> Answer {
        let families = [
            Self::read,
            Self::build,
            Self::change,
            Self::fields,
            Self::attributes,
            Self::history,
            Self::structure,
            Self::lists,
        ];
        let rare = [
            Self::resources,
            Self::images,
            Self::textures,
            Self::scenes,
            Self::files,
            Self::exchange,
            Self::libraries,
            Self::additions,
            Self::pictures,
            Self::picking,
            Self::geom,
            Self::browser,
            Self::installation,
            Self::comparing,
        ];
        let answer = families.into_iter().chain(rare).find_map(|family| family(self, name));
        answer.unwrap_or_else(|| {
            Err(Raise::runtime(format_args!("the host has no command {name:?}")))
        })
    }

    /// Runs `create`, and puts what it adds to `definition` on the active tag.
    fn creating<T>(
        &mut self,
        definition: Id,
        create: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Raise> {
        self.model.check_capacity(1).map_err(Raise::runtime)?;
        let first = self.model.next_id();
        let created = create(self);
        if let Some(tag) = self.active_tag() {
            for id in (first..self.model.next_id()).filter_map(Id::new) {
                let wants_tag = self.model.get(id).is_some_and(|entity| {
                    let is_drawn = !matches!(entity.kind, Kind::Vertex(_) | Kind::Curve(_));
                    is_drawn && entity.parent == Some(definition) && entity.layer.is_none()
                });
                if wants_tag {
                    self.model.edit(id, |entity| entity.layer = Some(tag));
                }
            }
        }
        Ok(created)
    }

    /// Notes that the outcome rests on a behaviour whose probes are assumed or contested.
    fn assume(&mut self, behaviour: &'static str) {
        self.state.assumed.insert(behaviour);
    }

    fn active_tag(&self) -> Option<Id> {
        self.model.live(self.model.settings.active_layer).filter(|tag| *tag != Id::DEFAULT_LAYER)
    }

    fn handle(&self, id: Id) -> Value {
        self.revealed(id).into()
    }

    fn handles(&self, ids: impl IntoIterator<Item = Id>) -> Value {
        Value::Integers(ids.into_iter().map(|id| self.revealed(id)).collect())
    }

    /// The handle, with a note that Ruby has seen inside the entity's parent.
    fn revealed(&self, id: Id) -> i64 {
        self.state.seen_inside.borrow_mut().extend(self.model[id].parent);
        records::handle(self.model, id)
    }
}

macro_rules! exceptions {
    ($($name:ident: $class:literal,)*) => {
        impl Raise {$(
            fn $name(message: impl ToString) -> Self {
                Self { class: $class, message: message.to_string() }
            }
        )*}
    };
}

exceptions! {
    argument: "ArgumentError",
    wrong_type: "TypeError",
    runtime: "RuntimeError",
    io: "IOError",
    not_simulated: "SketchrigHost::NotSimulated",
}
