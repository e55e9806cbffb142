//! Reads one record, with the lines around it.

use super::line::{Line, Sort};
use super::{diagram, fields::Block, game::Draft, position, table::Row, token::Token};
use crate::records::ReadErrorKind;
use crate::records::input::scan::{Fault, Found, NeedsMore, Window};

#[derive(Default)]
pub(crate) struct Parser {
    /// The last line, if it may be a header or a row of a table.
    above: Option<Row>,
    /// The line below the last game, which has been cut already.
    seen: Option<(String, Vec<Token>, Sort)>,
}

impl Parser {
    pub(crate) fn next(&mut self, window: Window<'_>) -> Result<Found, NeedsMore> {
        let top = Line::again(window.line()?, window.rules, self.seen.take());
        let (len, is_a_position) = (top.at.end, matches!(top.sort, Sort::Position(_)));
        let mut row = if is_a_position { None } else { Row::of(&top, self.above.as_ref()) };
        let block = Block::above_a_game(window, top)?;
        let Some((line, _)) = block.record else {
            self.above = row;
            return Ok(Found::Filler(block.fields.last().map_or(len, |last| last.end)));
        };
        let mut draft = Draft::new(window.rules, line.at.end);
        row = row.filter(|_| block.fields.is_empty() && matches!(line.sort, Sort::Game(_)));
        match line.sort {
            Sort::Other(format) if block.fields.is_empty() => {
                return Ok(Found::OtherFormat(format));
            }
            Sort::Other(_) => return Ok(Found::Filler(line.at.start)),
            Sort::Game(first) => {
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
            Sort::Position(board) => position::read(&line, board, window, &mut draft)?,
            Sort::Diagram if !diagram::read(&line, window, &mut draft)? => {
                return Ok(Found::Filler(line.at.end));
            }
            _ => {}
        }
        let below = Block::from(window, draft.play_on(window)?)?;
        for field in block.fields.iter().chain(below.of_the_game_above(&block.fields)) {
            field.add_to(&mut draft.heading);
            draft.end = draft.end.max(field.end);
        }
        let has_half_a_square =
            matches!(window.bytes, [.., b'0'..=b'9', b'a'..=b'j' | b'A'..=b'J']);
        if window.stops_at(draft.end) && has_half_a_square && draft.replay.has_failed() {
            draft.fault = Some(Fault::new(draft.end, ReadErrorKind::CutOff));
        }
        self.above = row.filter(|row| row.column.is_some());
        self.seen = below.record.map(|(line, _)| (line.text.into_owned(), line.tokens, line.sort));
        Ok(Found::Game(draft.end, draft.finish()))
    }
}
