//! The types and tools that go with [`Reversi`](crate::Reversi): Othello on other boards, and
//! anti-Othello.
//!
//! A refused move gives Othello's [`MoveError`](crate::othello::MoveError), and a bad transcript its
//! [`TranscriptError`](crate::othello::TranscriptError).

mod bitboard;
mod evaluation;
mod learning;
mod moves;
pub(crate) mod rules;
mod score;
mod square;
#[cfg(test)]
mod tests;
mod text;

pub use bitboard::{Bitboard, Squares};
pub use evaluation::evaluate;
pub use moves::{Move, Moves};
pub use rules::SetupError;
pub use score::{Goal, Score};
pub use square::Square;
