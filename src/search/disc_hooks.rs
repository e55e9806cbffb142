use super::{Hooks, key::key_of};
use crate::{Othello, Scored};
use std::{hash::Hash, ops::RangeInclusive};

/// Makes [`AlphaBeta`](crate::search::AlphaBeta) and the [`Solver`](crate::search::Solver) play for
/// the best margin, with a transposition table and an evaluation of your own. It works for every
/// Othello board, and for any other game that is [`Scored`] and `Hash`. With the `engine` feature,
/// its default uses the trained evaluation.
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
        // `max_margin` tells apart boards of two sizes that have the same bits.
        Some(key_of((game.max_margin(), game)))
    }

    fn margin(&mut self, game: &G) -> Option<i32> {
        Some(game.margin(game.turn()))
    }

    fn margin_bounds(&mut self, game: &G, wanted: i32) -> RangeInclusive<i32> {
        game.margin_bounds(wanted)
    }

    fn plies_left(&mut self, game: &G) -> Option<u32> {
        game.plies_left()
    }
}
