use crate::game::random::scramble;
use crate::othello::evaluate;
use crate::{Game, Othello, search::Hooks};

/// Makes [`AlphaBeta`](crate::search::AlphaBeta) play Othello for discs, with a table, on
/// [`evaluate`] or an evaluation of your own. It serves [`Reversi`](crate::Reversi) too.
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
pub struct DiscHooks<E = fn(&Othello) -> i32>(pub(crate) E);

impl<E> DiscHooks<E> {
    /// `evaluate` scores an unfinished position for its side to move.
    #[must_use]
    pub fn new(evaluate: E) -> Self {
        Self(evaluate)
    }
}

impl Default for DiscHooks {
    fn default() -> Self {
        Self(evaluate)
    }
}

impl<E: FnMut(&Othello) -> i32> Hooks<Othello> for DiscHooks<E> {
    fn evaluate(&mut self, game: &Othello) -> i32 {
        self.0(game)
    }

    fn key(&mut self, game: &Othello) -> Option<u64> {
        Some(
            scramble(scramble(game.board().mover) ^ game.board().opponent)
                ^ game.turn().index() as u64,
        )
    }

    fn margin(&mut self, game: &Othello) -> Option<i32> {
        Some(game.board().final_margin())
    }
}
