//! The types and tools that go with [`Othello`](crate::Othello).

mod bulk;
#[cfg(feature = "std")]
mod engine;
#[cfg(feature = "std")]
mod evaluation;
mod kernel;
pub(crate) mod rules;
#[cfg(test)]
mod tests;
pub(crate) mod text;

#[cfg(feature = "std")]
pub use bulk::{Batch, StepError};
pub use bulk::{Tally, perft, playouts};
#[cfg(feature = "std")]
pub use engine::{Engine, Solution, Solver, Stopped};
#[cfg(feature = "std")]
pub use evaluation::evaluate;
pub use kernel::{Backend, Square, backend};
pub use rules::{Bitboard, Direction, Move, MoveError, Moves, Score, SetupError, Squares};
pub use text::{TranscriptError, TranscriptErrorKind};
