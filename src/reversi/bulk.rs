//! Perft and random games.

use super::{Bitboard, Goal};
use crate::board::bulk::{self, Words};
use crate::board::kernel::{Board, Kernel, Position};
use crate::{Player, Reversi, Tally};

impl<const N: usize> Words<N> for Reversi<N> {
    #[inline]
    fn words(&self) -> [u128; 2] {
        let [mover, opponent] = self.sides();
        [mover.0, opponent.0]
    }

    fn position(&self) -> Position {
        debug_assert!(N <= 8, "10×10 doesn't fit a lane");
        self.halves[0]
    }

    fn kernel(&self) -> Kernel {
        self.kernel
    }

    fn from_lane(board: Board, turn: Player, goal: Goal, kernel: Kernel) -> Self {
        let discs = if turn == Player::BLACK { board } else { board.passed() };
        let discs = [discs.mover, discs.opponent].map(|bits| Bitboard(bits.into()));
        let mut game = Self::from_disjoint(discs, turn).with_goal(goal);
        game.kernel = kernel;
        game
    }
}

/// [`perft`](crate::perft), for these boards.
///
/// ```
/// # use flipside::{Reversi, reversi};
/// assert_eq!(reversi::perft(&Reversi::<6>::new(), 7), 47_740);
/// ```
#[must_use]
pub fn perft<const N: usize>(game: &Reversi<N>, depth: u32) -> u64 {
    bulk::perft(game, depth)
}

/// [`playouts`](crate::playouts), for these boards.
///
/// ```
/// # use flipside::{Reversi, reversi};
/// assert_eq!(reversi::playouts(&Reversi::<6>::new(), 1000, 7).games(), 1000);
/// ```
#[must_use]
pub fn playouts<const N: usize>(game: &Reversi<N>, games: u64, seed: u64) -> Tally {
    bulk::playouts(game, 0..games, seed)
}

/// Returns the count of [`perft`], using 1 to 1,024 threads.
///
/// ```
/// # use flipside::{Reversi, reversi};
/// assert_eq!(reversi::perft_on_threads(&Reversi::<6>::new(), 7, 2), 47_740);
/// ```
#[cfg(feature = "std")]
#[must_use]
pub fn perft_on_threads<const N: usize>(game: &Reversi<N>, depth: u32, threads: usize) -> u64 {
    bulk::threads::perft(game, depth, threads, perft)
}

/// Returns the tally of [`playouts`], using 1 to 1,024 threads.
///
/// ```
/// # use flipside::{Reversi, reversi};
/// let game = Reversi::<4>::new();
/// assert_eq!(reversi::playouts_on_threads(&game, 2000, 7, 2), reversi::playouts(&game, 2000, 7));
/// ```
#[cfg(feature = "std")]
#[must_use]
pub fn playouts_on_threads<const N: usize>(
    game: &Reversi<N>,
    games: u64,
    seed: u64,
    threads: usize,
) -> Tally {
    bulk::threads::playouts(games, threads, |numbers| bulk::playouts(game, numbers, seed))
}
