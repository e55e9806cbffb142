//! Perft and playouts cut into jobs, whose sum doesn't depend on who does which.

use crate::{Game, Tally};
use core::{iter::Sum, ops::Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

const MOST_THREADS: usize = 1024;
/// Several each, so that the threads finish together.
const JOBS_PER_THREAD: usize = 16;
/// A smaller job would take less time than its thread's start, or leave the lanes half empty.
const FEWEST_GAMES: u64 = 1024;
const FEWEST_PLIES: u32 = 6;

/// Cuts the tree below its top plies, and gives each part to `perft`.
pub(crate) fn perft<G: Game + Sync>(
    game: &G,
    mut depth: u32,
    threads: usize,
    perft: impl Fn(&G, u32) -> u64 + Sync,
) -> u64 {
    let threads = threads.clamp(1, MOST_THREADS);
    let mut roots = vec![game.clone()];
    while depth > FEWEST_PLIES && (1..threads * JOBS_PER_THREAD).contains(&roots.len()) {
        for root in core::mem::take(&mut roots) {
            roots.extend(root.legal_moves().flat_map(|mv| root.after(mv)));
        }
        depth -= 1;
    }
    sum_of_jobs(roots.len(), threads, |job| perft(&roots[job], depth))
}

/// Gives `play_out` each run of the games' numbers.
pub(crate) fn playouts(
    games: u64,
    threads: usize,
    play_out: impl Fn(Range<u64>) -> Tally + Sync,
) -> Tally {
    let threads = threads.clamp(1, MOST_THREADS);
    let each = games.div_ceil((threads * JOBS_PER_THREAD) as u64).max(FEWEST_GAMES);
    sum_of_jobs(games.div_ceil(each) as usize, threads, |job| {
        let first = job as u64 * each;
        play_out(first..first + each.min(games - first))
    })
}

fn sum_of_jobs<T: Sum + Send>(jobs: usize, threads: usize, work: impl Fn(usize) -> T + Sync) -> T {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs);
    let share = || core::iter::from_fn(take).map(&work).sum::<T>();
    thread::scope(|scope| {
        // Where no more threads can be had, as on wasm, those that run do it all.
        let helpers: Vec<_> = (1..threads.min(jobs))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, share).ok())
            .collect();
        let own = share();
        let others = helpers.into_iter().map(|helper| helper.join());
        others.map(|sum| sum.unwrap_or_else(|cause| panic::resume_unwind(cause))).chain([own]).sum()
    })
}
