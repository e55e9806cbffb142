//! What each `--level` means.

use flipside::TicTacToe;
use flipside::search::{Agent, AlphaBeta, Limited, Limits};

/// How far each level looks ahead. Nine plies see the end of every game.
const DEPTHS: [u32; 5] = [0, 1, 2, 4, 9];

pub fn agent(level: u8, seed: u64) -> impl Agent<TicTacToe> {
    let limits = Limits::new().with_depth(DEPTHS[usize::from(level) - 1]);
    Limited::new(AlphaBeta::new(()).with_seed(seed), limits)
}
