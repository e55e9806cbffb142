//! Jobs that are independent of each other, on several threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{sync::Mutex, sync::PoisonError, thread};

/// Returns the number of threads to use when `wanted` are asked for.
pub(crate) fn usable(wanted: usize) -> usize {
    wanted.clamp(1, 1024)
}

/// Gives each job to the first thread that is free, and returns the results in the jobs' order.
///
/// After a panic no other job begins, and the panic resumes once the running jobs have ended.
pub(crate) fn map<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let threads = usable(threads).min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let jobs = Mutex::new(Some(jobs.enumerate()));
    let waiting = || jobs.lock().unwrap_or_else(PoisonError::into_inner);
    let take = || waiting().as_mut()?.next();
    let results = Mutex::new(Vec::new());
    run_on(threads, &|| {
        let work_through = || {
            while let Some((nth, job)) = take() {
                let result = work(job);
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                if results.len() <= nth {
                    results.resize_with(nth + 1, || None);
                }
                results[nth] = Some(result);
            }
        };
        if let Err(cause) = catch_unwind(AssertUnwindSafe(work_through)) {
            *waiting() = None;
            resume_unwind(cause)
        }
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
}

/// Runs `work` on each of `threads` threads, this one included. It isn't generic, so that it is
/// compiled once.
fn run_on(threads: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        // If no more threads can be started, as on wasm, those that run do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers = Vec::from_iter((1..threads).map_while(spawn));
        work();
        for helper in helpers {
            helper.join().unwrap_or_else(|cause| resume_unwind(cause));
        }
    });
}
