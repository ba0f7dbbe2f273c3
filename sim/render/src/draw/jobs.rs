//! Shares rows of the picture out among the cores.

use std::num::NonZero;
use std::ops::Range;
use std::sync::Mutex;

/// For each band, the items that reach into it, given the rows of samples that each covers.
pub(super) fn bin(
    rows: impl Iterator<Item = Range<usize>>,
    band_rows: usize,
    bands: usize,
) -> Vec<Vec<u32>> {
    let mut bins = vec![Vec::new(); bands];
    for (index, rows) in (0..).zip(rows).filter(|(_, rows)| !rows.is_empty()) {
        let reached =
            bins.iter_mut().take(rows.end.div_ceil(band_rows)).skip(rows.start / band_rows);
        reached.for_each(|bin| bin.push(index));
    }
    bins
}

/// Shares out jobs that do not depend on each other, so the result does not depend on who ran which.
pub(super) fn in_parallel<Job, Scratch>(
    jobs: impl Iterator<Item = Job> + Send,
    scratch: impl Fn() -> Scratch + Sync,
    run: impl Fn(&mut Scratch, Job) + Sync,
) {
    const JOBS_PER_THREAD_MIN: usize = 4;
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = cores.min(jobs.size_hint().0 / JOBS_PER_THREAD_MIN);
    let jobs = Mutex::new(jobs);
    let work = || {
        let mut scratch = scratch();
        while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            run(&mut scratch, job);
        }
    };
    std::thread::scope(|scope| {
        // If no thread can be had, this one does all the work.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
}
