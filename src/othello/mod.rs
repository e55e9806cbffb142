//! The types and tools that go with [`Othello`](crate::Othello).

mod bulk;
#[cfg(feature = "std")]
mod engine;
#[cfg(feature = "std")]
mod evaluation;
pub(crate) mod kernel;
pub(crate) mod rules;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod text;

#[cfg(feature = "std")]
pub use bulk::{Batch, StepError};
pub use bulk::{Tally, perft, playouts};
#[cfg(feature = "std")]
pub use engine::{Analysis, DiscHooks, Discs, Engine, MoveAnalysis, Solution, Solver, Stopped};
#[cfg(feature = "std")]
pub use evaluation::evaluate;
pub use kernel::{Backend, Square, backend};
pub use rules::{Bitboard, Direction, Move, MoveError, Moves, Score, SetupError, Squares};
#[cfg(feature = "std")]
pub use text::Svg;
pub use text::{TranscriptError, TranscriptErrorKind};

/// What the `train` example needs of the evaluation's insides. It is not part of the API, and
/// changes whenever the evaluation does.
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod training {
    pub use super::engine::selectivity::{ENDGAME_EMPTIES, MIDGAME_DEPTH, shallow_depth};
    pub use super::evaluation::learning::{TERMS, first_images, places};
    pub use super::evaluation::weights::{
        DISC, FILE_LEN, MARGIN, Predictor, STAGE_LEN, STAGES, empties_place, error_place, stage_of,
        step_at,
    };
}
