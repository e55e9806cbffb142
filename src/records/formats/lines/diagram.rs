//! A position drawn row by row, with the side to move beside or below it.

use super::game::Draft;
use super::line::{Line, LineKind};
use super::row::{Row, is_frame};
use crate::game::lists::sort_short;
use crate::records::formats::marks::{self, side_to_move};
use crate::records::input::scan::{Fault, NeedsMore, Window, text_of};
use crate::records::replay::Replay;

/// How many lines below the board may say whose move it is.
const CAPTION_LINES: usize = 4;

/// Reads the diagram whose first row is `top`. Returns `false` if it is only a line of dashes.
pub(crate) fn read(
    top: &Line<'_>,
    window: Window<'_>,
    draft: &mut Draft,
) -> Result<bool, NeedsMore> {
    let rules = window.rules;
    let size = window.rules.size();
    let mut rows = Vec::new();
    let mut turn = None;
    let mut captions = 0;
    let mut next = Some((top.at.start, &window.bytes[top.at.clone()]));
    while let Some((start, line)) = next.filter(|_| captions < CAPTION_LINES) {
        let text = text_of(line);
        let is_the_console_s =
            text.starts_with("Legal moves:") || text.trim_end().ends_with(" passed.");
        let is_a_record = || {
            matches!(Line::new(line, rules).line_kind, LineKind::Position(_) | LineKind::Diagram)
        };
        match Row::of(text, rules) {
            Some(row) if rows.len() < size => rows.push(row),
            _ if is_frame(text, rules) => {}
            _ if rows.len() < size
                || is_a_record()
                || side_to_move(text).is_none() && !is_the_console_s =>
            {
                break;
            }
            _ => (turn, captions) = (turn.or(side_to_move(text)), captions + 1),
        }
        draft.end = start + line.len();
        next = window.line_below(draft.end)?;
    }
    let turn = rows.iter().find_map(|row| side_to_move(row.beside)).or(turn);
    let mut numbered: Vec<_> = rows
        .iter()
        .zip(1..)
        .map(|(row, nth)| (row.number.unwrap_or(nth), &row.marks[..]))
        .collect();
    sort_short(&mut numbered, |&(number, _)| number);
    let (numbers, marks): (Vec<_>, Vec<_>) = numbered.into_iter().unzip();
    let position = match numbers.into_iter().eq(1..=size as u32) {
        true => marks::position(&marks.concat(), turn, rules),
        false => Err(format!("the diagram doesn't have rows 1 to {size}, each of {size} squares")),
    };
    let read = position.map(|start| draft.replay = Replay::new(start));
    draft.fault = read.err().map(|cause| Fault::malformed(top.at.start, cause));
    Ok(rows.len() == size || rows.iter().any(Row::is_mixed))
}
