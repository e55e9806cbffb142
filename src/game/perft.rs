use crate::Game;

/// Counts the move sequences of exactly `depth` plies: the usual check of a move generator.
///
/// A forced pass is a ply. A game that ends before the depth counts 0. Depth 0 is 1.
///
/// It uses the game's [`fast_perft`](Game::fast_perft), if there is one. All Othello boards have one,
/// which uses no heap, and in a release build up to 250 KiB of stack, or twice that on 10×10.
///
/// ```
/// # use flipside::{Othello, perft};
/// assert_eq!(perft(&Othello::new(), 5), 1396);
/// ```
#[must_use]
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    game.fast_perft(depth).unwrap_or_else(|| plain_perft(game, depth))
}

pub(crate) fn plain_perft<G: Game>(game: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => game.legal_moves().len() as u64,
        _ => {
            let mut leaves = 0;
            game.for_each_child(|_, child| leaves += plain_perft(child, depth - 1));
            leaves
        }
    }
}
