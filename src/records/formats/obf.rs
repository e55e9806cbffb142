//! One position on each line, with the scores of its moves.

use super::{REMARK, move_letters};
use crate::records::{
    ReadErrorKind, Record,
    input::decode::decode_field,
    input::scan::{Fault, Found, NeedsMore, Window, find, first_word, is_comment, quote},
    loss::{Losses, breaks_a_line},
};
use crate::{History, Othello, othello::Move};

const FILLER: &str = "--:-127";

/// Loose enough that a damaged first line is reported, and not skipped as a title.
pub(in crate::records) fn looks_like_a_position(line: &[u8]) -> bool {
    let board = first_word(line);
    let marks = board.iter().filter(|mark| b"XOxo-".contains(mark)).count();
    let has_turn =
        matches!(line[board.len()..].trim_ascii(), [b'X' | b'O' | b'x' | b'o'] | [_, b';', ..]);
    let has_both =
        [b'X', b'O'].iter().all(|side| board.iter().any(|mark| mark.eq_ignore_ascii_case(side)));
    marks >= 32 && 4 * marks >= 3 * board.len() && (has_turn || has_both) && !is_comment(line)
}

pub(in crate::records) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    let line = window.line()?;
    if is_comment(line)
        || line == b"\x1a"
        || window.before_first_game && !looks_like_a_position(line)
    {
        return Ok(Found::Filler(line.len()));
    }
    Ok(Found::Game(line.len(), problem(line, window.stops_at(line.len()))))
}

fn problem(line: &[u8], ends_the_input: bool) -> Result<Record, Fault> {
    let (body, remark) = line.split_at(find(line, b'%').unwrap_or(line.len()));
    let body = decode_field(body);
    let (position, scores) = body.split_once(';').unwrap_or((&body, ""));
    let start = position.parse::<Othello>();

    // `G6:-2` may be the start of `G6:-24;`.
    let unclosed = scores.rsplit(';').next().is_some_and(|last| !last.trim().is_empty());
    let too_short = start.is_err() && line.len() < 66 && line.iter().all(|c| b"XOxo- ".contains(c));
    if ends_the_input && remark.is_empty() && (unclosed || too_short) {
        return Err(Fault::new(0, ReadErrorKind::CutOff));
    }

    let start = start.map_err(|cause| Fault::malformed(0, cause.to_string()))?;
    let mut record = Record::new(History::new(start));
    for item in scores.split(';').map(str::trim).filter(|item| !["", FILLER].contains(item)) {
        let fault =
            |cause: &str| Fault::malformed(0, format!("`{}`: {cause}", quote(item.as_bytes())));
        let (mv, score) =
            move_score(item).ok_or_else(|| fault("not a move and its score, like `G8:+18`"))?;
        record = record.with_move_score(mv, score).map_err(|cause| fault(&cause.to_string()))?;
    }
    Ok(match remark.get(1..).map(<[u8]>::trim_ascii) {
        None | Some([]) => record,
        Some(remark) => record.with_tag(REMARK, decode_field(remark)),
    })
}

fn move_score(item: &str) -> Option<(Move, i32)> {
    let (mv, score) = item.split_once(':')?;
    let mv = if mv.eq_ignore_ascii_case("ps") { Move::Pass } else { mv.parse().ok()? };
    Some((mv, score.trim().parse().ok()?))
}

pub(in crate::records) fn line(record: &Record, losses: &mut Losses) -> String {
    losses.drop_heading(record);
    losses.drop_final_pass(record);
    let mut line = format!("{};", record.start());
    for &(mv, score) in record.move_scores() {
        line.push(' ');
        line.extend(move_letters(mv));
        line += &format!(":{score:+};");
    }
    let mut has_room = true;
    for (name, value) in record.tags() {
        let fits = !value.is_empty() && value.trim() == value && !value.contains(breaks_a_line);
        if name == REMARK && has_room && fits {
            line.extend([" % ", value]);
            has_room = false;
        } else {
            losses.drop_tag(name);
        }
    }
    line + "\n"
}
