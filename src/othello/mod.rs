//! The types and tools that go with [`Othello`](crate::Othello).

#[cfg(feature = "std")]
mod batch;
mod bitboard;
mod kernel;
mod learning;
mod moves;
pub(crate) mod notation;
mod perft;
mod playouts;
pub(crate) mod rules;
mod score;
mod square;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

#[cfg(feature = "std")]
pub use batch::{Batch, StepError};
pub use bitboard::{Bitboard, Squares};
pub use kernel::{Backend, backend};
pub use moves::{Move, MoveError, Moves};
pub use perft::perft;
pub use playouts::{Tally, playouts};
pub use rules::SetupError;
pub use score::Score;
pub use square::Square;
pub use transcript::{TranscriptError, TranscriptErrorKind};
