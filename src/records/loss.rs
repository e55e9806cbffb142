//! What a writer reports.

use super::Record;
use crate::othello::Move;
use std::{borrow::Cow, fmt};

/// Something in a record that a format couldn't hold as it was.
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

/// A part of a [`Record`].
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
    /// The [`Note`](super::Note)s on the moves, or the signs like `!` that the record was read with.
    Annotations,
    /// A forced pass that no placement follows.
    FinalPass,
    /// The variations that the record was read with.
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

/// The losses of the record being written.
#[derive(Default)]
pub(super) struct Losses(pub(super) Vec<Loss>);

impl Losses {
    pub(super) fn dropped(&mut self, field: Field) {
        self.0.push(Loss::Dropped(field));
    }

    pub(super) fn replaced(&mut self, field: Field) {
        self.0.push(Loss::Replaced(field));
    }

    pub(super) fn invented(&mut self, field: Field) {
        self.0.push(Loss::Invented(field));
    }

    pub(super) fn drop_tag(&mut self, name: &str) {
        self.dropped(Field::Tag(name.to_owned()));
    }

    pub(super) fn drop_final_pass(&mut self, record: &Record) {
        if record.moves().last() == Some(&Move::Pass) {
            self.dropped(Field::FinalPass);
        }
    }

    pub(super) fn drop_notes(&mut self, record: &Record) {
        if !record.heading.notes.is_empty() {
            self.dropped(Field::Annotations);
        }
    }

    /// For the formats that have no place for names, event, date or result.
    pub(super) fn drop_heading(&mut self, record: &Record) {
        record.text_fields().for_each(|(field, _)| self.dropped(field));
        if record.result().is_some() {
            self.dropped(Field::Result);
        }
    }

    /// Returns `text` on one line and with each of the `forbidden` strings swapped for its partner.
    pub(super) fn clean<'a>(
        &mut self,
        field: impl FnOnce() -> Field,
        text: &'a str,
        forbidden: &[(&str, &str)],
    ) -> Cow<'a, str> {
        let mut cleaned = Cow::Borrowed(text);
        if text.contains(breaks_a_line) {
            cleaned = text.replace(breaks_a_line, " ").into();
        }
        for (from, to) in forbidden {
            if cleaned.contains(from) {
                cleaned = cleaned.replace(from, to).into();
            }
        }
        if cleaned != text {
            self.replaced(field());
        }
        cleaned
    }
}

pub(super) fn breaks_a_line(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}
