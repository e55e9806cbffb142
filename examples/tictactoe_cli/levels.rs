//! What each `--level` means.

use flipside::search::{AlphaBeta, Limits};
use flipside::{TicTacToe, tictactoe::Cell};

/// How far each level looks ahead. Nine plies see the end of every game.
const DEPTHS: [u32; 5] = [0, 1, 2, 4, 9];

pub fn choose(game: &TicTacToe, level: u8, seed: u64) -> Option<Cell> {
    let limits = Limits::new().with_depth(DEPTHS[usize::from(level) - 1]);
    AlphaBeta::new(|_: &TicTacToe| 0).with_seed(seed).search(game, &limits).best_move()
}
