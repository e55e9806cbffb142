//! Positions and whole games as text.

use crate::board::kernel::Square;
use crate::board::text::{error::TranscriptError, transcript};
use crate::game::{notation::notation_by_display, text::PositionText};
use crate::{Game, Othello, ParseError, Player, Variant};
use core::{fmt, str::FromStr};

const POSITION: PositionText = PositionText { squares: 64, x: Player::BLACK };

notation_by_display!([] Othello);

impl Othello {
    /// Draws the board on nine lines, with no line end after the last: `B` and `W` for discs, `*`
    /// for the legal squares and `.` for the other empty ones.
    ///
    /// ```
    /// # use flipside::Othello;
    /// let diagram = Othello::new().diagram().to_string();
    /// assert_eq!(diagram.lines().next(), Some("  a b c d e f g h"));
    /// assert_eq!(diagram.lines().nth(4), Some("4 . . * W B . . ."));
    /// ```
    #[must_use]
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        Variant::diagram(self)
    }

    /// Plays a transcript from the standard start.
    ///
    /// Moves may be in either case, run together or split by spaces, commas or line ends, and
    /// numbered. A pass may be written (`pass`, `PA`, `--`) or left out; one that is left out is
    /// filled in only when a placement follows it.
    ///
    /// # Errors
    ///
    /// Names the first move that is illegal, or the first text that is not a move.
    ///
    /// ```
    /// # use flipside::Othello;
    /// assert_eq!(Othello::from_transcript("1. F5 d6 2. C3"), Othello::from_transcript("f5d6c3"));
    /// let error = Othello::from_transcript("d3d4d5").unwrap_err();
    /// assert_eq!(error.to_string(), "move 2 (d4): the square is occupied");
    /// ```
    pub fn from_transcript(text: &str) -> Result<Self, TranscriptError> {
        transcript::play(Self::new(), text, |_| {})
    }
}

impl fmt::Display for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        POSITION.write(f, Square::ALL.into_iter().map(|square| self.disc_at(square)), self.turn())
    }
}

impl fmt::Debug for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Othello({self})")
    }
}

impl FromStr for Othello {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        POSITION
            .parse(text)
            .map(|(discs, turn)| Self::from_disjoint(discs.map(|bits| bits as u64), turn))
    }
}
