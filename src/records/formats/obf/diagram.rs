//! A position drawn on eight lines, with the side to move beside or below it.

use super::marks::{self, is_mark, side_of, side_to_move};
use crate::records::formats::lines::{Sort, game::Draft, line::Line};
use crate::records::input::scan::{Fault, NeedsMore, Window, text_of};
use crate::records::replay::Replay;

/// How many lines below the board may say whose move it is.
const CAPTION_LINES: usize = 4;

pub(crate) struct Row<'a> {
    /// From 1, if the row is numbered.
    number: Option<u32>,
    marks: Vec<char>,
    beside: &'a str,
}

fn skip_grid(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '|')
}

impl<'a> Row<'a> {
    pub(crate) fn of(line: &'a str) -> Option<Self> {
        let number = skip_grid(line).chars().next()?.to_digit(9).filter(|&number| number > 0);
        let (mut marks, mut beside) = (Vec::new(), &skip_grid(line)[number.iter().len()..]);
        while marks.len() < 8 {
            let mut chars = skip_grid(beside).chars();
            marks.push(chars.next().filter(|&c| is_mark(c))?);
            beside = chars.as_str();
        }
        // A ninth mark makes it no row, unless that starts a word like `Black`.
        let mut next = beside.strip_prefix([' ', '|']).unwrap_or(beside).chars();
        let is_a_letter = |c: char| c.is_alphabetic() && !is_mark(c);
        let goes_on = next.next().is_some_and(is_mark) && !next.next().is_some_and(is_a_letter);
        (!goes_on).then_some(Self { number, marks, beside })
    }

    /// Tells whether the row is more than a line of dashes, dots or stars.
    pub(crate) fn is_mixed(&self) -> bool {
        self.marks.iter().any(|&mark| side_of(mark) != side_of(self.marks[0]))
    }
}

/// Tells whether `line` is the letters of the files, or a line of the grid.
pub(crate) fn is_frame(line: &str) -> bool {
    let letters = line.chars().filter(|&c| !c.is_whitespace() && c != '|').take(8);
    letters.map(|c| c.to_ascii_lowercase()).eq('a'..='h')
        || line.contains('+') && line.chars().all(|c| "+-= ".contains(c))
}

/// Reads the diagram whose first row is `top`, and tells whether it is more than a rule of dashes.
pub(crate) fn read(
    top: &Line<'_>,
    window: Window<'_>,
    draft: &mut Draft,
) -> Result<bool, NeedsMore> {
    let (mut rows, mut turn, mut captions) = (Vec::new(), None, 0);
    let mut next = Some((top.at.start, &window.bytes[top.at.clone()]));
    while let Some((start, line)) = next.filter(|_| captions < CAPTION_LINES) {
        let text = text_of(line);
        let is_the_console_s =
            text.starts_with("Legal moves:") || text.trim_end().ends_with(" passed.");
        let is_a_record = || matches!(Line::new(line).sort, Sort::Position(_) | Sort::Diagram);
        match Row::of(text) {
            Some(row) if rows.len() < 8 => rows.push(row),
            _ if is_frame(text) => {}
            _ if rows.len() < 8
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
    numbered.sort();
    let (numbers, marks): (Vec<_>, Vec<_>) = numbered.into_iter().unzip();
    let position = match numbers.into_iter().eq(1..=8) {
        true => marks::position(&marks.concat(), turn),
        false => Err("the diagram doesn't have rows 1 to 8, each of eight squares".to_owned()),
    };
    let read = position.map(|start| draft.replay = Replay::new(start));
    draft.fault = read.err().map(|cause| Fault::malformed(top.at.start, cause));
    Ok(rows.len() == 8 || rows.iter().any(Row::is_mixed))
}
