//! The types and tools that go with [`Othello`](crate::Othello).

#[cfg(feature = "std")]
mod batch;
mod bitboard;
#[cfg(feature = "std")]
mod engine;
#[cfg(feature = "std")]
mod evaluation;
#[cfg(feature = "std")]
mod features;
mod kernel;
mod learning;
mod moves;
pub(crate) mod notation;
mod perft;
mod playouts;
pub(crate) mod rules;
mod score;
#[cfg(feature = "std")]
mod solver;
mod square;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

#[cfg(feature = "std")]
pub use batch::{Batch, StepError};
pub use bitboard::{Bitboard, Squares};
#[cfg(feature = "std")]
pub use engine::Engine;
#[cfg(feature = "std")]
pub use evaluation::evaluate;
pub use kernel::{Backend, backend};
pub use moves::{Move, MoveError, Moves};
pub use perft::perft;
pub use playouts::{Tally, playouts};
pub use rules::SetupError;
pub use score::Score;
#[cfg(feature = "std")]
pub use solver::{Solution, Solver, Stopped};
pub use square::Square;
pub use transcript::{TranscriptError, TranscriptErrorKind};
