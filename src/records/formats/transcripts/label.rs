//! Where a line's moves start, if it has any. What comes before them is a label.

use super::run::{Numbering, Run};
use super::{EMPTY_GAME, half_width, is_square, squares_in, words};
use crate::othello::text::notation::{leading_move, leading_square};
use crate::othello::{Move, Square};

/// A labelled line with this many moves is more than a title that mentions some.
const MANY_MOVES: usize = 4;

/// What a line is, going by itself alone.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::records) enum Likeness {
    Title,
    /// A move or two among words, as in `f5 Opening`: a game, unless the file is in another format.
    GameOrTitle,
    Game,
}

/// Tells whether `text` starts with one of the four first moves.
#[inline]
pub(in crate::records) fn opens_a_game(text: &[u8]) -> bool {
    let first = leading_square(text).and_then(|token| token.mv?.square());
    matches!(first, Some(Square::D3 | Square::C4 | Square::F5 | Square::E6))
}

/// Returns the offset of the first move, or of a word that is moves with a typo in front.
pub(super) fn first_move(text: &str) -> Option<usize> {
    let mut is_first_word = true;
    for (at, word) in words(text) {
        let (label, rest) = text.split_at(at);
        let is_square_first = leading_square(rest.as_bytes()).is_some();
        let is_start = if opens_a_game(rest.as_bytes()) {
            is_first_word
                || label.trim_end().ends_with(':')
                || words(&rest[2..]).any(|(_, word)| squares_in(word) > 0)
        } else if is_square_first {
            starts_a_run(rest)
                || is_first_word && is_square(word.as_bytes()) && words(rest).count() == 1
        } else {
            let ends_in_two =
                word.as_bytes().rchunks(2).take_while(|letters| is_square(letters)).count() >= 2;
            ends_in_two || squares_in(word) >= MANY_MOVES && 2 * squares_in(word) + 4 >= word.len()
        };
        if is_start {
            return Some(at);
        }
        is_first_word &= word.bytes().all(|c| c.is_ascii_digit());
    }
    None
}

/// Tells whether `text` starts with two squares, unless the first is a label like `B2:` before a
/// game that is run together.
fn starts_a_run(text: &str) -> bool {
    let mut run = Run::new(text, Numbering::default());
    let first = run.next().and_then(|written| written.token.mv);
    let next = run.rest.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_label = next.len() < run.rest.len()
        && opens_a_game(next.as_bytes())
        && leading_square(&next.as_bytes()[2..]).is_some();
    let second = run.map(|written| written.token.mv).find(|&mv| mv != Some(Move::Pass));
    !is_label && second.is_some_and(|second| first.or(second).is_some())
}

/// Returns the offset of the first move of a line that may go on with a game. It can have a number
/// or a side's name before it, but no other label.
pub(super) fn next_move(text: &str) -> Option<usize> {
    let is_side = |word: &str| {
        ["black", "white", "b", "w", "x", "o"].iter().any(|side| word.eq_ignore_ascii_case(side))
    };
    let word = words(text).find(|(_, word)| word.contains(char::is_alphabetic) && !is_side(word));
    let before_word = &text[..word.map_or(text.len(), |(at, _)| at)];
    let dashes = before_word.find("--").filter(|_| !before_word.contains("---"));
    let is_move = |&at: &usize| {
        leading_move(&text[at..]).is_some()
            || text[at..].get(..2).is_some_and(|ps| ps.eq_ignore_ascii_case("ps"))
    };
    dashes.or(word.map(|(at, _)| at)).filter(is_move)
}

/// A line, cut before its first move.
pub(super) struct Labelled<'a> {
    /// Without its move number and its outer punctuation.
    pub(super) label: std::ops::Range<usize>,
    pub(super) has_number: bool,
    pub(super) run: Run<'a>,
}

/// `numbering` is that of the lines above, if the game goes on from them.
pub(super) fn split(text: &str, first_move: usize, mut numbering: Numbering) -> Labelled<'_> {
    let mut before = &text[..first_move];
    if let Some(unsigned) =
        before.strip_suffix(['+', '-']).filter(|rest| rest.is_empty() || rest.ends_with(' '))
    {
        before = unsigned;
    }
    let (rest, spaced) = (&text[before.len()..], before.trim_end());
    let digits_end = spaced.trim_end_matches(['.', ')']);
    let without_number = digits_end.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_bare = digits_end.len() == spaced.len();
    let stands_alone =
        without_number.is_empty() || !is_bare && without_number.ends_with(char::is_whitespace);
    let number = digits_end[without_number.len()..].parse().ok().filter(|_| stands_alone);
    if number.is_some() {
        (before, numbering) = (without_number, Numbering { last: number, is_bare });
    }
    let is_outside = |c: char| !c.is_alphanumeric() && c != '(' && c != ')';
    let end = before.trim_end_matches(is_outside).len();
    let label = end - before[..end].trim_start_matches(is_outside).len()..end;
    Labelled { label, has_number: number.is_some(), run: Run::new(rest, numbering) }
}

pub(in crate::records) fn likeness(line: &str) -> Likeness {
    let text = half_width(line);
    if text.trim_ascii() == EMPTY_GAME {
        return Likeness::Game;
    }
    let Some(at) = first_move(&text) else { return Likeness::Title };
    let Labelled { label, mut run, .. } = split(&text, at, Numbering::default());
    let moves = run.count_squares(MANY_MOVES);
    let is_set_apart = label.is_empty() || text[label.end..at].contains(|c: char| c != ' ');
    let is_game = match moves {
        0 | MANY_MOVES => true,
        1 => label.is_empty() && run.obstacle.is_empty() || super::remark::typo(&run).is_some(),
        _ => is_set_apart,
    };
    if is_game { Likeness::Game } else { Likeness::GameOrTitle }
}
