//! One game on each line.

use super::REMARK;
use crate::othello::{
    Move,
    text::notation::{Token, Tokens, leading_move, skip_separators},
};
use crate::records::{
    ReadErrorKind, Record,
    input::decode::decode_field,
    input::scan::{Fault, Found, NeedsMore, Window, first_word, is_comment},
    loss::{Losses, breaks_a_line},
    record::Heading,
    replay::Replay,
};
use crate::{Game, Othello, Player};

/// A blank line would be skipped, so a game with no moves is written as a move number alone.
const EMPTY_GAME: &str = "1.";

/// The moves of a line, each with its colour if the line is in Logistello's form, `+d3-c3`.
struct Moves<'a> {
    tokens: Tokens<'a>,
    /// In a line that doesn't start with a sign, a dash only separates.
    signed: bool,
}

impl<'a> Moves<'a> {
    fn new(line: &'a str) -> Self {
        Self {
            tokens: Tokens { rest: line },
            signed: matches!(line.as_bytes(), [b'+' | b'-', b'A'..=b'z', ..]),
        }
    }

    fn remark(&self) -> &'a str {
        self.tokens.rest.trim_ascii()
    }
}

impl<'a> Iterator for Moves<'a> {
    type Item = (Token<'a>, Option<Player>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(token) = self.tokens.next() {
            return Some((token, None));
        }
        let rest = self.tokens.rest.strip_prefix(['+', '-'])?;
        let side = if self.tokens.rest.starts_with('+') { Player::BLACK } else { Player::WHITE };
        let token = leading_move(rest)?;
        self.tokens.rest = &rest[token.text.len()..];
        Some((token, self.signed.then_some(side)))
    }
}

/// What a line above the first game is.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::records) enum Likeness {
    Game,
    /// One move, as in `f5 Opening`: a game, unless the file proves to be in another format.
    GameOrTitle,
    Title,
}

pub(in crate::records) fn likeness(line: &[u8]) -> Likeness {
    let text = decode_field(line);
    let mut moves = Moves::new(&text);
    let mut squares =
        moves.by_ref().map(|(token, _)| token.mv).filter(|&mv| mv != Some(Move::Pass));
    match (squares.next(), squares.next()) {
        (Some(first), Some(second)) if first.or(second).is_some() => Likeness::Game,
        (Some(Some(only)), None) if Othello::new().is_legal(only) || moves.remark().is_empty() => {
            Likeness::GameOrTitle
        }
        _ if is_an_empty_game(line) => Likeness::GameOrTitle,
        _ => Likeness::Title,
    }
}

fn is_an_empty_game(line: &[u8]) -> bool {
    line.trim_ascii() == EMPTY_GAME.as_bytes()
}

pub(in crate::records) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    let line = window.line()?;
    // DOS programs end a file with Ctrl-Z.
    if is_comment(line)
        || line == b"\x1a"
        || window.before_first_game && likeness(line) == Likeness::Title
    {
        return Ok(Found::Filler(line.len()));
    }
    Ok(Found::Game(line.len(), game(line, window.stops_at(line.len()))))
}

fn game(line: &[u8], ends_the_input: bool) -> Result<Record, Fault> {
    let (mut replay, mut heading) = (Replay::new(Othello::new()), Heading::default());
    if is_an_empty_game(line) {
        return replay.finish(heading);
    }
    let text = decode_field(line);
    let mut moves = Moves::new(&text);
    for (token, side) in &mut moves {
        replay.play(0, token, side);
    }
    let half_a_square = matches!(line, [] | [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H']);
    if ends_the_input && half_a_square && moves.remark().len() == 1 {
        return Err(Fault::new(0, ReadErrorKind::CutOff));
    }
    if replay.is_untouched() {
        replay.play(0, Token { text: first_word(line), mv: None }, None);
    } else if !moves.remark().is_empty() {
        heading.tags.push((REMARK.into(), moves.remark().to_owned()));
    }
    replay.finish(heading)
}

/// Tells whether `remark`, written after a move, would be read back as it is.
fn stays_a_remark(remark: &str) -> bool {
    let mut moves = Moves::new(remark);
    !remark.contains(breaks_a_line)
        && !skip_separators(remark).is_empty()
        && moves.next().is_none()
        && moves.remark() == remark
}

pub(in crate::records) fn line(record: &Record, losses: &mut Losses) -> String {
    losses.drop_heading(record);
    let mut line = record.history().transcript();
    let mut has_room = !line.is_empty();
    if line.is_empty() {
        line += EMPTY_GAME;
    }
    for (name, value) in record.tags() {
        if name == REMARK && has_room && stays_a_remark(value) {
            line.extend([" ", value]);
            has_room = false;
        } else {
            losses.drop_tag(name);
        }
    }
    line + "\n"
}
