//! Positions, moves and whole games as text.

mod diagram;
mod forms;
pub(crate) mod notation;
pub(crate) mod replay;
mod transcript;

pub use transcript::{TranscriptError, TranscriptErrorKind};
