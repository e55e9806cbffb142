//! A run of moves, with any punctuation, numbers and comments between them.

use super::{leading_word, words};
use crate::Player;
use crate::othello::Move;
use crate::othello::text::notation::{Token, leading_move, leading_square, move_number_len};

/// The move numbers so far. A number that doesn't follow from them may be the rest of a mistyped
/// square, so it ends the run.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbering {
    pub(super) last: Option<u32>,
    /// The numbers have no `.` or `)`.
    pub(super) is_bare: bool,
}

pub(super) struct Written<'a> {
    pub(super) token: Token<'a>,
    pub(super) side: Option<Player>,
    /// The comments between this move and the one before, from the first's start to the last's end.
    pub(super) comment: &'a str,
}

#[derive(Clone)]
pub(super) struct Run<'a> {
    /// What follows the last move.
    pub(super) rest: &'a str,
    /// Once the run has ended: what it couldn't read, which is the end of `rest`.
    pub(super) obstacle: &'a str,
    pub(super) numbering: Numbering,
    /// Logistello's form, `+d3-c3`. In any other, a dash only separates.
    is_signed: bool,
}

impl<'a> Run<'a> {
    pub(super) fn new(text: &'a str, numbering: Numbering) -> Self {
        let is_signed = matches!(text.as_bytes(), [b'+' | b'-', b'A'..=b'z', ..]);
        Self { rest: text, obstacle: text, numbering, is_signed }
    }

    /// Counts the squares that are left, mistyped or not, up to `most`.
    pub(super) fn count_squares(&mut self, most: usize) -> usize {
        self.filter(|written| written.token.mv != Some(Move::Pass)).take(most).count()
    }

    #[inline(never)]
    fn next_after_gap(&mut self) -> Option<Written<'a>> {
        let (mut numbering, mut comment, mut previous) = (self.numbering, 0..0, None);
        self.obstacle = self.rest;
        loop {
            let (text, offset) = (self.obstacle, self.rest.len() - self.obstacle.len());
            if let Some(token) = leading_move(text).or_else(|| leading_ps(text)) {
                let side = [('+', Player::BLACK), ('-', Player::WHITE)]
                    .into_iter()
                    .find(|sign| self.is_signed && previous == Some(sign.0));
                let written =
                    Written { token, side: side.map(|sign| sign.1), comment: &self.rest[comment] };
                (self.rest, self.numbering) = (&text[token.text.len()..], numbering);
                return Some(written);
            }
            let first = text.chars().next()?;
            let is_set_off = previous.is_some_and(char::is_whitespace);
            let len = match first {
                '0'..='9' => number_len(text, &mut numbering, is_set_off)?,
                _ if first.is_alphanumeric() || is_set_off && starts_a_remark(text) => return None,
                '{' | '(' | '[' => match comment_len(text) {
                    Some(len) => {
                        comment = if comment.is_empty() { offset + 1 } else { comment.start }
                            ..offset + len - 1;
                        len
                    }
                    None if first == '{' => return None,
                    None => 1,
                },
                _ => first.len_utf8(),
            };
            (self.obstacle, previous) = (&text[len..], Some(first));
        }
    }
}

impl<'a> Iterator for Run<'a> {
    type Item = Written<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Written<'a>> {
        let text = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        let Some(token) = leading_square(text.as_bytes()) else { return self.next_after_gap() };
        self.rest = &text[token.text.len()..];
        Some(Written { token, side: None, comment: "" })
    }
}

/// `ps` is a pass, unless it starts a word or a postscript.
fn leading_ps(text: &str) -> Option<Token<'_>> {
    let (ps, rest) = text.split_at_checked(2).filter(|(ps, _)| ps.eq_ignore_ascii_case("ps"))?;
    let next = rest.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_pass = next.is_empty() || leading_move(next).is_some() || next.starts_with("ps");
    is_pass.then_some(Token { text: ps.as_bytes(), mv: Some(Move::Pass) })
}

fn number_len(text: &str, numbering: &mut Numbering, is_set_off: bool) -> Option<usize> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, last, len) = (
        text[..digits].parse::<u32>().ok()?,
        numbering.last.unwrap_or(0),
        move_number_len(text.as_bytes()),
    );
    let follows = match len {
        0 => {
            numbering.is_bare
                && leading_word(text).len() == digits
                && number.checked_sub(last) == Some(1)
        }
        _ => {
            (numbering.last.is_some() || is_set_off)
                && number.checked_sub(last).is_some_and(|step| step <= 2)
        }
    };
    numbering.last = Some(number);
    follows.then_some(len.max(digits))
}

/// Tells whether `text` has a word that is neither a number nor made of moves.
fn has_prose(text: &str) -> bool {
    words(text).any(|(_, word)| leading_move(word).is_none() && word.contains(char::is_alphabetic))
}

/// A comment mark is only punctuation if nothing but moves follows it.
fn starts_a_remark(text: &str) -> bool {
    /// Looking further would take quadratic time on a line full of marks.
    const LOOKAHEAD: usize = 400;
    let ahead = || text.char_indices().nth(LOOKAHEAD).map_or(text, |(end, _)| &text[..end]);
    (text.starts_with(['#', '%', ';']) || text.starts_with("//")) && has_prose(ahead())
}

/// Returns the length of the comment that `text` starts with. Brackets, unlike braces, are only
/// punctuation if they hold nothing but moves.
fn comment_len(text: &str) -> Option<usize> {
    let [open, close] =
        [['{', '}'], ['(', ')'], ['[', ']']].into_iter().find(|pair| text.starts_with(pair[0]))?;
    let end = 1 + text[1..].find([open, close])?;
    let inside = &text[1..end];
    let is_comment = open == '{' || has_prose(inside) || !inside.contains(char::is_alphabetic);
    (text[end..].starts_with(close) && is_comment).then_some(end + 1)
}
