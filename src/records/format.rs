use crate::ParseError;
use std::{fmt, path::Path, str::FromStr};

/// A file format for Othello games.
///
/// ```
/// # use flipside::records::Format;
/// assert_eq!(Format::from_path("game.sgf").map(|format| format.to_string()).unwrap(), "SGF");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The French Othello Federation's binary database.
    Wthor,
    /// The format of the GGS server and NBoard. It holds any board, and a set-up start with moves.
    Ggf,
    /// Tags and numbered moves, borrowed from chess.
    Pgn,
    /// One game on each line, as in XOT lists and opening books.
    Transcripts,
    /// One position on each line, with the scores of its moves.
    Obf,
    /// The format of Quarry and Edax. It holds what GGF does, and variations.
    Sgf,
}

impl Format {
    /// Returns the format that a file name suggests: `.wtb`, `.ggf`, `.sgf`, `.pgn`, `.txt` or
    /// `.obf`, in either case.
    ///
    /// ```
    /// # use flipside::records::Format;
    /// assert_eq!(Format::from_path("WTH_2024.WTB"), Some(Format::Wthor));
    /// ```
    #[must_use]
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        let found = NAMES.iter().find(|(_, names)| extension.eq_ignore_ascii_case(names[0]));
        found.map(|&(format, _)| format)
    }

    /// Tells whether it keeps a game's variations, as PGN and SGF do.
    #[must_use]
    pub fn has_variations(self) -> bool {
        matches!(self, Self::Pgn | Self::Sgf)
    }
}

/// Each format's extension, and then its other names.
const NAMES: [(Format, &[&str]); 6] = [
    (Format::Wthor, &["wtb", "wthor"]),
    (Format::Ggf, &["ggf"]),
    (Format::Pgn, &["pgn"]),
    (Format::Transcripts, &["txt", "transcripts", "a transcript list"]),
    (Format::Obf, &["obf"]),
    (Format::Sgf, &["sgf"]),
];

impl FromStr for Format {
    type Err = ParseError;

    /// Reads a format's name or extension, in either case.
    ///
    /// ```
    /// # use flipside::records::Format;
    /// assert_eq!(["WTHOR".parse(), "wtb".parse()], [Ok(Format::Wthor), Ok(Format::Wthor)]);
    /// ```
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_named =
            |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text.trim()));
        (NAMES.iter().find(|(_, names)| is_named(names)).map(|&(format, _)| format)).ok_or_else(
            || ParseError::unexpected(text, "a format (wthor, ggf, sgf, pgn, transcripts or obf)"),
        )
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wthor => "WTHOR",
            Self::Ggf => "GGF",
            Self::Pgn => "PGN",
            Self::Transcripts => "a transcript list",
            Self::Obf => "OBF",
            Self::Sgf => "SGF",
        })
    }
}
