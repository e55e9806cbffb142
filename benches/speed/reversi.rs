//! Perft through a user's loop on each board. Compare the leaves a second.

use crate::othello::checked_walk;
use divan::{Bencher, black_box};
use flipside::{Game, Othello, Reversi, perft};

const DEPTH: u32 = 10;

fn walk(bencher: Bencher, start: impl Game) {
    let leaves = perft(&start, DEPTH);
    bencher
        .counter(leaves)
        .bench_local(|| assert_eq!(checked_walk(black_box(&start), DEPTH), leaves));
}

#[divan::bench(sample_count = 9)]
fn othello(bencher: Bencher) {
    walk(bencher, Othello::new());
}

#[divan::bench(consts = [6, 8, 10], sample_count = 9)]
fn size<const N: usize>(bencher: Bencher) {
    walk(bencher, Reversi::<N>::new());
}
