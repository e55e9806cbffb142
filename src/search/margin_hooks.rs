use super::{AlphaBeta, Hooks, Solver, key::key_of};
use crate::{Othello, Scored};
use std::{hash::Hash, ops::RangeInclusive};

/// Makes [`AlphaBeta`] and the [`Solver`] play for the best margin in a game that is [`Scored`] and
/// `Hash`, with a transposition table and an evaluation of your own. If you have none, call
/// [`AlphaBeta::for_margin`] or [`Solver::for_margin`].
///
/// ```
/// use flipside::search::{AlphaBeta, Limits, MarginHooks};
/// use flipside::Othello;
///
/// let game: Othello = "-OOOOOX-OOOOOO-OXOXOXOOOXXXXOOOOOOOXXOOOOOOOXXOO---OOOXO----OOXX X".parse()?;
/// let mobility = MarginHooks::new(|game: &Othello| game.legal_squares().len() as i32);
/// assert_eq!(AlphaBeta::new(mobility).search(&game, &Limits::new()).margin(), Some(50));
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct MarginHooks<E>(E);

/// [`MarginHooks`], for Othello. With the `engine` feature, its default uses the trained evaluation.
pub type DiscHooks<E = fn(&Othello) -> i32> = MarginHooks<E>;

impl<E> MarginHooks<E> {
    /// `evaluate` scores an unfinished position for its side to move.
    #[must_use]
    pub fn new(evaluate: E) -> Self {
        Self(evaluate)
    }
}

impl<G: Scored + Hash, E: FnMut(&G) -> i32> Hooks<G> for MarginHooks<E> {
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

    fn ends_playout(&mut self, game: &G, plies: u32) -> bool {
        self.0.ends_playout(game, plies)
    }
}

/// In hundredths, which is the scale that the solver's move ordering expects.
fn margin_so_far<G: Scored>(game: &G) -> i32 {
    game.margin(game.turn()).saturating_mul(100)
}

impl<G: Scored + Hash> AlphaBeta<MarginHooks<fn(&G) -> i32>> {
    /// Returns a search that plays for the best margin, with no hooks to write. Its estimates are
    /// the margin at the end of its look-ahead, in hundredths.
    ///
    /// ```
    /// # use flipside::{Reversi, search::{AlphaBeta, Limits}};
    /// assert_eq!(AlphaBeta::for_margin().search(&Reversi::<4>::new(), &Limits::new()).margin(), Some(-10));
    /// ```
    #[must_use]
    pub fn for_margin() -> Self {
        Self::new(MarginHooks(margin_so_far))
    }
}

impl<G: Scored + Eq + Hash> Solver<G, MarginHooks<fn(&G) -> i32>> {
    /// Returns a solver that proves the margin, with no hooks to write.
    ///
    /// ```
    /// # use flipside::{Reversi, search::{Limits, Solver}};
    /// assert_eq!(Solver::for_margin().search(&Reversi::<4>::new(), &Limits::new()).margin(), Some(-10));
    /// ```
    #[must_use]
    pub fn for_margin() -> Self {
        Self::new(MarginHooks(margin_so_far))
    }
}
