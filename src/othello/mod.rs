//! The types and tools that go with [`Othello`](crate::Othello). Those that have a board as a type
//! parameter work for any [`Variant`](crate::Variant).
//!
//! | Job | Items |
//! |---|---|
//! | Squares and moves | [`Square`], [`Move`], [`Moves`], [`Bitboard`], [`Squares`], [`Direction`], [`Score`] |
//! | Errors of the rules | [`MoveError`], [`SetupError`], [`TranscriptError`], [`TranscriptErrorKind`] |
//! | Many games at once | [`perft`], [`playouts`], [`perft_on_threads`], [`playouts_on_threads`], [`Batch`], [`StepError`] |
//! | Which vector code runs | [`backend`], [`Backend`] |
//! | A computer player | [`Engine`], [`evaluate`], [`DiscHooks`], [`balanced_openings`] |
//! | Exact endgame scores | [`Solver`], [`Solution`], [`Stopped`] |
//! | Reviews and pictures | [`Analysis`], [`MoveAnalysis`], [`Mark`], [`Discs`], [`Svg`] |
//! | Openings | [`Book`], [`BookMove`], [`BookError`], [`Study`], [`NamedOpening`] |
//! | Training the evaluation | [`Weights`], [`WeightsError`], [`Network`], [`Term`], [`Head`], [`Channels`], [`Prediction`] |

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
#[cfg(feature = "std")]
pub use crate::batch::othello::Batch;
pub use crate::board::direction::Direction;
pub use crate::board::kernel::{Backend, Square, backend};
pub use crate::board::moves::MoveError;
pub use crate::board::text::error::{TranscriptError, TranscriptErrorKind};
#[cfg(feature = "engine")]
pub use crate::engine::{
    Analysis, Book, BookError, BookMove, Channels, Discs, Engine, Head, Mark, MoveAnalysis,
    Network, Prediction, Solution, Solver, Stopped, Study, Term, Weights, WeightsError,
    balanced_openings, evaluate,
};
#[cfg(feature = "search")]
pub use crate::search::margin_hooks::DiscHooks;
pub use bulk::{perft, playouts};
#[cfg(feature = "std")]
pub use bulk::{perft_on_threads, playouts_on_threads};
#[cfg(feature = "std")]
pub use openings::NamedOpening;
pub use rules::{Bitboard, Move, Moves, Score, SetupError, Squares};
#[cfg(feature = "std")]
pub use svg::Svg;
