//! Transcript lists and positions, which one file may mix: what each line starts.

use super::obf::{diagram, read::Board};
use super::transcripts::{self, label};
use crate::Othello;
use crate::othello::text::notation::Token;
use crate::records::input::decode::decode_field;
use crate::records::input::detect::format_of_line;
use crate::records::input::scan::{Fault, Found, NeedsMore, Window, first_word, is_comment, quote};
use crate::records::{Format, MAX_RECORD_BYTES, ReadErrorKind, record::Heading, replay::Replay};

pub(in crate::records) struct Parser {
    /// The format that the file was taken for.
    pub(in crate::records) format: Format,
    /// How many of the next lines without moves are known to have a game below them.
    strays: usize,
}

/// DOS programs end a file with Ctrl-Z.
fn is_filler(line: &[u8]) -> bool {
    line.trim_ascii() == b"\x1a"
        || is_comment(line) && format_of_line(line).is_none()
        || diagram::is_frame(&decode_field(line))
}

impl Parser {
    pub(in crate::records) fn new(format: Format) -> Self {
        Self { format, strays: 0 }
    }

    pub(in crate::records) fn next(&mut self, window: Window<'_>) -> Result<Found, NeedsMore> {
        let line = window.line()?;
        if !label::opens_a_game(line) {
            let text = decode_field(line);
            if let Some(board) = Board::of(&text) {
                return board.read(window, line.len());
            }
            if is_filler(line) {
                return Ok(Found::Filler(line.len()));
            }
            if let Some(found) = diagram::read(window, line.len())? {
                return Ok(found);
            }
            if let Some(format @ (Format::Ggf | Format::Pgn)) = format_of_line(line) {
                return Ok(Found::OtherFormat(format));
            }
        }
        match transcripts::read::game(window, line) {
            Some(found) => found.inspect(|_| self.strays = 0),
            None if window.before_first_game => Ok(Found::Filler(line.len())),
            None => self.stray(window, line),
        }
    }

    /// A line without moves may be all that is left of a game, unless no game follows it.
    fn stray(&mut self, window: Window<'_>, line: &[u8]) -> Result<Found, NeedsMore> {
        if self.format == Format::Obf
            && window.stops_at(line.len())
            && line.iter().all(|c| b"XOxo- ".contains(c))
        {
            return Ok(Found::Game(line.len(), Err(Fault::new(0, ReadErrorKind::CutOff))));
        }
        if self.strays == 0 {
            self.strays = strays_above_a_game(window)?;
        }
        let Some(left) = self.strays.checked_sub(1) else {
            return Ok(Found::Filler(window.bytes.len()));
        };
        self.strays = left;
        if self.format == Format::Obf {
            return Ok(Found::Game(
                line.len(),
                Err(Fault::malformed(0, format!("`{}` is not a position", quote(line)))),
            ));
        }
        let mut replay = Replay::new(Othello::new());
        replay.play(0, Token { text: first_word(line), mv: None }, None);
        Ok(Found::Game(line.len(), replay.finish(Heading::default())))
    }
}

/// Counts the lines down to the next game, or gives 0 if the input ends first. Too much text to
/// look through counts as having a game below it.
fn strays_above_a_game(window: Window<'_>) -> Result<usize, NeedsMore> {
    const LOOKAHEAD: usize = MAX_RECORD_BYTES / 2;
    let (mut strays, mut at) = (0, 0);
    for line in window.bytes.split(|&byte| byte == b'\n') {
        at += line.len() + 1;
        if at > LOOKAHEAD {
            return Ok(strays.max(1));
        }
        if at > window.bytes.len() && !window.is_last {
            return Err(NeedsMore);
        }
        if format_of_line(line).is_some() || !is_comment(line) && transcripts::read::has_moves(line)
        {
            return Ok(strays.max(1));
        }
        strays += usize::from(!line.trim_ascii().is_empty() && !is_filler(line));
    }
    Ok(0)
}
