//! What follows a run of moves: a remark, or a typo that breaks the run.

use super::run::{Numbering, Run};
use super::{is_square, leading_word, squares_in, words};
use crate::othello::text::notation::skip_separators;

/// Goes before a remark that could be taken for moves.
const GUARD: &str = "Remark: ";

/// Returns the mistyped word at which `run` has ended, if what is left is no remark.
pub(super) fn typo<'a>(run: &Run<'a>) -> Option<&'a str> {
    let (gap, word) =
        (&run.rest[..run.rest.len() - run.obstacle.len()], leading_word(run.obstacle));
    let after = &run.obstacle[word.len()..];
    let is_typo = match word {
        // An open brace, or the mark before a remark.
        "" => run.obstacle.starts_with('{') && has_moves(after),
        _ if gap.contains(char::is_whitespace) => hides_moves(word, after, run.numbering),
        _ => squares_in(word) > 0 || has_moves(after) || gap.is_empty() && is_half_a_move(word),
    };
    is_typo.then(|| if word.is_empty() { &run.obstacle[..1] } else { word })
}

fn has_moves(text: &str) -> bool {
    words(text)
        .any(|(_, word)| word.as_bytes().get(..2).is_some_and(is_square) || squares_in(word) > 1)
}

/// `X` starts the value in an opening book.
fn is_half_a_move(word: &str) -> bool {
    word.len() <= 2 && word.starts_with(|c: char| c.is_ascii_alphabetic() && !"xX".contains(c))
}

/// After a space, a word starts a remark unless it is short or damaged and moves go on behind it.
fn hides_moves(word: &str, after: &str, numbering: Numbering) -> bool {
    let letters = word.chars().count();
    let is_near_pass = letters == 4
        && word.chars().zip("pass".chars()).filter(|(a, b)| a.eq_ignore_ascii_case(b)).count() == 3;
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    if squares_in(word) > 0 && (letters <= 3 || digits > 1 && 2 * digits + 2 >= letters) {
        return true;
    }
    // The word may have been a move number.
    let mut behind = Run::new(
        after,
        Numbering { last: numbering.last.map(|last| last.saturating_add(1)), ..numbering },
    );
    let moves = behind.count_squares(usize::MAX);
    let only_moves = !behind.obstacle.contains(char::is_alphabetic);
    let is_damaged = is_near_pass
        || letters <= 3
            && (digits > 0 || letters == 1 || letters == 2 && word.to_lowercase().as_str() < "i");
    moves > 0
        && only_moves
        && (letters <= 3
            || is_near_pass
            || squares_in(word) > 0
            || word.to_lowercase().contains("pass"))
        || is_damaged && moves >= 3
}

/// Returns the remark in `rest`, which follows the last move.
pub(super) fn read(rest: &str) -> &str {
    // A closing quote or full stop belongs to the moves.
    if !rest.contains(|c: char| c.is_alphanumeric() || c.is_whitespace()) {
        return "";
    }
    let remark = skip_separators(rest.strip_prefix('"').unwrap_or(rest)).trim_ascii();
    remark.strip_prefix(GUARD).filter(|remark| needs_guard(remark)).unwrap_or(remark)
}

fn needs_guard(remark: &str) -> bool {
    let text = format!(" {}", super::half_width(remark.trim_start_matches(GUARD)));
    let mut run = Run::new(&text, Numbering::default());
    run.next().is_some() || typo(&run).is_some() || skip_separators(&text).len() + 1 < text.len()
}

/// Returns `remark` as it is written after a space.
pub(super) fn guarded(remark: &str) -> String {
    [if needs_guard(remark) { GUARD } else { "" }, remark].concat()
}
