//! Splits a line into tokens. Whatever lies between them is punctuation.

use crate::board::text::notation::{self, leading_square};
use crate::board::{AnyMove, Point, Rules};
use crate::records::formats::marks::find_board;
use std::ops::Range;

/// Goes before a remark that could be taken for moves.
pub(super) const GUARD: &str = "Remark: ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A move, several run together, or squares with a space between them.
    Moves,
    /// What one mistyped move looks like: `c9`, `6d`, `f56d` or `f`. Away from moves it is a word.
    NearMiss,
    /// Moves run together with a typo among them.
    Broken,
    Number,
    /// In braces or brackets, after a move.
    Comment,
    /// The squares of a position.
    Board,
    Word,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) at: Range<usize>,
    /// How many squares it has, if it is moves.
    pub(super) squares: usize,
}

/// Returns how many columns and rows a square can name. A square that is just off a small board
/// counts as a move, and so as an illegal one.
#[inline]
fn reach(rules: Rules) -> u8 {
    rules.size().max(8) as u8
}

#[inline]
fn is_column(letter: u8, rules: Rules) -> bool {
    (letter | 0x20).wrapping_sub(b'a') < reach(rules)
}

/// Tells whether these two bytes are a square, or the start of one in row 10.
#[inline]
fn is_square(letters: &[u8], rules: Rules) -> bool {
    matches!(*letters, [column, row @ b'1'..=b'9'] if is_column(column, rules) && row - b'0' <= reach(rules))
}

/// Tells whether `text` starts with one of the four first moves.
pub(super) fn opens_a_game(text: &[u8], rules: Rules) -> bool {
    let Some(point) = text.get(..2).and_then(Point::from_ascii) else { return false };
    let from_the_middle =
        [point.x(), point.y()].map(|line| line as isize - rules.size() as isize / 2);
    matches!(from_the_middle, [-1, -2] | [-2, -1] | [1, 0] | [0, 1])
}

/// Returns the move that `word` starts with, and its length.
#[inline(always)]
fn leading_move(word: &[u8], rules: Rules) -> Option<(AnyMove, usize)> {
    match word.get(..2)? {
        square @ &[column, row] if is_square(square, rules) => {
            let is_row_10 = reach(rules) == 10 && word[1..].starts_with(b"10");
            let (x, y) = ((column | 0x20) - b'a', if is_row_10 { 9 } else { row - b'1' });
            Some((AnyMove::Place(Point::at(x.into(), y.into())), 2 + usize::from(is_row_10)))
        }
        _ if word.get(..4).is_some_and(|four| four.eq_ignore_ascii_case(b"pass")) => {
            Some((AnyMove::Pass, 4))
        }
        pass => matches!(pass, [b'p' | b'P', b'a' | b'A' | b's' | b'S'] | b"--")
            .then_some((AnyMove::Pass, 2)),
    }
}

/// Yields the moves of `word`, and then any part of it that is no move.
#[inline]
pub(super) fn moves_of(word: &str, rules: Rules) -> impl Iterator<Item = notation::Token<'_>> {
    let mut rest = word.as_bytes();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            rest = rest.strip_prefix(b" ").unwrap_or(rest);
            // Another digit makes `a10`.
            let is_whole =
                |&(_, len): &(AnyMove, usize)| !rest.get(len).is_some_and(u8::is_ascii_digit);
            let text;
            let found = leading_move(rest, rules).filter(is_whole);
            let mistyped = || {
                leading_square(rest, reach(rules) == 10)
                    .map_or(rest.len(), |square| square.text.len())
            };
            (text, rest) = rest.split_at(found.map_or_else(mistyped, |(_, len)| len));
            (!text.is_empty()).then_some(notation::Token { text, mv: found.map(|(mv, _)| mv) })
        },
    )
}

