//! Jobs that are independent of each other, on several threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{sync::Mutex, sync::PoisonError, thread};

/// Returns the number of threads to use when `wanted` are asked for.
pub(crate) fn usable(wanted: usize) -> usize {
    wanted.clamp(1, 1024)
}

/// Gives each job to the first thread that is free, and returns the results in the jobs' order.
///
/// After a panic no other job begins, and the panic goes on once those under way have ended.
pub(crate) fn map<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let threads = usable(threads).min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let jobs = Mutex::new(Some(jobs.enumerate()));
    let waiting = || jobs.lock().unwrap_or_else(PoisonError::into_inner);
    let take = || waiting().as_mut()?.next();
    let share = || {
        let results = std::iter::from_fn(take).map(|(nth, job)| (nth, work(job)));
        catch_unwind(AssertUnwindSafe(|| Vec::from_iter(results))).unwrap_or_else(|cause| {
            *waiting() = None;
            resume_unwind(cause)
        })
    };
    let mut results = thread::scope(|scope| {
        // Where no more threads can be had, as on wasm, those that run do it all.
        let helpers: Vec<_> = (1..threads)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, share).ok())
            .collect();
        let mut results = share();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|cause| resume_unwind(cause)));
        }
        results
    });
    results.sort_by_key(|&(nth, _)| nth);
    results.into_iter().map(|(_, result)| result).collect()
}
