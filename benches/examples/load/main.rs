//! Loads a bridge with 64 clients on loopback, and checks that it holds.
//!
//! ```text
//! cargo run --release -p sketchrig-benches --example load -- 600 target/release/sketchrig sim --port 0
//! ```
//!
//! The arguments are the seconds to run, and a command that starts a bridge and prints
//! `listening on HOST:PORT`. It fails if a reply is lost or misrouted, if the quiet client waits, or
//! if the bridge's memory passes the cap or is still rising in the second half of the run.

use std::net::SocketAddr;
use std::process::{Child, Command, ExitCode};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use sketchrig_benches::start_bridge;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

mod clients;

use clients::{Link, Role};

const MEMORY_CAP_MIB: u64 = 2048;
/// The peak of the last quarter of the run, over that of the second.
const MEMORY_GROWTH_MAX: f64 = 1.15;
const QUIET_MEDIAN_MAX: Duration = Duration::from_millis(250);

const CROWD: [(Role, usize); 7] = [
    (Role::Quiet, 1),
    (Role::Flood, 3),
    (Role::HugeFrames, 2),
    (Role::SlowReader, 8),
    (Role::Builder, 16),
    (Role::HalfClosing, 10),
    (Role::HalfOpen, 24),
];

/// How long each finished round of each role took.
type Rounds = Mutex<Vec<(Role, Duration)>>;

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let seconds = arguments.next().and_then(|seconds| seconds.parse().ok());
    let (seconds, program) = seconds.zip(arguments.next()).expect("give SECONDS and COMMAND...");
    let (mut bridge, address) = start_bridge(Command::new(program).args(arguments));
    let end = Instant::now() + Duration::from_secs(seconds);

    let rounds = Rounds::default();
    let (memory, mut faults) = thread::scope(|scope| {
        let roles = CROWD.iter().flat_map(|(role, count)| vec![*role; *count]).enumerate();
        let rounds = &rounds;
        let clients: Vec<_> = roles
            .map(|(number, role)| scope.spawn(move || play(role, number, address, end, rounds)))
            .collect();
        let memory = watch_memory(&mut bridge, end);
        let faults = clients.into_iter().filter_map(|client| client.join().unwrap().err());
        (memory, faults.collect::<Vec<_>>())
    });
    bridge.kill().and_then(|()| bridge.wait()).expect("the bridge stops");

    faults.extend(report_rounds(rounds.into_inner().unwrap()));
    faults.extend(report_memory(&memory));
    faults.iter().for_each(|fault| println!("FAULT {fault}"));
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn play(
    role: Role,
    number: usize,
    address: SocketAddr,
    end: Instant,
    rounds: &Rounds,
) -> Result<(), String> {
    let mut link = Link::new(number, address);
    while Instant::now() < end {
        let took =
            role.play_a_round(&mut link).map_err(|why| format!("{role:?} {number}: {why}"))?;
        rounds.lock().unwrap().push((role, took));
        thread::sleep(role.pause());
    }
    Ok(())
}

/// The resident MiB of the bridge and its children, four times a second. Past the cap it is killed.
fn watch_memory(bridge: &mut Child, end: Instant) -> Vec<u64> {
    let (mut system, mut samples, pid) = (System::new(), Vec::new(), Pid::from_u32(bridge.id()));
    while Instant::now() < end {
        let memory = ProcessRefreshKind::nothing().with_memory().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory);
        let family =
            system.processes().values().filter(|it| it.pid() == pid || it.parent() == Some(pid));
        samples.push(family.map(sysinfo::Process::memory).sum::<u64>() >> 20);
        if samples.last() > Some(&MEMORY_CAP_MIB) {
            bridge.kill().expect("the bridge stops");
            break;
        }
        thread::sleep(Duration::from_millis(250));
    }
    samples
}

fn report_rounds(rounds: Vec<(Role, Duration)>) -> Vec<String> {
    let mut faults = Vec::new();
    for (role, count) in CROWD {
        let mut times: Vec<_> = rounds.iter().filter(|it| it.0 == role).map(|it| it.1).collect();
        times.sort_unstable();
        let at = |percent: usize| times.get(times.len().saturating_sub(1) * percent / 100).copied();
        let [Some(median), Some(p99), Some(worst)] = [50, 99, 100].map(at) else {
            faults.push(format!("{role:?} never finished a round"));
            continue;
        };
        let total = times.len();
        println!(
            "{count:2} x {role:?}: {total} rounds, median {median:.1?}, 99% {p99:.1?}, worst {worst:.1?}"
        );
        if role == Role::Quiet && median > QUIET_MEDIAN_MAX {
            faults.push(format!("the quiet client's median wait is {median:.1?}"));
        }
    }
    faults
}

fn report_memory(samples: &[u64]) -> Option<String> {
    let quarters = samples.chunks(samples.len().div_ceil(4).max(1));
    let peaks: Vec<u64> = quarters.filter_map(|quarter| quarter.iter().max().copied()).collect();
    println!("peak MiB in each quarter: {peaks:?}");
    match peaks[..] {
        _ if peaks.iter().any(|peak| *peak > MEMORY_CAP_MIB) => {
            Some("memory passed the cap".into())
        }
        [_, second, _, last] if last as f64 <= second as f64 * MEMORY_GROWTH_MAX => None,
        _ => Some("memory has not levelled off".into()),
    }
}
