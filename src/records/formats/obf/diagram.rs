//! A position drawn on eight lines, with the side to move beside or below it.

use super::marks::{self, is_mark, side_of, side_to_move};
use crate::History;
use crate::records::Record;
use crate::records::input::decode::decode_field;
use crate::records::input::scan::{Fault, Found, NeedsMore, Window};

/// How many lines below the board may say whose move it is.
const CAPTION_LINES: usize = 4;

pub(in crate::records) struct Row<'a> {
    /// From 0, if the row is numbered.
    y: Option<usize>,
    marks: [char; 8],
    beside: &'a str,
}

fn skip_grid(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '|')
}

impl<'a> Row<'a> {
    pub(in crate::records) fn of(line: &'a str) -> Option<Self> {
        let line = skip_grid(line);
        let y = line
            .bytes()
            .next()
            .filter(|digit| (b'1'..=b'8').contains(digit))
            .map(|digit| usize::from(digit - b'1'));
        let (mut marks, mut rest) = (['-'; 8], &line[usize::from(y.is_some())..]);
        for mark in &mut marks {
            let mut chars = skip_grid(rest).chars();
            *mark = chars.next().filter(|&c| is_mark(c))?;
            rest = chars.as_str();
        }
        let ninth = skip_grid(rest)
            .chars()
            .next()
            .filter(|&c| is_mark(c) && rest.len() - skip_grid(rest).len() <= 1);
        let goes_on = ninth.is_some_and(|_| {
            !skip_grid(rest).chars().nth(1).is_some_and(|c| c.is_alphabetic() && !is_mark(c))
        });
        (!goes_on).then_some(Self { y, marks, beside: rest })
    }

    /// Tells whether the row is more than a line of dashes, dots or stars.
    pub(in crate::records) fn is_mixed(&self) -> bool {
        self.marks.iter().any(|&mark| side_of(mark) != side_of(self.marks[0]))
    }
}

/// Tells whether `line` is the letters of the files, or a line of the grid.
pub(in crate::records) fn is_frame(line: &str) -> bool {
    let letters = line.chars().filter(|&c| !c.is_whitespace() && c != '|').take(8);
    letters.map(|c| c.to_ascii_lowercase()).eq('a'..='h')
        || line.contains('+') && line.chars().all(|c| "+-= ".contains(c))
}

/// Reads the diagram whose top row is the first `len` bytes of `window`, if it is one.
pub(in crate::records) fn read(
    window: Window<'_>,
    mut len: usize,
) -> Result<Option<Found>, NeedsMore> {
    let (mut rows, mut turn, mut is_mixed) = (Vec::new(), None, false);
    let mut next = Some((0, &window.bytes[..len]));
    while let Some((start, line)) = next.filter(|_| rows.len() < 8) {
        let text = decode_field(line);
        match Row::of(&text) {
            Some(row) => {
                (turn, is_mixed) =
                    (turn.or_else(|| side_to_move(row.beside)), is_mixed || row.is_mixed());
                rows.push((row.y.unwrap_or(rows.len()), row.marks));
            }
            None if is_frame(&text) && !rows.is_empty() => {}
            None => break,
        }
        len = start + line.len();
        next = window.line_below(len)?;
    }
    if rows.len() < 8 && !is_mixed {
        return Ok(None);
    }
    for _ in 0..CAPTION_LINES {
        let Some((start, line)) = window.line_below(len)? else { break };
        let text = decode_field(line);
        let side = side_to_move(&text);
        let is_ours = text.starts_with("Legal moves:") || text.trim_end().ends_with(" passed.");
        if side.is_none() && !is_frame(&text) && !is_ours || super::starts(line) {
            break;
        }
        (turn, len) = (turn.or(side), start + line.len());
    }
    rows.sort_by_key(|&(y, _)| y);
    let position = match rows.iter().map(|&(y, _)| y).eq(0..8) {
        true => {
            marks::position(&rows.iter().flat_map(|&(_, marks)| marks).collect::<Vec<_>>(), turn)
        }
        false => Err("the diagram doesn't have rows 1 to 8, each of eight squares".to_owned()),
    };
    let record = position.map(|start| Record::new(History::new(start)));
    Ok(Some(Found::Game(len, record.map_err(|cause| Fault::malformed(0, cause)))))
}
