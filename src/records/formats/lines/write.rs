use super::line::{EMPTY_GAME, Line, LineKind};
use super::{table::Row, token::GUARD};
use crate::records::Record;
use crate::records::formats::REMARK;
use crate::records::formats::losses::{Losses, breaks_a_line};
use crate::{AnyBoard, board::Rules};

/// Tells whether `remark` is read back as it is after `moves`, and as nothing else.
fn reads_back_without_guard(moves: &str, remark: &str) -> bool {
    let text = format!("{moves} {remark}");
    let line = Line::new(text.as_bytes(), Rules::STANDARD);
    let run = line.run(0..line.tokens.len(), Default::default());
    let is_plain = line.tokens[1..].iter().all(|token| token.squares < 2) && !run.style.awaits_move;
    let is_whole = run.typo.or(line.second_game(&run)).is_none() && line.remark(&run) == remark;
    let is_clear = Row::of(&line, None).is_none_or(|row| row.find_column(&line, [None; 2]).is_ok());
    line.line_kind == LineKind::Game(0) && is_plain && is_whole && is_clear
}

pub(crate) fn line(record: &Record<AnyBoard>, losses: &mut Losses) -> String {
    losses.drop_heading(record);
    losses.drop_notes(record);
    let mut line = record.history().transcript();
    let mut has_room = !line.is_empty();
    if line.is_empty() {
        line += EMPTY_GAME;
    }
    for (name, value) in record.tags() {
        let fits =
            !value.is_empty() && value.trim_ascii() == value && !value.contains(breaks_a_line);
        if name == REMARK && has_room && fits {
            let guard = if reads_back_without_guard(&line, value) { "" } else { GUARD };
            line.extend([" ", guard, value]);
            has_room = false;
        } else {
            losses.drop_tag(name);
        }
    }
    line + "\n"
}
