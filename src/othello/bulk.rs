//! Perft and random games, with a board in each lane of a register.

use crate::board::bulk::{self, InLane};
use crate::board::kernel::{Board, Kernel, Position};
use crate::board::rules::Goal;
use crate::{Othello, Player, Tally};

impl InLane<8> for Othello {
    fn position(&self) -> Position {
        Position { board: self.board(), legal: self.legal_squares().bits() }
    }

    fn kernel(&self) -> Kernel {
        self.kernel
    }

    fn from_lane(board: Board, turn: Player, _always_most: Goal, kernel: Kernel) -> Self {
        Self::from_board(board, turn, kernel)
    }
}

/// Counts what [`perft`](crate::perft) does, faster, with many boards in each register.
///
/// It uses no heap, and up to 160 KiB of stack in a release build.
///
/// ```
/// # use flipside::{Othello, othello};
/// assert_eq!(othello::perft(&Othello::new(), 8), 390_216);
/// ```
#[must_use]
pub fn perft(game: &Othello, depth: u32) -> u64 {
    bulk::perft(game, depth)
}

/// Plays `games` games from `game` to their end, with uniformly random moves.
///
/// One seed gives one tally, on every back end. It runs on one thread and doesn't allocate.
///
/// ```
/// # use flipside::{Othello, Player, othello};
/// let tally = othello::playouts(&Othello::new(), 1000, 7);
/// assert_eq!(tally.wins(Player::BLACK) + tally.wins(Player::WHITE) + tally.draws(), 1000);
/// ```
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
#[must_use]
pub fn playouts_on_threads(game: &Othello, games: u64, seed: u64, threads: usize) -> Tally {
    bulk::threads::playouts(games, threads, |numbers| bulk::playouts(game, numbers, seed))
}
