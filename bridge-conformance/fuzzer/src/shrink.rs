//! Cuts a sequence down for as long as the sides still differ: whole requests first, then the
//! operations of traces, then fields and list items.

use serde_json::Value;
use sketchrig_protocol::rpc;

use super::comparison::Comparison;
use super::finding::Finding;
use super::generate::places_in;
use super::request::Request;
use super::side::Side;

const LISTS: [&str; 3] = ["entity_ids", "holes", "procedural_fallback"];
const ATTEMPTS_MAX: usize = 1500;
/// An attempt that ends in a hang or a crash takes a timeout or a restart, so it counts as many.
const SILENT_ATTEMPT_COST: usize = 100;

/// The error is a finding that did not show again, and so cannot be shrunk.
pub async fn shrink(
    finding: Finding,
    sides: &mut [Side<'_>; 2],
    must_stop: &dyn Fn() -> bool,
) -> Result<Finding, Finding> {
    let whole = finding.requests();
    let mut shrinker = Shrinker { best: finding, sides, must_stop, attempts_left: ATTEMPTS_MAX };
    // Twice, since what a bridge does may depend on where its ticks end.
    if !shrinker.attempt(&whole).await && !shrinker.attempt(&whole).await {
        return Err(shrinker.best);
    }
    loop {
        let before = shrinker.best.requests();
        shrinker.drop_requests().await;
        shrinker.drop_operations().await;
        if shrinker.best.requests() == before {
            shrinker.drop_parts().await;
        }
        if shrinker.best.requests() == before {
            return Ok(shrinker.best);
        }
    }
}

struct Shrinker<'s, 'a> {
    best: Finding,
    sides: &'s mut [Side<'a>; 2],
    must_stop: &'s dyn Fn() -> bool,
    attempts_left: usize,
}

impl Shrinker<'_, '_> {
    /// Keeps `candidate` if it too shows a difference.
    async fn attempt(&mut self, candidate: &[Request]) -> bool {
        if self.attempts_left == 0 || (self.must_stop)() {
            return false;
        }
        // What has been found is worth more than the error, which the run's next move meets again.
        let Ok(mut comparison) = Comparison::begin(self.sides).await else {
            self.attempts_left = 0;
            return false;
        };
        let found = comparison.play(candidate).await.err();
        let is_silence = found.as_ref().is_some_and(|finding| finding.difference.is_silence);
        let cost = if is_silence { SILENT_ATTEMPT_COST } else { 1 };
        self.attempts_left = self.attempts_left.saturating_sub(cost);
        found.map(|finding| self.best = finding).is_some()
    }

    /// The last request stays, since it is the one that shows the difference.
    async fn drop_requests(&mut self) {
        for size in halvings(self.best.history.len() - 1) {
            let mut start = 0;
            while start + size < self.best.history.len() {
                let mut candidate = self.best.requests();
                candidate.drain(start..start + size);
                if !self.attempt(&candidate).await {
                    start += size;
                }
            }
        }
    }

    async fn drop_operations(&mut self) {
        for position in (0..self.best.history.len()).rev() {
            for size in halvings(self.trace_length(position)) {
                let mut end = self.trace_length(position);
                while let Some(start) = end.min(self.trace_length(position)).checked_sub(size) {
                    self.attempt(&without_operations(self.best.requests(), position, start, size))
                        .await;
                    end = start;
                }
            }
            if self.trace_length(position) == 1 {
                self.attempt(&with_lone_operation(self.best.requests(), position)).await;
            }
        }
    }

    fn trace_length(&self, position: usize) -> usize {
        let request = self.best.history.get(position).map(|(request, _)| request);
        request.and_then(|it| it.params["operations"].as_array()).map_or(0, Vec::len)
    }

    /// From the back, so that taking out a list's item moves none that is still to be tried.
    async fn drop_parts(&mut self) {
        for position in (0..self.best.history.len()).rev() {
            let Some((request, _)) = self.best.history.get(position) else { continue };
            for pointer in places_in(&request.params).into_iter().rev() {
                let mut candidate = self.best.requests();
                if candidate
                    .get_mut(position)
                    .and_then(|it| remove(&mut it.params, &pointer))
                    .is_some()
                {
                    self.attempt(&candidate).await;
                }
            }
        }
    }
}

/// `length`, half of it, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |size| Some(size / 2)).take_while(|size| *size > 0)
}

fn without_operations(
    mut all: Vec<Request>,
    position: usize,
    start: usize,
    count: usize,
) -> Vec<Request> {
    all[position].params["operations"]
        .as_array_mut()
        .map(|it| it.drain(start..start + count).count());
    redirect(&mut all, position, &|index| match index {
        _ if index < start => format!(".results.{index}"),
        _ if index < start + count => ".gone".to_owned(),
        _ => format!(".results.{}", index - count),
    });
    all
}

fn with_lone_operation(mut all: Vec<Request>, position: usize) -> Vec<Request> {
    let request = &mut all[position];
    (request.method, request.params) =
        (rpc::EXECUTE_OPERATION, request.params["operations"][0].take());
    redirect(&mut all, position, &|_| String::new());
    all
}

/// Rewrites the `.results.N` in each reference to the trace at `position`.
fn redirect(all: &mut [Request], position: usize, replacement: &dyn Fn(usize) -> String) {
    let trace = format!("${}", all[position].name);
    let redirected = |text: &str| {
        let (index, rest) =
            text.strip_prefix(&trace)?.strip_prefix(".results.")?.split_once('.')?;
        Some(format!("{trace}{}.{rest}", replacement(index.parse().ok()?)))
    };
    for request in all {
        for pointer in places_in(&request.params) {
            if let Some(Value::String(text)) = request.params.pointer_mut(&pointer)
                && let Some(new) = redirected(text)
            {
                *text = new;
            }
        }
    }
}

/// Takes out a field, or an item of a list that can do without it.
fn remove(params: &mut Value, pointer: &str) -> Option<Value> {
    let (parent, key) = pointer.rsplit_once('/')?;
    match params.pointer_mut(parent)? {
        // Without its outer loop, a face only turns the request into a refusal.
        Value::Object(fields) if key != "outer" => fields.shift_remove(key),
        Value::Array(items) if LISTS.iter().any(|list| parent.ends_with(list)) => {
            key.parse().ok().filter(|index| *index < items.len()).map(|index| items.remove(index))
        }
        _ => None,
    }
}
