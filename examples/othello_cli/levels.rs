//! What each `--level` means.

use flipside::othello::{Engine, Move};
use flipside::{Othello, search::Limits};

/// By level: the plies that it looks ahead, and the empty squares from which it plays perfectly.
const LEVELS: [(u32, u32); 5] = [(1, 0), (2, 6), (4, 12), (6, 16), (8, 20)];

pub fn limits(level: u8) -> Limits {
    Limits::new().with_depth(LEVELS[usize::from(level) - 1].0)
}

pub fn choose(game: &Othello, level: u8, seed: u64) -> Option<Move> {
    let mut engine =
        Engine::new().with_seed(seed).with_solver_empties(LEVELS[usize::from(level) - 1].1);
    engine.search(game, &limits(level)).best_move()
}
