//! Tables, whose moves are the same column in every row.

use super::{line::Line, token::Kind};
use crate::records::input::scan::has;
use std::ops::Range;

const TWO_READINGS: &str =
    "two columns hold moves: put a header above them, or join them if they are one game";

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

/// A line that delimiters cut into cells.
#[derive(Clone)]
pub(super) struct Row {
    delimiter: char,
    /// The tokens of each cell.
    cells: Vec<Range<usize>>,
    /// The offset at which each cell ends.
    ends: Vec<usize>,
    /// The cell with the moves. A header has none.
    pub(super) column: Option<usize>,
}

impl Row {
    /// The delimiter of the row `above` is tried first. A quote without its partner is only text.
    pub(super) fn of(line: &Line<'_>, above: Option<&Self>) -> Option<Self> {
        let cut_at = |delimiter: char| {
            let has_pairs = line.text.bytes().filter(|&c| c == b'"').count() % 2 == 0;
            let mut is_quoted = false;
            let mut start = 0;
            let ends = line.text.bytes().map(char::from).enumerate().filter(|&(_, c)| {
                is_quoted ^= c == '"' && has_pairs;
                c == delimiter && !is_quoted
            });
            let ends = Vec::from_iter(ends.map(|end| end.0).chain([line.text.len()]));
            let cells = ends.iter().map(|&end| {
                let end = line.tokens.partition_point(|token| token.at.start < end);
                std::mem::replace(&mut start, end)..end
            });
            Self { delimiter, cells: cells.collect(), ends, column: None }
        };
        let is_there = |&c: &char| has(line.text.as_bytes(), |byte| char::from(byte) == c);
        let delimiters = above.map(|row| row.delimiter).into_iter().chain(['\t', '|', ';', ',']);
        delimiters
            .filter(|c| line.tokens.len() > 1 && is_there(c))
            .map(cut_at)
            .find(|row| row.cells.len() > 1)
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.delimiter, self.cells.len()) == (other.delimiter, other.cells.len())
    }

    fn written_cells<'a>(&self, line: &Line<'a>) -> impl Iterator<Item = &'a str> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|end| end + 1));
        starts.zip(&self.ends).map(|(start, &end)| line.original(start..end).trim())
    }

    /// Yields the text of each cell, without its quotes.
    pub(super) fn texts(&self, line: &Line<'_>) -> impl Iterator<Item = String> {
        self.written_cells(line).map(|text| {
            unquoted(text)
                .map_or(text.to_owned(), |text| text.replace("\"\"", "\"").trim().to_owned())
        })
    }

    pub(super) fn quotes_its_line_ends(&self, line: &Line<'_>) -> bool {
        self.written_cells(line).all(|text| !text.contains('\n') || unquoted(text).is_some())
    }

    /// Tells whether a cell starts with a move, or with what a typo makes of one.
    pub(super) fn has_a_move(&self, line: &Line<'_>, column: usize) -> bool {
        let first = self.moves(line, column).next().and_then(|index| line.kind(index));
        matches!(first, Some(Kind::Moves | Kind::Broken | Kind::NearMiss))
    }

    /// Tells whether the row describes a game, although its cell for the moves is empty or has
    /// other text. A blank row, a total or a footnote has fewer cells filled.
    pub(super) fn is_a_game_without_moves(&self, line: &Line<'_>, column: usize) -> bool {
        let others =
            self.texts(line).enumerate().filter(|(at, text)| *at != column && !text.is_empty());
        others.count() >= if self.cells[column].is_empty() { 3 } else { 1 }
    }

    /// Returns the tokens of a cell, after any move number.
    pub(super) fn moves(&self, line: &Line<'_>, column: usize) -> Range<usize> {
        let cell = self.cells.get(column).cloned().unwrap_or_default();
        cell.clone().find(|&index| line.kind(index) != Some(Kind::Number)).unwrap_or(cell.end)
            ..cell.end
    }

    /// Finds the column of the moves from the neighbouring rows. There is none if the delimiters
    /// only separate the moves of a game. It is an error if they could be doing either.
    pub(super) fn find_column(
        &self,
        line: &Line<'_>,
        around: [Option<&Self>; 2],
    ) -> Result<Option<usize>, &'static str> {
        let [above, below] = around.map(|row| row.filter(|row| self.is_like(row)));
        let squares = |column: usize| {
            let mut tokens = line.tokens[self.moves(line, column)].iter();
            let sum = tokens.try_fold(0, |sum, token| match token.kind {
                Kind::Broken => Some(sum + token.at.len() / 2),
                Kind::Word | Kind::Board => None,
                _ => Some(sum + token.squares),
            });
            sum.unwrap_or(0)
        };
        let known = above.and_then(|row| row.column).filter(|&column| squares(column) > 0);
        let opens =
            |&column: &usize| squares(column) > 0 && line.opens(self.moves(line, column).start);
        // A game's own remark may have delimiters too.
        let has_value = self.cells[0].end > 1 && matches!(line.number(1), Some((_, true)));
        let has_remark = line.squares(0) > 0 && (squares(0) == 0 || has_value);
        let columns = 0..if has_remark { 0 } else { self.cells.len() };
        let longest = columns.clone().rev().filter(opens).max_by_key(|&column| squares(column));
        let (None, Some(column)) = (known, longest) else { return Ok(known) };

        let own = squares(column);
        let next = squares(column + 1);
        let has_header = above.is_some_and(|row| row.column.is_none());
        let is_in_groups = own <= next || column > 0 && squares(column - 1) == own;
        let is_all_moves =
            columns.into_iter().all(|at| squares(at) > 0 || self.cells[at].is_empty());
        match next {
            _ if is_in_groups || is_all_moves && !has_header => Ok(None),
            _ if has_header || next < 2 && above.or(below).is_some() => Ok(Some(column)),
            0 => Ok(None),
            _ => Err(TWO_READINGS),
        }
    }
}
