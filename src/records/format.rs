use std::{fmt, path::Path};

/// A file format for Othello games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The French Othello Federation's binary database.
    Wthor,
    /// The format of the GGS server and NBoard. The only one that holds a set-up start with moves.
    Ggf,
    /// Tags and numbered moves, borrowed from chess.
    Pgn,
    /// One game on each line, as in XOT lists and opening books.
    Transcripts,
    /// One position on each line, with the scores of its moves.
    Obf,
}

impl Format {
    /// Returns the format that a file name suggests: `.wtb`, `.ggf`, `.pgn`, `.txt` or `.obf`, in
    /// either case.
    ///
    /// ```
    /// # use flipside::records::Format;
    /// assert_eq!(Format::from_path("WTH_2024.WTB"), Some(Format::Wthor));
    /// ```
    #[must_use]
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "wtb" => Some(Self::Wthor),
            "ggf" => Some(Self::Ggf),
            "pgn" => Some(Self::Pgn),
            "txt" => Some(Self::Transcripts),
            "obf" => Some(Self::Obf),
            _ => None,
        }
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
        })
    }
}
