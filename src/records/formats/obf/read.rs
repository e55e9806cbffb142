//! A position on one line, and what follows it.

use super::SCORE;
use super::marks::{self, is_mark, side_named, side_of};
use crate::othello::Move;
use crate::othello::text::notation::Tokens;
use crate::records::formats::{REMARK, transcripts::read::Transcript};
use crate::records::input::decode::decode_field;
use crate::records::input::detect::format_of_line;
use crate::records::input::scan::{Fault, Found, NeedsMore, Window, quote};
use crate::records::{ReadErrorKind, Record};
use crate::{History, Othello, Player};

const FILLER: &str = "--:-127";

/// The start of a line that holds a position, perhaps a damaged one.
pub(in crate::records) struct Board<'a> {
    marks: Vec<char>,
    turn: Option<Player>,
    rest: &'a str,
}

/// Splits off the first word, which ends at a space or at punctuation that is no mark.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || ",\"/".contains(c));
    text.split_at(
        text.find(|c: char| c.is_whitespace() || ";,\"%/".contains(c)).unwrap_or(text.len()),
    )
}

impl<'a> Board<'a> {
    /// Loose enough that a damaged position is reported, and not skipped as a title.
    pub(in crate::records) fn of(line: &'a str) -> Option<Self> {
        let (mut marks, mut rest) =
            (Vec::with_capacity(65), line.strip_prefix("8 ").unwrap_or(line));
        while marks.len() < 64 {
            let (word, after) = split_word(rest);
            let good = word.chars().take(100).filter(|&c| is_mark(c)).count();
            // A lone mark after a long run is the side to move, of a board that is too short.
            let is_side = marks.len() >= 32
                && word.len() == 1
                && rest.len() + 2 * marks.len() > line.len() + 8;
            if word.is_empty() || 4 * good < 3 * word.chars().count() || is_side {
                break;
            }
            marks.extend(word.chars());
            rest = after;
        }
        let touching: String = marks.iter().skip(64).collect();
        let (word, after) = split_word(rest);
        let turn = match (side_named(word), side_named(&touching)) {
            (Some(turn), _) => {
                rest = after.strip_prefix(" to move").unwrap_or(after);
                Some(turn)
            }
            (None, turn) => turn.inspect(|_| marks.truncate(64)),
        };
        let has_both = [Player::BLACK, Player::WHITE]
            .iter()
            .all(|&side| marks.iter().any(|&mark| side_of(mark) == Some(side)));
        (marks.len() >= 32 && (turn.is_some() || has_both)).then_some(Self { marks, turn, rest })
    }

    /// Reads the position, whose line is the first `len` bytes of `window`.
    pub(in crate::records) fn read(
        mut self,
        window: Window<'_>,
        mut len: usize,
    ) -> Result<Found, NeedsMore> {
        let is_last_line = window.stops_at(len);
        if self.turn.is_none()
            && let Some((start, line)) = window.line_below(len)?
            && !super::starts(line)
        {
            self.turn = marks::side_to_move(&decode_field(line));
            len = if self.turn.is_some() {
                end_of_pos_file(window, start + line.len())?
            } else {
                len
            };
        }
        let (rest, remark) = self.rest.split_once('%').unwrap_or((self.rest, ""));
        // `G6:-2` may be the start of `G6:-24;`.
        let is_unclosed = rest.rsplit_once(';').is_some_and(|(_, last)| last.contains(':'))
            || self.marks.len() < 64 && self.turn.is_none();
        if is_last_line && remark.is_empty() && is_unclosed {
            return Ok(Found::Game(len, Err(Fault::new(0, ReadErrorKind::CutOff))));
        }
        let start = match marks::position(&self.marks, self.turn) {
            Ok(start) => start,
            Err(cause) => return Ok(Found::Game(len, Err(Fault::malformed(0, cause)))),
        };
        let remark = Some(remark.trim_ascii()).filter(|remark| !remark.is_empty());
        let moves = rest.trim_start_matches([';', ' ', '\t', ',', '"']);
        let least_moves = if rest.trim_start().starts_with(';') { 1 } else { 2 };
        let first_item = moves.split([';', ' ', '\t']).next().unwrap_or_default();
        if !first_item.contains(':')
            && (Tokens { rest: moves }).take(least_moves).count() == least_moves
        {
            let mut transcript = Transcript::new(start);
            transcript.heading.tags.extend(remark.map(|remark| (REMARK.into(), remark.to_owned())));
            transcript.play(0, moves);
            return transcript.finish(window, len);
        }
        let record = with_columns(start, rest).map(|record| {
            remark.into_iter().fold(record, |record, remark| record.with_tag(REMARK, remark))
        });
        Ok(Found::Game(len, record))
    }
}

/// In the FFO suite's files, a title and two lines of bits follow the side to move, which ends at `len`.
fn end_of_pos_file(window: Window<'_>, len: usize) -> Result<usize, NeedsMore> {
    let (mut at, mut end) = (len, len);
    for below in 0..3 {
        let Some((start, line)) = window.line_below(at)? else { break };
        at = start + line.len();
        if line.trim_ascii().len() == 64 && line.trim_ascii().iter().all(|bit| b"01".contains(bit))
        {
            end = at;
        } else if below > 0 || format_of_line(line).is_some() {
            break;
        }
    }
    Ok(end)
}

/// Takes the scores from a position's other columns, and keeps the rest as a remark.
fn with_columns(start: Othello, columns: &str) -> Result<Record, Fault> {
    let (mut record, mut others) = (Record::new(History::new(start)), Vec::new());
    let columns = columns.replace(": ", ":");
    for item in columns
        .split([';', ',', ' ', '\t', '"'])
        .filter(|item| !["", FILLER, "\x1a"].contains(item))
    {
        let fault =
            |cause: &str| Fault::malformed(0, format!("`{}`: {cause}", quote(item.as_bytes())));
        match item.split_once(':') {
            Some((mv, score))
                if mv.len() <= 4 && (score.starts_with(['+', '-']) || move_named(mv).is_some()) =>
            {
                let (mv, score) = move_named(mv)
                    .zip(score.parse().ok())
                    .ok_or_else(|| fault("not a move and its score, like `G8:+18`"))?;
                record =
                    record.with_move_score(mv, score).map_err(|cause| fault(&cause.to_string()))?;
            }
            _ => others.push(item),
        }
    }
    Ok(match others[..] {
        [] => record,
        [score] if score.parse::<i8>().is_ok() => record.with_tag(SCORE, score),
        _ => record.with_tag(REMARK, others.join(" ")),
    })
}

fn move_named(name: &str) -> Option<Move> {
    if name.eq_ignore_ascii_case("ps") { Some(Move::Pass) } else { name.parse().ok() }
}
