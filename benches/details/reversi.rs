//! Perft and random games on each board. For perft, compare the leaves a second.

use crate::othello::{checked_walk, walk_by_children};
use divan::{Bencher, black_box};
use flipside::{Game, Othello, Reversi, Tally, perft, playouts, reversi};

const DEPTH: u32 = 10;
const GAMES: u64 = 10_000;

fn walk<G: Game>(bencher: Bencher, start: G, count: impl Fn(&G, u32) -> u64) {
    let leaves = perft(&start, DEPTH);
    bencher.counter(leaves).bench_local(|| assert_eq!(count(black_box(&start), DEPTH), leaves));
}

#[divan::bench_group(sample_count = 5)]
mod perft_10 {
    use super::*;

    #[divan::bench]
    fn othello(bencher: Bencher) {
        walk(bencher, Othello::new(), checked_walk);
    }

    #[divan::bench(consts = [6, 8, 10])]
    fn moves<const N: usize>(bencher: Bencher) {
        walk(bencher, Reversi::<N>::new(), checked_walk);
    }

    #[divan::bench(consts = [6, 8, 10])]
    fn children<const N: usize>(bencher: Bencher) {
        walk(bencher, Reversi::<N>::new(), walk_by_children);
    }

    #[divan::bench(consts = [6, 8])]
    fn lanes<const N: usize>(bencher: Bencher) {
        walk(bencher, Reversi::<N>::new(), reversi::perft);
    }
}

#[divan::bench_group(sample_count = 5, items_count = GAMES)]
mod random_games {
    use super::*;

    #[divan::bench(consts = [6, 8, 10])]
    fn moves<const N: usize>() -> Tally {
        playouts(&black_box(Reversi::<N>::new()), GAMES, 1)
    }

    #[divan::bench(consts = [6, 8])]
    fn lanes<const N: usize>() -> Tally {
        reversi::playouts(&black_box(Reversi::<N>::new()), GAMES, 1)
    }
}
