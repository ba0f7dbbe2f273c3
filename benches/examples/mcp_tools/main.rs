//! Times every MCP tool, on projects and scenes of three sizes, and ranks them.
//!
//! ```text
//! cargo run --release -p sketchrig-benches --example mcp_tools -- target/release/sketchrig
//! ```
//!
//! A time is from request to reply, over stdio to `sketchrig mcp --sim`: the median of three rounds,
//! each on a new server. `growth` is from the middle size to the largest, which is ten times it.
//! A number after the path divides the sizes, for a quick look. It fails if a call does, or if the
//! server lists a tool that is not timed. `eval_ruby` needs Ruby.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::ExitCode;

mod agent;
mod jobs;

use agent::Agent;

const ROUNDS: usize = 3;
const ROOMS: [usize; 3] = [3, 30, 300];
const BOXES: [usize; 3] = [100, 1_000, 10_000];

/// By a call's label, its milliseconds in each round at each size.
type Times = BTreeMap<&'static str, [Vec<f64>; 3]>;

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let binary = arguments.next().expect("give the path of sketchrig");
    let binary = std::path::absolute(binary).expect("the path is not empty");
    let divisor = arguments.next().map_or(1, |it| it.parse().expect("the divisor is a number"));

    let mut untimed: BTreeSet<String> = Agent::start(&binary).tool_names().collect();
    let project: fn(&mut Agent, usize) = jobs::project;
    for (unit, sizes, job) in [("rooms", ROOMS, project), ("boxes", BOXES, jobs::scene)] {
        let sizes = sizes.map(|size| size.div_ceil(divisor));
        let times = measure(&binary, sizes, job);
        untimed.retain(|tool| times.keys().all(|label| agent::tool_of(label) != tool));
        print_ranked(unit, sizes, times);
    }
    untimed.iter().for_each(|tool| println!("FAULT {tool} is not timed"));
    if untimed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn measure(binary: &Path, sizes: [usize; 3], job: fn(&mut Agent, usize)) -> Times {
    let mut times = Times::new();
    for _ in 0..ROUNDS {
        for (column, size) in sizes.into_iter().enumerate() {
            let mut agent = Agent::start(binary);
            job(&mut agent, size);
            for (label, time) in agent.times() {
                times.entry(label).or_default()[column].push(time.as_secs_f64() * 1e3);
            }
        }
    }
    times
}

fn print_ranked(unit: &str, sizes: [usize; 3], times: Times) {
    let mut rows: Vec<_> = times.into_iter().map(|(label, all)| (label, all.map(median))).collect();
    rows.sort_by(|(_, one), (_, other)| other[2].total_cmp(&one[2]));
    let [small, usual, large] = sizes.map(|size| format!("{size} {unit}"));
    println!("\n{:<44}{small:>13}{usual:>13}{large:>13}{:>11}", "milliseconds", "growth");
    for (label, [small, usual, large]) in rows {
        println!("{label:<44}{small:>13.2}{usual:>13.2}{large:>13.2}{:>10.1}x", large / usual);
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
