//! A folder for each format, with its parser and its writer.

pub(super) mod detect;
pub(super) mod ggf;
pub(super) mod lines;
pub(super) mod losses;
mod marks;
pub(super) mod obf;
pub(super) mod pgn;
pub(super) mod sgf;
pub(super) mod wthor;

use crate::board::AnyMove;

/// The tag for the text before a line's moves or position.
const LABEL: &str = "Label";
/// The tag for the text after a line's moves or scores.
const REMARK: &str = "Remark";
/// The tag for a score that names no move.
const SCORE: &str = "Score";

/// A move in capitals: `D3`, or `PA`.
fn move_letters(mv: AnyMove) -> impl Iterator<Item = char> {
    let square = mv.square().into_iter().flat_map(|square| square.letters());
    let pass = if mv == AnyMove::Pass { &b"pa"[..] } else { &[] };
    square.chain(pass.iter().copied()).map(|letter| letter.to_ascii_uppercase().into())
}
