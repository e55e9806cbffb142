//! Perft and random games.

use crate::board::bulk::{self, Words};
use crate::board::kernel::{Board, Kernel, Position};
use crate::board::rules::Goal;
use crate::{Othello, Player, Tally};

impl Words<8> for Othello {
    #[inline]
    fn words(&self) -> [u128; 2] {
        [self.board().mover.into(), self.board().opponent.into()]
    }

    #[inline]
    fn position(&self) -> Position {
        Position { board: self.board(), legal: self.legal_squares().bits() }
    }

    #[inline]
    fn kernel(&self) -> Kernel {
        self.kernel
    }

    fn from_lane(board: Board, turn: Player, _always_most: Goal, kernel: Kernel) -> Self {
        Self::from_board(board, turn, kernel)
    }
}

/// [`perft`](crate::perft), for this board.
///
/// ```
/// # use flipside::{Othello, othello};
/// assert_eq!(othello::perft(&Othello::new(), 8), 390_216);
/// ```
#[inline]
#[must_use]
pub fn perft(game: &Othello, depth: u32) -> u64 {
    bulk::perft(game, depth)
}

/// [`playouts`](crate::playouts), for this board.
///
/// ```
/// # use flipside::{Othello, Player, othello};
/// let tally = othello::playouts(&Othello::new(), 1000, 7);
/// assert_eq!(tally.wins(Player::BLACK) + tally.wins(Player::WHITE) + tally.draws(), 1000);
/// ```
#[inline]
#[must_use]
pub fn playouts(game: &Othello, games: u64, seed: u64) -> Tally {
    bulk::playouts(game, 0..games, seed)
}

/// Returns the count of [`perft`], using 1 to 1,024 threads.
///
/// ```
/// # use flipside::{Othello, othello};
/// assert_eq!(othello::perft_on_threads(&Othello::new(), 8, 2), 390_216);
/// ```
#[cfg(feature = "std")]
#[inline]
#[must_use]
pub fn perft_on_threads(game: &Othello, depth: u32, threads: usize) -> u64 {
    bulk::threads::perft(game, depth, threads, perft)
}

/// Returns the tally of [`playouts`], using 1 to 1,024 threads.
///
/// ```
/// # use flipside::{Othello, othello};
/// let game = Othello::new();
/// assert_eq!(othello::playouts_on_threads(&game, 2000, 7, 2), othello::playouts(&game, 2000, 7));
/// ```
#[cfg(feature = "std")]
#[inline]
#[must_use]
pub fn playouts_on_threads(game: &Othello, games: u64, seed: u64, threads: usize) -> Tally {
    bulk::threads::playouts(games, threads, |numbers| bulk::playouts(game, numbers, seed))
}
