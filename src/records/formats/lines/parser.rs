//! Reads one record, with the lines around it.

use super::line::{Line, LineKind};
use super::{diagram, fields::Block, game::Draft, header::Header};
use super::{position, table::Row, token::Token};
use crate::records::formats::pgn;
use crate::records::input::scan::{Fault, Found, LOOKAHEAD, NeedsMore, Window};
use crate::records::input::scan::{first_line, skip_separators};
use crate::records::{Format, ReadErrorKind};

#[derive(Default)]
pub(crate) struct Parser {
    /// The last line, if it may be a header or a row of a table.
    above: Option<Row>,
    /// The header of the latest table that named its columns.
    header: Option<Box<Header>>,
    /// The line below the last game, which has been tokenised already.
    seen: Option<(String, Vec<Token>, LineKind)>,
}

/// Tells whether `top` starts numbered moves that have variations, which is PGN without its tags.
fn is_pgn(window: Window<'_>, top: &Line<'_>) -> Result<bool, NeedsMore> {
    let mut line = &window.bytes[top.at.clone()];
    let mut end = top.at.end;
    if !pgn::starts_the_moves(line) {
        return Ok(false);
    }
    while !pgn::has_a_variation(line) {
        let Some((start, below)) = window.line_below(end)? else { return Ok(false) };
        let is_after_blank = window.bytes[end + 1..start].contains(&b'\n');
        if is_after_blank || pgn::starts_the_moves(below) || start > LOOKAHEAD {
            return Ok(false);
        }
        (line, end) = (below, start + below.len());
    }
    Ok(true)
}

/// Returns the offset of the first line of `text` that is neither blank nor used.
fn first_unused_line(text: &[u8], is_used: impl Fn(usize) -> bool) -> Option<usize> {
    let mut rest = skip_separators(text);
    while !rest.is_empty() && is_used(text.len() - rest.len()) {
        rest = skip_separators(&rest[first_line(rest).len()..]);
    }
    (!rest.is_empty()).then_some(text.len() - rest.len())
}

impl Parser {
    pub(crate) fn next(&mut self, window: Window<'_>) -> Result<Found, NeedsMore> {
        let top = Line::again(window.line()?, window.rules, self.seen.take());
        let whole_row = self.header.as_ref().map(|header| header.row_over_several_lines(window));
        let top = whole_row.transpose()?.flatten().unwrap_or(top);
        if is_pgn(window, &top)? {
            return Ok(Found::OtherFormat(Format::Pgn));
        }
        let len = top.at.end;
        let is_a_position = matches!(top.line_kind, LineKind::Position(_));
        let above = self.above.as_ref().or(self.header.as_ref().map(|header| &header.row));
        let mut row = if is_a_position { None } else { Row::of(&top, above) };
        if let Some(row) = &mut row
            && let Some(found) = self.table_row(&top, row, window)
        {
            return Ok(found);
        }
        let block = Block::above_a_game(window, top)?;
        let Some((line, _)) = block.record else {
            self.above = row;
            return Ok(Found::Filler(block.fields.last().map_or(len, |last| last.at.end)));
        };
        let mut draft = Draft::new(window.rules, line.at.end);
        row =
            row.filter(|_| block.fields.is_empty() && matches!(line.line_kind, LineKind::Game(_)));
        match line.line_kind {
            LineKind::Other(format) if block.fields.is_empty() => {
                return Ok(Found::OtherFormat(format));
            }
            LineKind::Other(_) => return Ok(Found::Filler(line.at.start)),
            LineKind::Game(first) => {
                let mut tokens = first..line.tokens.len();
                if let Some(row) = &mut row {
                    let is_first = self.above.as_ref().is_none_or(|above| !row.is_like(above));
                    let below = if is_first { Line::below(window, len)? } else { None };
                    let below = below.and_then(|below| Row::of(&below, Some(row)));
                    match row.find_column(&line, [self.above.as_ref(), below.as_ref()]) {
                        Ok(column) => row.column = column,
                        Err(cause) => draft.fault = Some(Fault::malformed(0, cause)),
                    }
                    tokens = row.column.map_or(tokens, |column| row.moves(&line, column));
                }
                draft.begin(&line, tokens);
            }
            LineKind::Position(board) => position::read(&line, board, window, &mut draft)?,
            LineKind::Diagram if !diagram::read(&line, window, &mut draft)? => {
                return Ok(Found::Filler(line.at.end));
            }
            _ => {}
        }
        let first_lines = line.at.start..draft.end;
        let below = Block::from(window, draft.play_on(window)?)?;
        let fields = || block.fields.iter().chain(below.of_the_game_above(&block.fields));
        for field in fields() {
            field.add_to(&mut draft.heading);
            draft.end = draft.end.max(field.at.end);
        }
        let is_used = |at| {
            first_lines.contains(&at)
                || draft.later_lines.binary_search(&at).is_ok()
                || fields().any(|field| field.at.start == at)
        };
        let filler =
            (draft.end > len).then(|| first_unused_line(&window.bytes[..draft.end], is_used));
        self.above = row.filter(|row| row.column.is_some());
        self.seen =
            below.record.map(|(line, _)| (line.text.into_owned(), line.tokens, line.line_kind));
        Ok(finish(draft, filler.flatten(), window))
    }

    /// Reads a header, or a row that its table shows to be a game. Any other line is left to the
    /// general rules.
    fn table_row(&mut self, line: &Line<'_>, row: &mut Row, window: Window<'_>) -> Option<Found> {
        let above = self.above.as_ref().filter(|above| row.is_like(above));
        let header = self.header.as_deref().filter(|header| row.is_like(&header.row));
        let by_name = header.and_then(|header| header.moves);
        let column = by_name.or(above.and_then(|above| above.column));
        let has_a_move = column.is_some_and(|column| row.has_a_move(line, column));
        if line.line_kind == LineKind::Title && !has_a_move {
            let is_within_a_table = by_name.is_some() && above.is_some();
            let found =
                Header::of(line, row).filter(|found| found.moves.is_some() || !is_within_a_table);
            if found.is_some() {
                (self.header, self.above) = (found.map(Box::new), Some(row.clone()));
                return Some(Found::Filler(line.at.end));
            }
        }
        row.column = match line.line_kind {
            LineKind::Title if has_a_move => column,
            LineKind::Title => by_name
                .filter(|&column| above.is_some() && row.is_a_game_without_moves(line, column)),
            LineKind::Game(_) if header.is_some_and(Header::names_a_field) => {
                by_name.or_else(|| row.find_column(line, [above, None]).ok().flatten())
            }
            _ => None,
        };
        let column = row.column?;
        let mut draft = Draft::new(window.rules, line.at.end);
        let cell = row.moves(line, column);
        let header = header.filter(|header| header.names_a_field());
        match header {
            _ if cell.is_empty() => {}
            Some(_) => draft.play_cell(line, cell),
            None => draft.begin(line, cell),
        }
        header.inspect(|header| header.add_cells(line, row, column, &mut draft.heading));
        self.above = Some(row.clone());
        Some(finish(draft, None, window))
    }
}

#[inline]
fn finish(mut draft: Draft, filler: Option<usize>, window: Window<'_>) -> Found {
    let has_half_a_square = matches!(window.bytes, [.., b'0'..=b'9', b'a'..=b'j' | b'A'..=b'J']);
    if window.stops_at(draft.end) && has_half_a_square && draft.replay.has_failed() {
        draft.fault = Some(Fault::new(draft.end, ReadErrorKind::CutOff));
    }
    Found::game(draft.end, filler, draft.finish())
}
