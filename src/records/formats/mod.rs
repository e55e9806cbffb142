//! A folder or a file for each format, with its parser and its writer.

pub(super) mod ggf;
pub(super) mod lines;
pub(super) mod obf;
pub(super) mod pgn;
pub(super) mod wthor;

use crate::othello::{Move, Square};

/// The tag for the text before a line's moves or position.
const LABEL: &str = "Label";
/// The tag for the text after a line's moves or scores.
const REMARK: &str = "Remark";

/// A move in capitals: `D3`, or `PA`.
fn move_letters(mv: Move) -> [char; 2] {
    mv.square().map_or(*b"PA", Square::to_ascii).map(|letter| letter.to_ascii_uppercase().into())
}
