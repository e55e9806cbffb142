//! Othello in bit slices: hundreds of games in step, on a board of any size.
//!
//! A register stands for one square, and holds that square's bit for every game.
//!
//! ```text
//!              game 0   game 1   game 2 ...
//! mover a1   [   0        1        0        ]
//! mover b1   [   1        1        0        ]
//! ```
//!
//! The rules are then AND and OR between neighbouring squares, with no shift, edge mask or look-up.
//! A number, such as each game's count of moves, takes a register for each binary digit. One ply is:
//!
//! 1. Along each row, column and diagonal, find the *closed* runs: runs of the opponent's discs
//!    with a disc of the mover at either end.
//! 2. An empty square is legal if it lies at the other end of such a run. Count the legal squares.
//! 3. Take a number below that count for each game, and find the legal square with that rank.
//! 4. Pick out the four lines through that square, and flip the closed runs that touch it.
//!
//! A game with no legal square places nothing, so passes and finished games need no code.
//!
//! All of this is generic, so that only a program that calls it has to compile it.
#![allow(clippy::needless_range_loop, reason = "one coordinate indexes several grids")]

mod moves;
mod number;
mod placement;
mod random;
#[cfg(test)]
pub(crate) mod tests;
mod transpose;

pub(crate) use moves::Moves;
pub(crate) use number::{Number, digits_for};
pub(crate) use random::Generators;
pub(crate) use transpose::transposed;

use super::kernel::Lanes;

/// A set of squares in each game, indexed by row and then by column.
pub(crate) type Grid<V, const N: usize> = [[V; N]; N];

/// Returns how many games a register holds.
#[inline(always)]
pub(crate) const fn games_in<V: Lanes>() -> usize {
    64 * V::WIDTH
}

/// Returns the bit that a board with sides of `N` keeps a square in.
#[inline(always)]
pub(crate) const fn bit_of<const N: usize>(x: usize, y: usize) -> usize {
    x + y * if N < 8 { 8 } else { N }
}

/// Gives every game the same squares. `like` is any register.
#[inline(always)]
pub(crate) fn repeated<V: Lanes, const N: usize>(like: V, squares: u128) -> Grid<V, N> {
    let mut grid = [[like; N]; N];
    for (at, slice) in grid.as_flattened_mut().iter_mut().enumerate() {
        let is_set = (squares >> bit_of::<N>(at % N, at / N)) & 1 == 1;
        *slice = like.splat(if is_set { u64::MAX } else { 0 });
    }
    grid
}
