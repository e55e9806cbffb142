//! Why a written game can't be played.

use crate::board::moves::MoveError;
use crate::{Grid, game::text::Excerpt};

/// A transcript that can't be played: `move 2 (d4): the square is occupied`.
///
/// ```
/// # use flipside::Othello;
/// let error = Othello::from_transcript("f5 d6 c9").unwrap_err();
/// assert_eq!((error.move_number(), error.text()), (3, "c9"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({text}): {kind}")]
pub struct TranscriptError {
    number: usize,
    text: Excerpt,
    kind: TranscriptErrorKind,
}

/// What is wrong with a move in a transcript.
///
/// ```
/// # use flipside::{Othello, othello::{MoveError, TranscriptErrorKind}};
/// let kind = Othello::from_transcript("d4").unwrap_err().kind();
/// assert_eq!(kind, TranscriptErrorKind::Illegal(MoveError::Occupied));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TranscriptErrorKind {
    /// The text is neither a pass nor a square of an 8×8 board.
    #[error("not a square from a1 to h8, or a pass")]
    NotAMove,
    /// The rules refuse the move.
    #[error(transparent)]
    Illegal(MoveError),
    /// The record gives the move to the side that is not to move.
    #[error("it is the other side's turn")]
    WrongColour,
    /// The text is neither a pass nor a square of a board with sides of this size, which isn't 8.
    #[error("off the board, or not a move: use a1 to {}, or pass", Grid::new(*.0, *.0).last_name())]
    NotOnTheBoard(u8),
    /// A record's label or remark holds a game of its own.
    #[error("this is another game: give it a line of its own, or write `Remark:` before it")]
    SecondGame,
    /// The text is neither a pass nor a square of any board.
    #[error("not a move: write a square, such as b1, or pass")]
    Unreadable,
}

impl TranscriptErrorKind {
    /// Returns the kind for text that is not a move on a board of this size, or on any board.
    pub(crate) const fn no_move(size: Option<usize>) -> Self {
        match size {
            Some(8) => Self::NotAMove,
            Some(size) => Self::NotOnTheBoard(size as u8),
            None => Self::Unreadable,
        }
    }
}

impl TranscriptError {
    #[cold]
    pub(crate) fn new(number: usize, text: &[u8], kind: TranscriptErrorKind) -> Self {
        let text = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Self { number, text: Excerpt::new(text), kind }
    }

    /// Returns the move's number among those written, from 1.
    #[must_use]
    pub fn move_number(&self) -> usize {
        self.number
    }

    /// Returns the move as it was written, shortened if it is long.
    #[must_use]
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Returns the cause.
    #[must_use]
    pub fn kind(&self) -> TranscriptErrorKind {
        self.kind
    }
}
