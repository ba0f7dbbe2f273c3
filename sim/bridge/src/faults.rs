//! Faults on demand: what can go wrong.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    /// The user is partway through a Move, so edits are refused.
    UserGesture,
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

    /// The word for the requests that set it off, unless it starts at once.
    pub fn trigger(&self) -> &str {
        self.on.as_deref().unwrap_or("edit").trim()
    }

    pub(crate) fn starts_at_once(&self) -> bool {
        self.on.is_none() && self.skip == 0 && !self.fault.hits_a_request()
    }

    pub(crate) fn ends_at(&self, now: Duration) -> Duration {
        self.ms.map_or(Duration::MAX, |ms| now + Duration::from_millis(ms.into()))
    }
}

impl FaultKind {
    pub(crate) const ALL: [Self; 13] = [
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
        Self::UserGesture,
        Self::Recover,
    ];

    /// What a seed draws from. A longer list would change the faults of every seed that users have kept.
    pub(crate) const DRAWN: &[Self] = Self::ALL.split_at(11).0;

    /// Whether it happens to one request, rather than to SketchUp between two ticks.
    pub(crate) fn hits_a_request(self) -> bool {
        matches!(self, Self::CutRequest | Self::CutReply | Self::LoseReply | Self::DelayReply)
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// People type these names, so case and stray spaces do not matter.
impl<'de> Deserialize<'de> for FaultKind {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(deserializer)?;
        let is_named = |kind: &Self| kind.to_string().eq_ignore_ascii_case(typed.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let known = Self::ALL.map(|kind| kind.to_string()).join(", ");
            serde::de::Error::custom(format_args!("{typed:?} is no fault; use one of {known}"))
        })
    }
}

fn once() -> u32 {
    1
}
