//! Perft, random games and canonical forms on each board. For perft, compare the leaves a second.

use crate::walks::{checked_games, checked_walk, walk_by_children};
use divan::{Bencher, black_box};
use flipside::{Game, Reversi, Symmetric, Tally, perft, playouts};

const DEPTH: u32 = 10;
const GAMES: u64 = 10_000;

fn walk<G: Game>(bencher: Bencher, start: G, count: impl Fn(&G, u32) -> u64) {
    let leaves = perft(&start, DEPTH);
    bencher.counter(leaves).bench_local(|| assert_eq!(count(black_box(&start), DEPTH), leaves));
}

#[divan::bench_group(sample_count = 5)]
mod perft_10 {
    use super::*;

    #[divan::bench(consts = [6, 8, 10])]
    fn moves<const N: usize>(bencher: Bencher) {
        walk(bencher, Reversi::<N>::new(), checked_walk);
    }

    #[divan::bench(consts = [6, 8, 10])]
    fn children<const N: usize>(bencher: Bencher) {
        walk(bencher, Reversi::<N>::new(), walk_by_children);
    }

    #[divan::bench(consts = [6, 8, 10])]
    fn slices<const N: usize>(bencher: Bencher) {
        walk(bencher, Reversi::<N>::new(), perft);
    }
}

#[divan::bench_group(sample_count = 5, items_count = GAMES)]
mod random_games {
    use super::*;

    #[divan::bench(consts = [6, 8, 10])]
    fn moves<const N: usize>() {
        checked_games(&Reversi::<N>::new(), GAMES);
    }

    #[divan::bench(consts = [6, 8, 10])]
    fn slices<const N: usize>() -> Tally {
        playouts(&black_box(Reversi::<N>::new()), GAMES, 1)
    }
}

#[divan::bench(consts = [6, 8, 10])]
fn canonical<const N: usize>(bencher: Bencher) {
    let mut rng = fastrand::Rng::with_seed(1);
    let next = |game: &Reversi<N>| game.after(rng.choice(game.legal_moves())?).ok();
    let games = Vec::from_iter(std::iter::successors(Some(Reversi::new()), next));
    bencher
        .counter(games.len())
        .bench(|| games.iter().for_each(|game| _ = black_box(game.canonical())));
}
