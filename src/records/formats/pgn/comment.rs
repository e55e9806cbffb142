//! `{[%eval -1.5] [%emt 2.25] a comment}`: where one ends, and what it holds.

use super::starts_the_moves;
use super::tag::Tag;
use crate::board::text::notation::move_number_len;
use crate::records::input::scan::{NeedsMore, find, leading_move, skip_separators};
use crate::records::{Field, formats::losses::Losses, notes, notes::Notes};
use crate::{Note, board::Rules};

/// How far past a tag line a comment's `}` is looked for, before the tag is taken as the next game.
const LOOKAHEAD: usize = 4096;

pub(super) enum End {
    /// The offset of its `}`.
    Closed(usize),
    /// It was never closed, and what follows is read from this offset.
    Open(usize),
}

/// Tells whether `text`, taken as a comment, would hide a game.
fn hides_a_game(text: &[u8]) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n').skip(1).map(skip_separators);
    lines.any(|line| Tag::parse(line).is_some())
        && lines.any(|line| {
            Tag::parse(line).is_some() || starts_the_moves(line) || line.starts_with(b"*")
        })
        || text.windows(5).any(|start| start.eq_ignore_ascii_case(b"(;GM["))
}

fn has_a_numbered_move(text: &[u8]) -> bool {
    let is_numbered = |at: usize| {
        move_number_len(&text[at..]) > 0
            && leading_move(
                skip_separators(&text[at + move_number_len(&text[at..])..]),
                Rules::STANDARD,
            )
            .is_some()
    };
    (1..text.len()).any(|at| text[at - 1].is_ascii_whitespace() && is_numbered(at))
}

/// Finds the end of the comment that `text` starts with. One that is never closed ends at the next
/// game's tags, or at the next comment if moves come between.
pub(super) fn end(text: &[u8], is_last: bool) -> Result<End, NeedsMore> {
    let is_tag_line = |at: usize| text[at] == b'\n' && Tag::parse(&text[at + 1..]).is_some();
    let stop = (0..text.len()).find(|&at| text[at] == b'}' || is_tag_line(at));
    let stop = stop.or(is_last.then_some(text.len())).ok_or(NeedsMore)?;
    let next = find(&text[1..stop], b'{');
    if let Some(next) = next.filter(|&len| has_a_numbered_move(&text[..=len])) {
        return Ok(End::Open(next + 1));
    }
    let ahead = &text[stop..text.len().min(stop + LOOKAHEAD)];
    match ahead.iter().position(|c| matches!(c, b'{' | b'}')).map(|at| stop + at) {
        Some(close) if text[close] == b'}' && !hides_a_game(&text[..close]) => {
            Ok(End::Closed(close))
        }
        None if ahead.len() < LOOKAHEAD && !is_last => Err(NeedsMore),
        _ => Ok(End::Open(stop)),
    }
}

pub(super) fn read(comment: &str, ply: usize, notes: &mut Notes) {
    let mut comment = comment.replace('\n', " ");
    let numbers = ["[%eval ", "[%emt "].map(|command| {
        let start = comment.find(command)?;
        let whole: String = comment.drain(start..=start + comment[start..].find(']')?).collect();
        Some(whole[command.len()..whole.len() - 1].to_owned())
    });
    notes.add_numbers(ply, numbers.map(Option::unwrap_or_default).join("/").as_bytes());
    notes.add_comment(ply, &comment);
}

pub(super) fn write(note: &Note, losses: &mut Losses) -> String {
    const FORBIDDEN: [(&str, &str); 5] =
        [("{", "("), ("}", ")"), ("(;", "(,"), ("[%eval", "[eval"), ("[%emt", "[emt")];
    let numbers = ["eval", "emt"]
        .into_iter()
        .zip(notes::numbers(note))
        .filter(|(_, number)| !number.is_empty());
    let mut parts: Vec<_> =
        numbers.map(|(command, number)| format!("[%{command} {number}]")).collect();
    let clean = |comment| losses.clean(|| Field::Annotations, comment, &FORBIDDEN).into_owned();
    parts.extend(note.comment().map(clean));
    format!("{{{}}}", parts.join(" "))
}
