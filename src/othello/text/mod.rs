//! Positions, moves and whole games as text.

pub(crate) mod diagram;
mod forms;
pub(crate) mod notation;
pub(crate) mod replay;
#[cfg(feature = "std")]
mod svg;
pub(crate) mod transcript;

#[cfg(feature = "std")]
pub use svg::Svg;
pub use transcript::{TranscriptError, TranscriptErrorKind};
