//! Positions: one on each line with the scores of its moves, or drawn on eight lines.

pub(crate) mod diagram;
pub(crate) mod marks;
pub(crate) mod read;
pub(crate) mod write;

/// The tag for a score that names no move.
const SCORE: &str = "Score";
