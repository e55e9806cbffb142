//! Perft and random games on many boards at once.

mod few_games;
mod perft;
mod playouts;
#[cfg(feature = "std")]
pub(crate) mod threads;

pub(crate) use perft::perft;
pub(crate) use playouts::playouts;

use super::kernel::{Board, Kernel, Position};
use super::rules::Goal;
use crate::{Player, Variant};

/// A board with sides of `N`, as bare words.
pub(crate) trait Words<const N: usize>: Variant {
    fn kernel(&self) -> Kernel;
    /// Returns the discs of the side to move, and of the other.
    fn words(&self) -> [u128; 2];
    /// This and `from_lane` are for boards that fit a lane: 8×8 at most.
    fn position(&self) -> Position;
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only a batch needs it"))]
    fn from_lane(board: Board, turn: Player, goal: Goal, kernel: Kernel) -> Self;
}
