//! PGN: tag lines, then numbered moves.

mod comment;
mod fen;
pub(crate) mod read;
pub(crate) mod tag;
pub(crate) mod write;

use crate::board::Rules;
use crate::board::text::notation::move_number_len;
use crate::records::input::scan::{leading_move, skip_chars, skip_separators};

/// Stands for a pass that no move follows. In the move text, that makes Edax lose the next game.
const FINAL_PASS: &str = "FinalPass";

/// Returns the result that `text` starts with: `47-17`, `1-0`, `1/2-1/2` or `*`.
fn leading_result(text: &[u8]) -> Option<&[u8]> {
    if text.starts_with(b"*") {
        return Some(&text[..1]);
    }
    let points =
        |text: &[u8]| text.len() - skip_chars(text, |c| matches!(c, '0'..='9' | '/' | '½')).len();
    let black = points(text);
    let white = points(text[black..].strip_prefix(b"-")?);
    (black > 0 && white > 0).then(|| &text[..black + 1 + white])
}

pub(crate) fn starts_the_moves(text: &[u8]) -> bool {
    text.starts_with(b"1.")
        && leading_move(skip_separators(&text[move_number_len(text)..]), Rules::STANDARD).is_some()
}

/// Tells whether a line of moves has a bracket that starts with a move number, as in `(1... f6)`.
pub(crate) fn has_a_variation(line: &[u8]) -> bool {
    line.split(|&byte| byte == b'(').skip(1).map(skip_separators).any(|inside| {
        let number = move_number_len(inside);
        number > 0 && leading_move(skip_separators(&inside[number..]), Rules::STANDARD).is_some()
    })
}
