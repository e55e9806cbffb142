//! The trait that every game implements. Knows no game.

use core::{error::Error, fmt::Debug, hash::Hash};

/// One of the two sides.
///
/// As text, `one` or `two`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// The side that moves first from the standard start.
    One,
    /// The other side.
    Two,
}

impl Player {
    /// Othello's first player.
    pub const BLACK: Self = Self::One;
    /// Othello's second player.
    pub const WHITE: Self = Self::Two;
    /// Tic-tac-toe's first player, O.
    pub const NOUGHT: Self = Self::One;
    /// Tic-tac-toe's second player, X.
    pub const CROSS: Self = Self::Two;

    /// Returns the other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// Returns 0 for [`One`](Self::One) and 1 for [`Two`](Self::Two), to index an array by side.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// How a game ended, by its rules.
///
/// As text, `one wins`, `two wins` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Player),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// Returns the side that won, or `None` for a draw.
    #[inline]
    #[must_use]
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player) => Some(player),
            Self::Draw => None,
        }
    }

    /// Returns 1 if `player` won, -1 if it lost and 0 for a draw.
    ///
    /// ```
    /// # use flipside::{Outcome, Player};
    /// assert_eq!(Outcome::Win(Player::BLACK).reward(Player::WHITE), -1);
    /// ```
    #[inline]
    #[must_use]
    pub fn reward(self, player: Player) -> i8 {
        match self {
            Self::Win(winner) if winner == player => 1,
            Self::Win(_) => -1,
            Self::Draw => 0,
        }
    }
}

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
}
