//! Times two bridges, or two MCP servers, side by side.
//!
//! It uses only tools that `sketchup-mcp2` has too, and deletes each box that it makes.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};

mod bridges;
mod servers;

pub use bridges::compare_bridges;
pub use servers::{ServerCommand, compare_servers};

/// The median time of one piece of work on each side.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Row {
    pub work: &'static str,
    pub ours_ms: f64,
    pub theirs_ms: f64,
    /// How many times faster ours is.
    pub ratio: f64,
}

/// Samples both sides in alternating turns, so that a change in the machine's load hits both alike.
async fn time_both<Side>(
    work: &'static str,
    sides: &[Side; 2],
    time_per_side: Duration,
    sample: impl AsyncFn(&Side) -> anyhow::Result<Duration>,
) -> anyhow::Result<Row> {
    const TURNS: u32 = 3;
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..TURNS {
        for (side, samples) in sides.iter().zip(&mut samples) {
            let turn_ends = Instant::now() + time_per_side / TURNS;
            samples.push(sample(side).await?);
            while Instant::now() < turn_ends {
                samples.push(sample(side).await?);
            }
        }
    }
    let [ours_ms, theirs_ms] = samples.map(median_ms);
    Ok(Row { work, ours_ms, theirs_ms, ratio: theirs_ms / ours_ms })
}

fn median_ms(mut samples: Vec<Duration>) -> f64 {
    samples.sort_unstable();
    samples[samples.len() / 2].as_secs_f64() * 1000.0
}

/// What both a bridge and an MCP server do.
trait Tools {
    /// The tool's result, as JSON.
    async fn call(&self, name: &'static str, arguments: Value) -> anyhow::Result<Value>;

    async fn time_a_read(&self) -> anyhow::Result<Duration> {
        let started = Instant::now();
        self.call("get_model_info", json!({})).await.map(|_| started.elapsed())
    }

    async fn time_an_edit(&self) -> anyhow::Result<Duration> {
        let started = Instant::now();
        let cube =
            json!({ "type": "cube", "dimensions": [100, 100, 100], "name": "sketchrig compare" });
        let made = self.call("create_component", cube).await?;
        let id = made["id"].as_str().map_or_else(|| made["id"].to_string(), str::to_owned);
        self.call("delete_component", json!({ "id": id })).await?;
        Ok(started.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_row_holds_each_sides_median_and_their_ratio() {
        let sides = [[9, 2, 1], [8, 900, 7]].map(|times| std::cell::RefCell::new(times.to_vec()));
        let row = time_both("work", &sides, Duration::ZERO, async |side| {
            Ok(Duration::from_millis(side.borrow_mut().remove(0)))
        });
        assert_eq!(
            row.await.unwrap(),
            Row { work: "work", ours_ms: 2.0, theirs_ms: 8.0, ratio: 4.0 }
        );
    }
}
