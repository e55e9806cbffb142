//! Positions and whole games as text.

use super::{Bitboard, Goal};
use crate::board::text::{error::TranscriptError, transcript};
use crate::game::{notation::notation_by_display, text::PositionText};
use crate::{Game, ParseError, Player, Reversi, Variant};
use core::{fmt, str::FromStr};

const ANTI: &str = "anti";

notation_by_display!([const N: usize] Reversi<N>);

impl<const N: usize> Reversi<N> {
    const TEXT: PositionText = PositionText { squares: N * N, x: Player::BLACK };

    /// Draws the board as [`Othello::diagram`](crate::Othello::diagram) does.
    ///
    /// ```
    /// # use flipside::Reversi;
    /// assert_eq!(Reversi::<4>::new().diagram().to_string(), "  a b c d\n1 . * . .\n2 * W B .\n3 . B W *\n4 . . * .");
    /// ```
    #[must_use]
    pub fn diagram(&self) -> impl fmt::Display + use<N> {
        Variant::diagram(self)
    }

    /// Plays a transcript from the usual start. It is written as for
    /// [`Othello::from_transcript`](crate::Othello::from_transcript). The goal changes no move, so
    /// set it afterwards.
    ///
    /// # Errors
    ///
    /// Names the first move that is illegal or off the board, or the first text that is not a move.
    ///
    /// ```
    /// # use flipside::Reversi;
    /// assert_eq!(Reversi::<6>::from_transcript("c2b4c5")?.raw_score().to_string(), "5-2");
    /// # Ok::<(), flipside::othello::TranscriptError>(())
    /// ```
    pub fn from_transcript(text: &str) -> Result<Self, TranscriptError> {
        transcript::play(Self::new(), text, |_| {})
    }
}

impl<const N: usize> fmt::Display for Reversi<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::TEXT.write(
            f,
            Bitboard::FULL.iter().map(|square| self.disc_at(square)),
            self.turn(),
        )?;
        if self.goal() == Goal::Fewest { write!(f, " {ANTI}") } else { Ok(()) }
    }
}

impl<const N: usize> fmt::Debug for Reversi<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reversi({self})")
    }
}

impl<const N: usize> FromStr for Reversi<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (text, goal) = match text.trim().rsplit_once(char::is_whitespace) {
            Some((text, last)) if last.eq_ignore_ascii_case(ANTI) => (text, Goal::Fewest),
            _ => (text, Goal::Most),
        };
        let (discs, turn) = Self::TEXT.parse(text)?;
        Ok(Self::from_disjoint(discs.map(Bitboard::from_bits), turn).with_goal(goal))
    }
}
