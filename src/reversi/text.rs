//! Squares, moves, scores, positions and whole games as text.

use super::{Bitboard, Goal, Move, Score, Square};
use crate::game::text::PositionText;
use crate::othello::text::{diagram::Diagram, notation::Tokens, replay::WrittenMove, transcript};
use crate::othello::{Move as StandardMove, TranscriptError, TranscriptErrorKind};
use crate::{Game, ParseError, Player, Reversi};
use core::{fmt, str::FromStr};

const ANTI: &str = "anti";

impl<const N: usize> Square<N> {
    /// Reads a letter and a number, whether they are on the board or not.
    fn coords(text: &[u8]) -> Option<(usize, usize)> {
        let [letter, digits @ ..] = text else { return None };
        let is_square = letter.is_ascii_alphabetic()
            && !digits.is_empty()
            && digits.iter().all(u8::is_ascii_digit);
        let row = digits.iter().fold(0_usize, |row, digit| {
            row.saturating_mul(10).saturating_add(usize::from(digit % 16))
        });
        is_square.then(|| {
            (
                usize::from(letter.to_ascii_lowercase() - b'a'),
                if digits[0] == b'0' { N } else { row - 1 },
            )
        })
    }
}

impl<const N: usize> Move<N> {
    fn from_ascii(text: &[u8]) -> Option<Self> {
        match Square::<N>::coords(text) {
            Some((x, y)) => Square::from_coords(x, y).map(Self::Place),
            None => (StandardMove::from_ascii(text)? == StandardMove::Pass).then_some(Self::Pass),
        }
    }
}

fn refusal<const N: usize>(text: &str, expected: &'static str) -> ParseError {
    match Square::<N>::coords(text.trim().as_bytes()) {
        Some(_) => ParseError::off_the_board(text, N as u8),
        None => ParseError::unexpected(text, expected),
    }
}

impl<const N: usize> fmt::Display for Square<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row) = (b'a' + self.x() as u8, self.y() as u8 + 1);
        let text: &[u8] = if row == 10 { &[column, b'1', b'0'] } else { &[column, b'0' + row] };
        f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}

impl<const N: usize> fmt::Debug for Square<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<const N: usize> FromStr for Square<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Move::from_ascii(text.trim().as_bytes())
            .and_then(Move::square)
            .ok_or_else(|| refusal::<N>(text, "a square, such as b1"))
    }
}

impl<const N: usize> fmt::Display for Move<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square() {
            Some(square) => fmt::Display::fmt(&square, f),
            None => f.pad("pass"),
        }
    }
}

impl<const N: usize> FromStr for Move<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_ascii(text.trim().as_bytes())
            .ok_or_else(|| refusal::<N>(text, "a move, such as b1 or pass"))
    }
}

impl<const N: usize> fmt::Display for Score<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

impl<const N: usize> FromStr for Score<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let discs = text
            .trim()
            .split_once('-')
            .and_then(|(black, white)| Some([black.parse().ok()?, white.parse().ok()?]));
        let fits = |&[black, white]: &[u8; 2]| {
            usize::from(black) + usize::from(white) <= Bitboard::<N>::FULL.len()
        };
        discs
            .filter(fits)
            .map(Self)
            .ok_or_else(|| ParseError::unexpected(text, "a score like 9-7, which fits the board"))
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Most { "most" } else { "fewest" })
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is = |name: &str| text.trim().eq_ignore_ascii_case(name);
        let goal = is("most").then_some(Self::Most).or(is("fewest").then_some(Self::Fewest));
        goal.ok_or_else(|| ParseError::unexpected(text, "a goal (most or fewest)"))
    }
}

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
        let game = *self;
        let square = move |x, y| {
            (game.disc_at(Square::at(x, y)), game.legal_squares().contains(Square::at(x, y)))
        };
        Diagram { size: N, square }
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
        transcript::played(Self::new(), text)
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
        let squares = |by_index: u128| {
            Bitboard::FULL.iter().filter(|square| (by_index >> square.index()) & 1 == 1).collect()
        };
        Ok(Self::from_disjoint(discs.map(squares), turn).with_goal(goal))
    }
}

impl<const N: usize> WrittenMove for Move<N> {
    const PASS: Self = Self::Pass;
    const NOT_A_MOVE: TranscriptErrorKind = TranscriptErrorKind::NotOnTheBoard(N as u8);

    fn read<'a>(tokens: &mut Tokens<'a>) -> Option<(&'a [u8], Option<Self>)> {
        let (before, mut text) = (tokens.rest.as_bytes(), tokens.next()?.text);
        // The tokens leave a digit to a move number or a result, but none of those starts with 0.
        if let ([_, b'1'], Some(rest)) = (text, tokens.rest.strip_prefix('0')) {
            (text, tokens.rest) = (&before[before.len() - rest.len() - 3..][..3], rest);
        }
        Some((text, Self::from_ascii(text)))
    }

    #[cfg(feature = "std")]
    fn push_to(self, text: &mut String) {
        *text += &self.to_string();
    }
}

/// Transcripts, as Othello's histories have them.
#[cfg(feature = "std")]
impl<const N: usize> crate::History<Reversi<N>> {
    /// Plays a transcript from the current position.
    ///
    /// # Errors
    ///
    /// Names the first move that can't be played, and then changes nothing.
    pub fn apply_transcript(&mut self, text: &str) -> Result<(), TranscriptError> {
        transcript::apply(self, text)
    }

    /// Returns the moves so far, run together in lower case. A pass is written, as `pa`, only at
    /// the end.
    #[must_use]
    pub fn transcript(&self) -> String {
        transcript::write(self)
    }
}
