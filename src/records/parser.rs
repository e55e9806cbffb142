//! The choice of a format's parser.

use super::formats::wthor::{self, header::Header};
use super::formats::{ggf, lines, pgn};
use super::input::scan::{Found, NeedsMore, Window};
use super::input::{detect, source::Source};
use super::{Format, ReadError, ReadErrorKind};
use std::io::Read;

/// A format's parser, with what it remembers from game to game.
pub(super) enum Parser {
    Wthor(wthor::read::Parser),
    Ggf,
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
        if named
            .map_or_else(|| Header::is_likely(source.window()), |format| format == Format::Wthor)
        {
            let header = Header::of_games(source.window()).map_err(ReadError::new)?;
            source.consume(Header::LEN);
            return Ok((Self::Wthor(wthor::read::Parser::new(header)), Format::Wthor));
        }
        source.decode_as_text();
        let detected = loop {
            match detect::text_format(source.view(true)) {
                Ok(detected) => break detected,
                Err(NeedsMore) => source.grow(),
            }
        };
        let format = match (named, detected) {
            (_, Err(error))
                if named.is_none() || !matches!(error.kind(), ReadErrorKind::UnknownFormat) =>
            {
                return Err(error);
            }
            (Some(format), _) => format,
            (None, detected) => detected?,
        };
        Ok((Self::of_text(format), format))
    }

    pub(super) fn of_text(format: Format) -> Self {
        match format {
            Format::Ggf => Self::Ggf,
            Format::Pgn => Self::Pgn,
            _ => Self::Lines(lines::Parser::new(format)),
        }
    }

    #[inline]
    pub(super) fn next(&mut self, window: Window<'_>) -> Result<Found, NeedsMore> {
        match self {
            Self::Wthor(wthor) => wthor.next(window),
            Self::Ggf => ggf::read::next(window),
            Self::Pgn => pgn::read::next(window),
            Self::Lines(lines) => lines.next(window),
        }
    }
}
