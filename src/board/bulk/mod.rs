//! Many boards at once, one in each lane of a register.

mod perft;
mod playouts;
#[cfg(feature = "std")]
pub(crate) mod threads;

pub(crate) use perft::perft;
pub(crate) use playouts::playouts;

use super::kernel::{Board, Kernel, Position};
use super::rules::Goal;
use crate::{Player, Variant};

/// A board with sides of `N` that fits a lane: 8×8 at most.
pub(crate) trait InLane<const N: usize>: Variant {
    fn position(&self) -> Position;
    fn kernel(&self) -> Kernel;
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only a batch needs it"))]
    fn from_lane(board: Board, turn: Player, goal: Goal, kernel: Kernel) -> Self;
}
