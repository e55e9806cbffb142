//! The trait that every game implements.

use super::{Outcome, Player, Tally};
use core::{convert::Infallible, error::Error, fmt::Debug, hash::Hash, ops::ControlFlow};

/// A position in a two-player game with no chance and nothing hidden.
///
/// # Laws
///
/// 1. There are no legal moves exactly when there is an outcome. So a forced pass is a move.
/// 2. [`apply`](Self::apply) accepts exactly the legal moves. When it refuses, nothing has changed.
/// 3. The same position gives the same moves, in the same order, none twice.
/// 4. Turns need not alternate. Ask [`turn`](Self::turn).
/// 5. [`apply_unchecked`](Self::apply_unchecked) is safe. An illegal move may give a wrong
///    position or a panic, never undefined behaviour.
///
/// The provided methods may be replaced by faster ones that give the same answers.
///
/// ```
/// use flipside::{Game, Outcome, Player, TicTacToe};
///
/// fn play_first_moves<G: Game>(mut game: G) -> Result<Option<Outcome>, G::Error> {
///     while let Some(mv) = game.legal_moves().next() {
///         game.apply(mv)?;
///     }
///     Ok(game.outcome())
/// }
///
/// assert_eq!(play_first_moves(TicTacToe::new()), Ok(Some(Outcome::Win(Player::NOUGHT))));
/// ```
pub trait Game: Clone {
    /// One ply.
    type Move: Copy + Eq + Hash + Debug;
    /// The legal moves. It doesn't borrow the game, so a loop over it may change the game.
    type Moves: ExactSizeIterator<Item = Self::Move> + Clone;
    /// Why a move was refused.
    type Error: Error + Send + Sync + 'static;

    /// Returns the side to move. In a finished game, it is the side that would have been next.
    #[must_use]
    fn turn(&self) -> Player;

    /// Returns the legal moves: none if the game is over.
    #[must_use]
    fn legal_moves(&self) -> Self::Moves;

    /// Plays `mv`.
    ///
    /// # Errors
    ///
    /// Refuses a move that isn't legal, and leaves the position as it was.
    fn apply(&mut self, mv: Self::Move) -> Result<(), Self::Error>;

    /// Returns how the game ended, or `None` while it goes on.
    #[must_use]
    fn outcome(&self) -> Option<Outcome>;

    /// Returns the position after `mv`.
    ///
    /// # Errors
    ///
    /// Refuses a move that isn't legal.
    #[inline]
    fn after(&self, mv: Self::Move) -> Result<Self, Self::Error> {
        let mut next = self.clone();
        next.apply(mv)?;
        Ok(next)
    }

    /// Tells whether [`apply`](Self::apply) would accept `mv`.
    #[inline]
    #[must_use]
    fn is_legal(&self, mv: Self::Move) -> bool {
        self.legal_moves().any(|legal| legal == mv)
    }

    /// Tells whether the game has ended.
    #[inline]
    #[must_use]
    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Plays a move that the caller knows to be legal.
    ///
    /// # Panics
    ///
    /// An illegal move may panic or give a wrong position.
    #[inline]
    fn apply_unchecked(&mut self, mv: Self::Move) {
        let applied = self.apply(mv);
        debug_assert!(applied.is_ok(), "{mv:?} is not legal");
    }

    /// Calls `visit` with each legal move and the position after it, in the order of
    /// [`legal_moves`](Self::legal_moves).
    ///
    /// On Othello's boards this is faster than a loop of moves.
    ///
    /// ```
    /// # use flipside::{Game, Othello};
    /// let mut replies = 0;
    /// Othello::new().for_each_child(|_, child| replies += child.legal_moves().len());
    /// assert_eq!(replies, 12);
    /// ```
    #[inline(always)]
    fn for_each_child(&self, mut visit: impl FnMut(Self::Move, &Self)) {
        let ControlFlow::<Infallible>::Continue(()) = self.try_for_each_child(
            #[inline(always)]
            move |mv, child| {
                visit(mv, child);
                ControlFlow::Continue(())
            },
        );
    }

    /// The same as [`for_each_child`](Self::for_each_child), but stops when `visit` breaks. To
    /// speed up both, implement this one.
    ///
    /// ```
    /// # use flipside::{Game, TicTacToe};
    /// # use std::ops::ControlFlow::{Break, Continue};
    /// let game: TicTacToe = "OO-XX---- O".parse()?;
    /// let ending = game.try_for_each_child(|mv, child| if child.is_over() { Break(mv) } else { Continue(()) });
    /// assert_eq!(ending, Break("2".parse()?));
    /// # Ok::<(), flipside::ParseError>(())
    /// ```
    #[inline]
    fn try_for_each_child<B>(
        &self,
        mut visit: impl FnMut(Self::Move, &Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.legal_moves().try_for_each(|mv| {
            let mut child = self.clone();
            child.apply_unchecked(mv);
            visit(mv, &child)
        })
    }

    /// Gives the count of [`perft`](crate::perft), if the game has a faster way to it than a walk of
    /// its tree. By default it has none. Call `perft`, which asks this first.
    #[inline]
    #[must_use]
    fn fast_perft(&self, _depth: u32) -> Option<u64> {
        None
    }

    /// Plays the games of [`playouts`](crate::playouts), if the game has a faster way than one move
    /// at a time. By default it has none. Call `playouts`, which asks this first.
    ///
    /// Each move must be uniformly random, and one seed must give one tally. It need not be the
    /// tally that the plain loop gives.
    #[inline]
    #[must_use]
    fn fast_playouts(&self, _games: u64, _seed: u64) -> Option<Tally> {
        None
    }
}

/// A ready [`Game::Error`], for a game that doesn't say why a move is refused.
///
/// ```
/// assert_eq!(flipside::IllegalMove.to_string(), "the move is not legal here");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal here")]
pub struct IllegalMove;
