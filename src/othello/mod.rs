//! The types and tools that go with [`Othello`](crate::Othello). Those that name a board as their
//! type's parameter serve any [`Variant`](crate::Variant).

mod bulk;
#[cfg(feature = "std")]
mod openings;
pub(crate) mod rules;
#[cfg(feature = "std")]
mod svg;
#[cfg(test)]
pub(crate) mod tests;
mod text;

#[cfg(feature = "std")]
pub use crate::StepError;
pub use crate::Tally;
#[cfg(feature = "std")]
pub use crate::batch::othello::Batch;
pub use crate::board::direction::Direction;
pub use crate::board::kernel::{Backend, Square, backend};
pub use crate::board::moves::MoveError;
pub use crate::board::text::error::{TranscriptError, TranscriptErrorKind};
#[cfg(feature = "engine")]
pub use crate::engine::{
    Analysis, Book, BookError, BookMove, Discs, Engine, Mark, MoveAnalysis, Prediction, Solution,
    Solver, Stopped, Study, Weights, WeightsError, balanced_openings, evaluate,
};
#[cfg(feature = "search")]
pub use crate::search::disc_hooks::DiscHooks;
pub use bulk::{perft, playouts};
#[cfg(feature = "std")]
pub use bulk::{perft_on_threads, playouts_on_threads};
#[cfg(feature = "std")]
pub use openings::NamedOpening;
pub use rules::{Bitboard, Move, Moves, Score, SetupError, Squares};
#[cfg(feature = "std")]
pub use svg::Svg;
