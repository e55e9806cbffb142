//! The position and the values that go with it. Nothing here touches I/O or the heap.

pub(super) mod actions;
mod bitboard;
mod direction;
pub(super) mod features;
mod moves;
mod position;
mod score;
mod square;
mod symmetry;

pub use bitboard::{Bitboard, Squares};
pub use direction::Direction;
pub use moves::{Move, MoveError, Moves};
pub use position::{Othello, SetupError};
pub use score::Score;
