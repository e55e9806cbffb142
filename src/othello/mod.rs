//! The types and tools that go with [`Othello`](crate::Othello).

mod bitboard;
mod kernel;
mod moves;
pub(crate) mod notation;
pub(crate) mod rules;
mod score;
mod square;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

pub use bitboard::{Bitboard, Squares};
pub use kernel::{Backend, backend};
pub use moves::{Move, MoveError, Moves};
pub use rules::SetupError;
pub use score::Score;
pub use square::Square;
pub use transcript::{TranscriptError, TranscriptErrorKind};
