//! Perft and playouts, split into jobs for several threads. The sum doesn't depend on which thread
//! does which job.

use crate::{Game, Tally, game::threads};
use core::ops::Range;

/// Several jobs for each thread, so that the threads finish together.
const JOBS_PER_THREAD: usize = 16;
/// A smaller job would take less time than its thread's start. Each is a multiple of this, so that
/// it fills its registers.
const FEWEST_GAMES: u64 = 2048;
const FEWEST_PLIES: u32 = 7;

/// Cuts the tree below its top plies, and gives each part to `perft`.
pub(crate) fn perft<G: Game + Sync>(
    game: &G,
    mut depth: u32,
    threads: usize,
    perft: impl Fn(&G, u32) -> u64 + Sync,
) -> u64 {
    let threads = threads::usable(threads);
    let mut roots = vec![game.clone()];
    while depth > FEWEST_PLIES && (1..threads * JOBS_PER_THREAD).contains(&roots.len()) {
        for root in core::mem::take(&mut roots) {
            roots.extend(root.legal_moves().flat_map(|mv| root.after(mv)));
        }
        depth -= 1;
    }
    threads::map(roots.iter(), threads, |root| perft(root, depth)).into_iter().sum()
}

/// Gives `play_out` each run of the games' numbers.
pub(crate) fn playouts(
    games: u64,
    threads: usize,
    play_out: impl Fn(Range<u64>) -> Tally + Sync,
) -> Tally {
    let threads = threads::usable(threads);
    let each =
        games.div_ceil((threads * JOBS_PER_THREAD) as u64).max(1).next_multiple_of(FEWEST_GAMES);
    let play_from = |first: u64| play_out(first..first + each.min(games - first));
    let firsts = (0..games.div_ceil(each)).map(|job| job * each);
    threads::map(firsts, threads, play_from).into_iter().sum()
}
