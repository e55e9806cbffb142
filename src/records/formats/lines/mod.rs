//! Transcripts and positions, which one file may mix.
//!
//! Each line is cut into [tokens](token) once, and each token gets a [role](run). Then the lines
//! around it decide the rest: which column of a [table] has the moves, whether a [game] is wrapped,
//! and whose the [fields] are.

mod fields;
pub(crate) mod game;
pub(crate) mod line;
mod run;
mod table;
pub(crate) mod token;
pub(crate) mod write;

use super::obf::{self, diagram};
use super::{ggf, pgn};
use crate::records::input::scan::{Fault, Found, NeedsMore, Window, is_comment};
use crate::records::{Format, ReadErrorKind};
use {fields::Block, game::Draft, line::Line, table::Row, token::Kind, token::Token};

/// A blank line would be skipped, so a game with no moves is written as a move number alone.
const EMPTY_GAME: &str = "1.";

/// What a line starts, going by itself alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    /// Moves, from this token.
    Game(usize),
    EmptyGame,
    /// A position, whose squares are this token.
    Position(usize),
    Diagram,
    Other(Format),
    /// It has nothing like a move.
    Title,
}

impl Sort {
    fn of(line: &Line<'_>) -> Self {
        let (text, is_bare) = (line.text.as_bytes(), line.gap(0).is_empty());
        match (line.first_move(), line.tokens.iter().position(|token| token.kind == Kind::Board)) {
            // The remark of a game or a position may hold anything.
            (Some(0), _) if is_bare && line.opens(0) => Self::Game(0),
            (_, Some(0)) if is_bare => Self::Position(0),
            _ if pgn::tag::starts(text) => Self::Other(Format::Pgn),
            _ if ggf::read::has_a_game(text) => Self::Other(Format::Ggf),
            _ if is_comment(text) || diagram::is_frame(&line.text) => Self::Title,
            // `Seen after f5 d6` is the name of a position.
            (Some(first), Some(board)) if line.is_a_mention(first) => Self::Position(board),
            (Some(first), _) => Self::Game(first),
            (_, Some(board)) => Self::Position(board),
            _ if pgn::tag::ends(text) => Self::Other(Format::Pgn),
            _ if diagram::Row::of(&line.text).is_some() => Self::Diagram,
            _ if line.text.trim() == EMPTY_GAME => Self::EmptyGame,
            _ => Self::Title,
        }
    }
}

#[derive(Default)]
pub(crate) struct Parser {
    /// The last line, if it may be a header or a row of a table.
    above: Option<Row>,
    /// The line below the last game, which has been cut already.
    seen: Option<(String, Vec<Token>, Sort)>,
}

impl Parser {
    pub(crate) fn next(&mut self, window: Window<'_>) -> Result<Found, NeedsMore> {
        let top = Line::again(window.line()?, self.seen.take());
        let (len, is_a_position) = (top.at.end, matches!(top.sort, Sort::Position(_)));
        let mut row = if is_a_position { None } else { Row::of(&top, self.above.as_ref()) };
        let block = Block::above_a_game(window, top)?;
        let Some((line, _)) = block.record else {
            self.above = row;
            return Ok(Found::Filler(block.fields.last().map_or(len, |last| last.end)));
        };
        let mut draft = Draft::default();
        draft.end = line.at.end;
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
            Sort::Position(board) => obf::read::position(&line, board, window, &mut draft)?,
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
            matches!(window.bytes, [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H']);
        if window.stops_at(draft.end) && has_half_a_square && draft.replay.has_failed() {
            draft.fault = Some(Fault::new(draft.end, ReadErrorKind::CutOff));
        }
        self.above = row.filter(|row| row.column.is_some());
        self.seen = below.record.map(|(line, _)| (line.text.into_owned(), line.tokens, line.sort));
        Ok(Found::Game(draft.end, draft.finish()))
    }
}
