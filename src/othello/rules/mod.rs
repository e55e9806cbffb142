//! The position and the values that go with it. Nothing here touches I/O or the heap.

mod actions;
mod bitboard;
pub(crate) mod features;
mod moves;
mod position;
mod symmetry;
mod variant;

pub use bitboard::{Bitboard, Squares};
pub use moves::{Move, Moves};
pub use position::{Othello, Score, SetupError};
