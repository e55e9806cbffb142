use super::{Format, MAX_RECORD_BYTES, MAX_VARIATION_DEPTH, Record, parsed::Parsed};
use crate::Variant;
use crate::board::{Rules, text::error::TranscriptError};
use std::{error::Error, fmt, io};

/// A game or a file that can't be read: `game 2, line 7: move 3 (a1): a disc there flips nothing`.
///
/// ```
/// # use flipside::records::{Reader};
/// let error = Reader::new("f5d6\nf5f5".as_bytes())?.nth(1).unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "game 2, line 2: move 2 (f5): the square is occupied");
/// assert_eq!(error.legal_part().map(|record| record.moves().len()), Some(1));
/// # Ok::<(), flipside::records::ReadError>(())
/// ```
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ReadErrorKind,
    game: Option<u64>,
    location: Option<Location>,
    legal_part: Option<Parsed>,
    /// For an unknown format: what the input is instead.
    found: Option<String>,
}

/// Why a game or a file can't be read.
///
/// ```
/// # use flipside::records::{ReadErrorKind, Reader};
/// let error = Reader::new("f5d6\nf5f5".as_bytes())?.nth(1).unwrap().unwrap_err();
/// assert!(matches!(error.kind(), ReadErrorKind::IllegalMove(_)));
/// # Ok::<(), flipside::records::ReadError>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input failed. Nothing more is read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input has content, but no game.
    #[error("unknown format: found no game in WTHOR, GGF, SGF, PGN, OBF or transcript form")]
    UnknownFormat,
    /// The input is in a format that isn't read, which is named: JSON or gzip, for instance.
    #[error("this is {0}, which is not read")]
    UnsupportedFormat(&'static str),
    /// The game has rules or a board, as described, that the reader's type of board can't hold.
    #[error("unsupported variant: {0}")]
    UnsupportedVariant(String),
    /// A move can't be played. [`ReadError::legal_part`] has the game up to it.
    #[error(transparent)]
    IllegalMove(TranscriptError),
    /// The record breaks its format's syntax, as described.
    #[error("{0}")]
    Malformed(String),
    /// The text has this byte where UTF-8 doesn't allow it, or has zero bytes as UTF-16 does.
    #[error("the text is not UTF-8: it has the byte {0:#04x}")]
    NotUtf8(u8),
    /// The input ends in the middle of a record, or before all the records that it announced.
    #[error("the file is cut off")]
    CutOff,
    /// The record takes up more than 1 MiB.
    #[error("the record is larger than the limit of {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLarge,
    /// Variations are nested more than 256 deep.
    #[error("variations are nested deeper than the limit of {MAX_VARIATION_DEPTH}")]
    TooDeep,
}

/// A place in the input.
///
/// ```
/// # use flipside::records::{Location, Reader};
/// let error = Reader::new("f5d6\nf5f5".as_bytes())?.nth(1).unwrap().unwrap_err();
/// assert_eq!(error.location(), Some(Location::Line(2)));
/// # Ok::<(), flipside::records::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// A line of text, from 1.
    Line(u64),
    /// An offset in a binary file, from 0.
    Byte(u64),
}

impl ReadError {
    pub(super) fn of_game(mut self, number: u64) -> Self {
        self.0.game = Some(number);
        self
    }

    pub(super) fn at(mut self, location: Location) -> Self {
        self.0.location = Some(location);
        self
    }

    pub(super) fn new(kind: ReadErrorKind) -> Self {
        Self(Box::new(Details { kind, game: None, location: None, legal_part: None, found: None }))
    }

    pub(super) fn unknown_format(found: String) -> Self {
        let mut error = Self::new(ReadErrorKind::UnknownFormat);
        error.0.found = Some(found);
        error
    }

    pub(super) fn illegal(cause: TranscriptError, legal_part: Parsed) -> Self {
        let mut error = Self::new(ReadErrorKind::IllegalMove(cause));
        error.0.legal_part = Some(legal_part);
        error
    }

    /// Returns the cause.
    #[must_use]
    pub fn kind(&self) -> &ReadErrorKind {
        &self.0.kind
    }

    /// Returns the game's number in the file, from 1, or `None` if the fault is the whole file's.
    #[must_use]
    pub fn game_number(&self) -> Option<u64> {
        self.0.game
    }

    /// Returns where the fault is.
    #[must_use]
    pub fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// For an illegal move in a standard game, returns the record with the moves before it.
    #[must_use]
    pub fn legal_part(&self) -> Option<&Record> {
        if let Some(Parsed::Standard(record)) = &self.0.legal_part { Some(record) } else { None }
    }

    /// The same as [`legal_part`](Self::legal_part), for any game that `G` can hold.
    #[must_use]
    pub fn legal_part_as<G: Variant>(&self) -> Option<Record<G>> {
        self.0.legal_part.clone()?.into_record().ok()
    }

    /// Returns the rules of the game that has an illegal move.
    pub(super) fn rules(&self) -> Option<Rules> {
        self.0.legal_part.as_ref().map(Parsed::rules)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.game, self.0.location) {
            (Some(game), Some(location)) => write!(f, "game {game}, {location}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, Some(location)) => write!(f, "{location}: ")?,
            (None, None) => {}
        }
        self.0.kind.fmt(f)?;
        self.0.found.iter().try_for_each(|found| write!(f, ", only {found}"))
    }
}

impl Error for ReadError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.kind.source()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

/// A record that can't be written. Unless the cause is [`Io`](Self::Io), nothing of it has been
/// written, and the writer can go on.
///
/// ```
/// # use flipside::records::{Format, Record, Writer};
/// # use flipside::{History, Reversi};
/// let six = Record::from_history(History::new(Reversi::<6>::new()));
/// let refusal = Writer::new(Vec::new(), Format::Pgn)?.write(&six).unwrap_err();
/// assert_eq!(refusal.to_string(), "PGN can't hold a game of 6×6 Othello; GGF and SGF can");
/// # Ok::<(), flipside::records::WriteError>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The game has a set-up start, and the format knows only the standard one.
    #[error("{0} can't hold a game from a set-up position; GGF and SGF can")]
    LosesStart(Format),
    /// The game has placements, and the format holds only a position.
    #[error("{0} holds positions and can't hold a game's moves; GGF and SGF can")]
    LosesMoves(Format),
    /// The record would be too large to read back, or the file has no room for another.
    #[error("the record is over {} MiB, or the file can count no more games", MAX_RECORD_BYTES >> 20)]
    TooLarge,
    /// The format's header is written last. Use [`Writer::seekable`](super::Writer::seekable).
    #[error("{0} needs an output that can seek")]
    NeedsSeek(Format),
    /// The game has another size or goal, and the format knows only the standard ones.
    #[error("{0} can't hold a game of {1}; GGF and SGF can")]
    LosesRules(Format, Rules),
}