/// Returns the token that starts with the letter or the digit at offset `at`.
fn word(line: &str, at: usize, rules: Rules) -> Token {
    let is_square = |letters: &[u8]| is_square(letters, rules);
    let text = &line[at..];
    let bytes = &line.as_bytes()[at..];
    let mut run = 0;
    let mut squares = 0;
    while let Some((mv, len)) = leading_move(&bytes[run..], rules).filter(|_| bytes[run] != b'-') {
        (run, squares) = (run + len, squares + usize::from(mv != AnyMove::Pass));
        if let [b' ', a, b] | [b' ', a, b, b' ', ..] = bytes[run..] {
            run += usize::from(is_square(&[a, b]) && mv != AnyMove::Pass);
        }
    }
    let len = text[run..].find(|c: char| !c.is_alphanumeric()).map_or(text.len(), |len| run + len);
    let word = &bytes[..len];
    let after = &text[len..];
    let is_number = |digits: &[u8]| digits.iter().all(u8::is_ascii_digit);
    let is_moves = match &word[run..] {
        // Before prose, `ps` is a postscript.
        [] => {
            !(word.eq_ignore_ascii_case(b"ps")
                && words(after).next().is_some_and(|word| is_prose(word, rules)))
        }
        // An opening book's value, a move number or a result may touch the moves.
        [b'x' | b'X', digits @ ..] => run > 0 && is_number(digits),
        digits => run > 0 && is_number(digits) && after.starts_with(['.', '-']),
    };
    if is_moves {
        return Token { kind: Kind::Moves, at: at..at + run, squares };
    }
    let squares = word.windows(2).filter(|letters| is_square(letters)).count();
    let kind = match word {
        _ if is_number(word) => Kind::Number,
        _ if squares > 1 && 4 * squares >= len => Kind::Broken,
        [.., a, b, c, d] if is_square(&[*a, *b]) && is_square(&[*c, *d]) => Kind::Broken,
        _ if squares > 0 && (len <= 4 || is_square(&word[..2])) => Kind::NearMiss,
        [b'x' | b'X', ..] => Kind::Word,
        &[column] | &[b'0'..=b'9', column] if is_column(column, rules) => Kind::NearMiss,
        [b'A'..=b'z', b'0'..=b'9'] | [b'A'..=b'z', b'1', b'0'..=b'9'] => Kind::NearMiss,
        _ => Kind::Word,
    };
    Token { kind, at: at..at + len, squares: 0 }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.contains(char::is_alphabetic))
}

fn is_prose(word: &str, rules: Rules) -> bool {
    leading_move(word.as_bytes(), rules).is_none()
}

/// Returns the length of the comment that `text` starts with. Brackets, unlike braces, are only
/// punctuation if they hold nothing but moves.
fn comment_len(text: &str, rules: Rules) -> Option<usize> {
    let open = text.chars().next()?;
    let [_, close] =
        [['{', '}'], ['(', ')'], ['[', ']']].into_iter().find(|pair| pair[0] == open)?;
    let end = 1 + text[1..].find([open, close])?;
    let is_moves = words(&text[..end]).next().is_some()
        && !words(&text[..end]).any(|word| is_prose(word, rules));
    (text[end..].starts_with(close) && (open == '{' || !is_moves)).then_some(end + 1)
}

pub(super) fn cut(text: &str, rules: Rules) -> Vec<Token> {
    // Most lines are one run of moves, which is not worth searching for a board.
    let first = text.starts_with(char::is_alphabetic).then(|| word(text, 0, rules));
    if let Some(moves) = first.filter(|it| it.squares > 0 && it.at.end == text.trim_end().len()) {
        return vec![moves];
    }
    let board = find_board(text, rules).unwrap_or(text.len()..text.len());
    let mut tokens = Vec::with_capacity(16);
    let mut at = 0;
    let mut has_moves = false;
    let mut verdict = None;
    // A comment mark is only punctuation if nothing but moves follows it, or if it splits moves.
    let mut starts_a_remark = |rest: &str| {
        (rest.starts_with(['#', '%', ';']) || rest.starts_with("//"))
            && *verdict.get_or_insert_with(|| {
                words(rest).any(|word| is_prose(word, rules)) && !rest.contains(" ; ")
            })
    };
    while let Some(first) = text[at..].chars().next() {
        if matches!(first, ' ' | ',' | ':' | '+') {
            at += 1;
            continue;
        }
        let line = &text[..if at < board.start { board.start } else { text.len() }];
        let rest = &line[at..];
        let is_set_off = has_moves && text[..at].ends_with(char::is_whitespace);
        let dashes = rest.bytes().take_while(|&c| c == b'-').count();
        let token = |kind, len| Some(Token { kind, at: at..at + len, squares: 0 });
        let found = match first {
            _ if at == board.start => token(Kind::Board, board.len()),
            _ if is_set_off && rest.starts_with(GUARD) => token(Kind::Word, text.len() - at),
            _ if first.is_alphanumeric() => Some(word(line, at, rules)),
            _ if dashes == 2 => token(Kind::Moves, 2),
            _ if is_set_off && starts_a_remark(rest) => token(Kind::Word, 1),
            _ => match has_moves.then(|| comment_len(rest, rules)).flatten() {
                Some(len) => token(Kind::Comment, len),
                None => token(Kind::NearMiss, 1).filter(|_| has_moves && first == '{'),
            },
        };
        has_moves |= found.as_ref().is_some_and(|found| found.squares > 0);
        at = found.as_ref().map_or(at + first.len_utf8().max(dashes), |found| found.at.end);
        tokens.extend(found);
    }
    tokens
}
