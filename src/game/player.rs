//! The two sides, and how a game ends for them.

use core::cmp::Ordering;

/// One of the two sides.
///
/// As text, `one` or `two`.
///
/// ```
/// # use flipside::Player;
/// assert_eq!(["Black", "White"][Player::BLACK.opponent().index()], "White");
/// ```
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
///
/// ```
/// # use flipside::{Game, Othello, Outcome, Player};
/// let wipe_out = Othello::from_transcript("d3c3b3d2e1d6d7e3f4")?;
/// assert_eq!(wipe_out.outcome(), Some(Outcome::Win(Player::BLACK)));
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won.
    Win(Player),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// Returns the outcome of a game that `player` ends `margin` points ahead.
    #[inline]
    pub(crate) fn of_margin(margin: i32, player: Player) -> Self {
        match margin.cmp(&0) {
            Ordering::Greater => Self::Win(player),
            Ordering::Less => Self::Win(player.opponent()),
            Ordering::Equal => Self::Draw,
        }
    }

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
