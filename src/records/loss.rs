//! What a writer reports.

use std::fmt;

/// Something in a record that a format couldn't hold as it was.
///
/// ```
/// # use flipside::records::{Field, Loss};
/// assert_eq!(Loss::Dropped(Field::Event).to_string(), "left out the event");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// It was left out.
    Dropped(Field),
    /// Something else was written in its place.
    Replaced(Field),
    /// The record has none and the format must have one, so one was made up.
    Invented(Field),
}

/// A part of a [`Record`](super::Record).
///
/// ```
/// # use flipside::records::{Field, Loss};
/// assert_eq!(Loss::Replaced(Field::Date).field(), &Field::Date);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Field {
    /// Black's name.
    Black,
    /// White's name.
    White,
    /// The event.
    Event,
    /// The date.
    Date,
    /// The recorded result.
    Result,
    /// The tag with this name.
    Tag(String),
    /// The scores of the start position's moves.
    MoveScores,
    /// The [`Note`](crate::Note)s on the moves, or the signs like `!` that the record was read with.
    Annotations,
    /// A forced pass that no placement follows.
    FinalPass,
    /// The variations.
    Variations,
}

impl Loss {
    /// Returns the part that was lost.
    #[must_use]
    pub fn field(&self) -> &Field {
        let (Self::Dropped(field) | Self::Replaced(field) | Self::Invented(field)) = self;
        field
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dropped(field) => write!(f, "left out {field}"),
            Self::Replaced(field) => write!(f, "changed {field}"),
            Self::Invented(Field::Result) => {
                f.write_str("made up a result from the discs, for a game that stopped without one")
            }
            Self::Invented(field) => write!(f, "made up {field}"),
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Black => "Black's name",
            Self::White => "White's name",
            Self::Event => "the event",
            Self::Date => "the date",
            Self::Result => "the recorded result",
            Self::Tag(name) => return write!(f, "the tag {name:?}"),
            Self::MoveScores => "the move scores",
            Self::Annotations => "the notes on the moves",
            Self::FinalPass => "the final pass",
            Self::Variations => "the variations",
        })
    }
}
