//! The choice of a format's parser.

use super::formats::wthor::{self, header::Header};
use super::formats::{ggf, lines, pgn, sgf};
use super::input::scan::{Fault, Found, NeedsMore, Window};
use super::{Format, ReadError, ReadErrorKind};
use super::{formats::detect, input::source::Source};
use std::io::Read;

/// A format's parser, with what it remembers from game to game.
pub(super) enum Parser {
    Wthor(wthor::read::Parser),
    Ggf,
    Sgf,
    Pgn,
    Lines(lines::Parser),
}

impl Parser {
    /// Reads as much as it takes to tell the format, and a binary file's header.
    pub(super) fn open(
        source: &mut Source<impl Read>,
        named: Option<Format>,
    ) -> Result<(Self, Format), ReadError> {
        source.fill(Header::LEN);
        if source.window().is_empty()
            && let Some(failure) = source.failure.take()
        {
            return Err(ReadError::new(failure));
        }
        if let Some(name) = detect::compression(source.window()) {
            return Err(ReadError::new(ReadErrorKind::UnsupportedFormat(name)));
        }
        if named == Some(Format::Wthor) || named.is_none() && Header::is_likely(source.window()) {
            let header = Header::of_games(source.window()).map_err(ReadError::new)?;
            source.consume(Header::LEN);
            return Ok((Self::Wthor(wthor::read::Parser::new(header)), Format::Wthor));
        }
        source.take_as_text();
        let detected = loop {
            match detect::text_format(source.view(true)) {
                Ok(detected) => break detected,
                Err(NeedsMore) => source.grow(),
            }
        };
        let format = detected.or_else(|Fault { offset, error }| match (error.kind(), named) {
            (ReadErrorKind::UnknownFormat, Some(named)) => Ok(named),
            (ReadErrorKind::NotUtf8(_), _) => Err(error.at(source.locate(offset))),
            _ => Err(error),
        });
        format.map(|found| named.unwrap_or(found)).map(|format| (Self::of_text(format), format))
    }

    pub(super) fn of_text(format: Format) -> Self {
        match format {
            Format::Ggf => Self::Ggf,
            Format::Sgf => Self::Sgf,
            Format::Pgn => Self::Pgn,
            _ => Self::Lines(lines::Parser::default()),
        }
    }

    #[inline]
    pub(super) fn next(&mut self, window: Window<'_>) -> Result<Found, NeedsMore> {
        match self {
            Self::Wthor(wthor) => wthor.next(window),
            Self::Ggf => ggf::read::next(window),
            Self::Sgf => sgf::read::next(window),
            Self::Pgn => pgn::read::next(window),
            Self::Lines(lines) => lines.next(window),
        }
    }
}
