//! Positions: one on each line with the scores of its moves, or drawn on eight lines.

pub(in crate::records) mod diagram;
mod marks;
pub(in crate::records) mod read;
pub(in crate::records) mod write;

use crate::records::input::decode::decode_field;

/// The tag for a score that names no move.
const SCORE: &str = "Score";

/// Tells whether `line` is a position, or a row that can only be a diagram's.
pub(in crate::records) fn starts(line: &[u8]) -> bool {
    let line = decode_field(line);
    read::Board::of(&line).is_some() || diagram::Row::of(&line).is_some_and(|row| row.is_mixed())
}
