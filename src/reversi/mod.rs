//! The types and tools that go with [`Reversi`](crate::Reversi): Othello on other boards, and
//! anti-Othello.
//!
//! A refused move gives Othello's [`MoveError`](crate::othello::MoveError), and a bad transcript its
//! [`TranscriptError`](crate::othello::TranscriptError). Its engine, solver, reviews and pictures
//! are in [`othello`](crate::othello) too, since they serve every board.

pub(crate) mod any;
mod bitboard;
mod bulk;
mod ending;
mod evaluation;
mod learning;
mod moves;
pub(crate) mod rules;
mod square;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod variant;

#[cfg(feature = "std")]
pub use crate::batch::reversi::Batch;
pub use crate::board::{rules::Goal, score::Score};
pub use any::AnyMoves;
pub use bitboard::{Bitboard, Squares};
pub use bulk::{perft, playouts};
#[cfg(feature = "std")]
pub use bulk::{perft_on_threads, playouts_on_threads};
pub use evaluation::evaluate;
pub use moves::{Move, Moves};
pub use rules::SetupError;
pub use square::Square;
