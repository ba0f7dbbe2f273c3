//! Faults on demand: what can go wrong, and choosing the request that it happens to.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sketchrig_protocol::rpc::{self, Request};
use sketchrig_protocol::{Effect, Operation, Params, tools};

/// The contents of a `--faults` file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FaultFile {
    pub faults: Vec<Fault>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub fault: FaultKind,
    /// The requests that set it off: `any`, `edit`, or a method, tool, operation type or operation
    /// id. Without it, a fault of a request or a reply waits for an edit, and any other starts at once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<String>,
    /// How many such requests pass unharmed first.
    #[serde(default)]
    pub skip: u32,
    /// How many it then hits.
    #[serde(default = "once")]
    pub times: u32,
    /// How long a lasting fault lasts. Without it, until `recover`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ms: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// SketchUp is working, so no tick runs.
    Busy,
    /// A dialog holds the timers, as others have seen on macOS; on the wire it is `Busy`.
    ModalDialog,
    NoModel,
    /// The user opens a new, empty model.
    SwitchModel,
    /// The user draws a box, as an undo step of their own.
    UserEdit,
    /// The bridge takes in a few bytes per tick.
    SlowReader,
    /// The next edit that fails half way keeps what it had done.
    FailRollback,
    /// Ends every lasting fault, and disarms the rest.
    Recover,
    /// The connection is cut in the middle of the request, which does not run.
    CutRequest,
    /// The request runs, and the connection is cut in the middle of its reply.
    CutReply,
    /// The request runs, and its reply is never sent.
    LoseReply,
    /// The request runs, and its reply waits, with those behind it.
    DelayReply,
}

/// Faults drawn from a seed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RandomFaults {
    pub seed: u64,
    /// The chance of a fault for each request, from 0 to 1.
    pub rate: f64,
    /// The longest that a lasting fault lasts.
    pub ms_max: u32,
}

impl RandomFaults {
    pub fn new(seed: u64) -> Self {
        Self { seed, rate: 0.1, ms_max: 500 }
    }
}

impl Fault {
    pub fn new(fault: FaultKind) -> Self {
        Self { fault, on: None, skip: 0, times: once(), ms: None }
    }

    pub(crate) fn starts_at_once(&self) -> bool {
        self.on.is_none() && self.skip == 0 && !self.fault.hits_a_request()
    }

    pub(crate) fn ends_at(&self, now: Duration) -> Duration {
        self.ms.map_or(Duration::MAX, |ms| now + Duration::from_millis(ms.into()))
    }
}

impl FaultKind {
    const ALL: [Self; 12] = [
        Self::Busy,
        Self::ModalDialog,
        Self::NoModel,
        Self::SwitchModel,
        Self::UserEdit,
        Self::SlowReader,
        Self::FailRollback,
        Self::CutRequest,
        Self::CutReply,
        Self::LoseReply,
        Self::DelayReply,
        Self::Recover,
    ];

    /// Whether it happens to one request, rather than to SketchUp between two ticks.
    pub(crate) fn hits_a_request(self) -> bool {
        matches!(self, Self::CutRequest | Self::CutReply | Self::LoseReply | Self::DelayReply)
    }

    fn name(self) -> String {
        rpc::to_json(&self).get().trim_matches('"').to_owned()
    }
}

/// People type these names, so case and stray spaces do not matter.
impl<'de> Deserialize<'de> for FaultKind {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(deserializer)?;
        let is_named = |kind: &Self| kind.name().eq_ignore_ascii_case(typed.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            serde::de::Error::custom(format_args!("{typed:?} is no fault; use one of {known}"))
        })
    }
}

fn once() -> u32 {
    1
}

/// The faults that are waiting for a request.
#[derive(Debug)]
pub(crate) struct Triggers {
    pub armed: Vec<Fault>,
    random: Option<(RandomFaults, ChaCha8Rng)>,
}

impl Triggers {
    pub fn new(random: Option<RandomFaults>) -> Self {
        let random = random.map(|mix| (mix, ChaCha8Rng::seed_from_u64(mix.seed)));
        Self { armed: Vec::new(), random }
    }

    pub fn disarm(&mut self) {
        *self = Self::new(None);
    }

    /// The fault that this request sets off, if any. Call it once per request.
    pub fn draw(&mut self, request: &Request<'_>) -> Option<Fault> {
        if request.method == rpc::AUTH {
            return None;
        }
        self.draw_armed(request).or_else(|| self.draw_random())
    }

    fn draw_armed(&mut self, request: &Request<'_>) -> Option<Fault> {
        self.armed.retain(|fault| fault.times > 0);
        if self.armed.is_empty() {
            return None;
        }
        let names = names_of(request);
        let mut hit = None;
        for fault in &mut self.armed {
            let on = fault.on.as_deref().unwrap_or("edit").trim();
            if !names.iter().any(|name| name.eq_ignore_ascii_case(on)) {
                continue;
            }
            if fault.skip > 0 {
                fault.skip -= 1;
            } else if hit.is_none() {
                fault.times -= 1;
                hit = Some(fault.clone());
            }
        }
        hit
    }

    fn draw_random(&mut self) -> Option<Fault> {
        let (mix, random) = self.random.as_mut()?;
        let (_recover, harmful) = FaultKind::ALL.split_last()?;
        let kind = *harmful.choose(random).filter(|_| random.random::<f64>() < mix.rate)?;
        Some(Fault { ms: Some(random.random_range(0..=mix.ms_max)), ..Fault::new(kind) })
    }
}

/// Every word by which `on` can name the request.
fn names_of(request: &Request<'_>) -> Vec<String> {
    let mut names = vec!["any".to_owned(), request.method.to_string()];
    let params = Params::of("params", request.params).unwrap_or_default();
    let mut edits = false;
    if let Some(tool) = params.peek::<String>("name") {
        edits = !tools::is_read_only(&tool);
        names.push(tool);
    }
    let operations = params.peek("operations").unwrap_or(Vec::from_iter(request.params));
    for operation in operations.into_iter().flat_map(|raw| Operation::parse("", Some(raw))) {
        edits |= operation.action.effect() == Effect::Edits;
        names.extend([operation.action.operation_type().to_owned(), operation.operation_id]);
    }
    names.extend(edits.then(|| "edit".to_owned()));
    names
}
