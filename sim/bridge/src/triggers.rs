//! Choosing the request that a fault happens to.

use std::collections::BTreeMap;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use sketchrig_protocol::rpc::{self, Request};
use sketchrig_protocol::{Effect, Operation, Params, tools};

use crate::{Fault, FaultKind, RandomFaults};

/// What became of the faults that wait for a request.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FaultTally {
    pub fired: BTreeMap<FaultKind, usize>,
    /// Armed, and never set off: a test that counts on one of these has tested nothing.
    pub unfired: Vec<Fault>,
}

#[derive(Debug)]
pub(crate) struct Triggers {
    armed: Vec<Armed>,
    random: Option<(RandomFaults, ChaCha8Rng)>,
    fired: BTreeMap<FaultKind, usize>,
}

#[derive(Debug)]
struct Armed {
    fault: Fault,
    skipped: u32,
    hits: u32,
}

impl Triggers {
    pub fn new(random: Option<RandomFaults>) -> Self {
        let random = random.map(|mix| (mix, ChaCha8Rng::seed_from_u64(mix.seed)));
        Self { armed: Vec::new(), random, fired: BTreeMap::new() }
    }

    pub fn arm(&mut self, fault: Fault) {
        self.armed.push(Armed { fault, skipped: 0, hits: 0 });
    }

    pub fn disarm(&mut self) {
        (self.armed, self.random) = Default::default();
    }

    pub fn tally(&self) -> FaultTally {
        let unfired = self.armed.iter().filter(|it| it.hits == 0).map(|it| it.fault.clone());
        FaultTally { fired: self.fired.clone(), unfired: unfired.collect() }
    }

    /// The fault that this request sets off, if any. Call it once per request.
    pub fn draw(&mut self, request: &Request<'_>) -> Option<Fault> {
        if request.method == rpc::AUTH {
            return None;
        }
        let fault = self.draw_armed(request).or_else(|| self.draw_random())?;
        *self.fired.entry(fault.fault).or_default() += 1;
        Some(fault)
    }

    fn draw_armed(&mut self, request: &Request<'_>) -> Option<Fault> {
        self.armed.retain(|armed| armed.hits < armed.fault.times);
        if self.armed.is_empty() {
            return None;
        }
        let names = names_of(request);
        let mut hit = None;
        for Armed { fault, skipped, hits } in &mut self.armed {
            if !names.iter().any(|name| name.eq_ignore_ascii_case(fault.trigger())) {
                continue;
            }
            if *skipped < fault.skip {
                *skipped += 1;
            } else if hit.is_none() {
                *hits += 1;
                hit = Some(fault.clone());
            }
        }
        hit
    }

    fn draw_random(&mut self) -> Option<Fault> {
        let (mix, random) = self.random.as_mut()?;
        let kind =
            *FaultKind::DRAWN.choose(random).filter(|_| random.random::<f64>() < mix.rate)?;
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
