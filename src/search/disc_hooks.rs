use super::Hooks;
use crate::{Othello, Scored, game::random::scramble};
use std::hash::{Hash, Hasher};

/// Makes [`AlphaBeta`](crate::search::AlphaBeta) play for the margin, with a table, on an evaluation
/// of your own. It serves every Othello board, and any other game that is [`Scored`] and `Hash`.
/// With the `engine` feature, its default has the trained evaluation.
///
/// ```
/// use flipside::search::{AlphaBeta, Limits};
/// use flipside::{Othello, othello::DiscHooks};
///
/// let game: Othello = "-OOOOOX-OOOOOO-OXOXOXOOOXXXXOOOOOOOXXOOOOOOOXXOO---OOOXO----OOXX X".parse()?;
/// let mobility = DiscHooks::new(|game: &Othello| game.legal_squares().len() as i32);
/// assert_eq!(AlphaBeta::new(mobility).search(&game, &Limits::new()).margin(), Some(50));
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DiscHooks<E = fn(&Othello) -> i32>(E);

impl<E> DiscHooks<E> {
    /// `evaluate` scores an unfinished position for its side to move.
    #[must_use]
    pub fn new(evaluate: E) -> Self {
        Self(evaluate)
    }
}

impl<G: Scored + Hash, E: FnMut(&G) -> i32> Hooks<G> for DiscHooks<E> {
    fn evaluate(&mut self, game: &G) -> i32 {
        self.0(game)
    }

    fn key(&mut self, game: &G) -> Option<u64> {
        // The bound tells apart the boards of two sizes that have the same bits.
        let mut key = Key(game.max_margin() as u64);
        game.hash(&mut key);
        Some(key.finish())
    }

    fn margin(&mut self, game: &G) -> Option<i32> {
        Some(game.margin(game.turn()))
    }
}

/// Much quicker than the standard library's hasher, which must resist chosen input.
struct Key(u64);

impl Hasher for Key {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = scramble(self.0) ^ u64::from_le_bytes(word);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
