//! Squares, moves, scores and positions as text.

use crate::othello::{Move, Score, Square};
use crate::{Game, Othello, ParseError, Player, game::text::PositionText};
use core::{fmt, str::FromStr};

const POSITION: PositionText = PositionText { squares: 64, x: Player::BLACK };

impl Square {
    #[inline]
    pub(crate) fn from_ascii(column: u8, row: u8) -> Option<Self> {
        let x = column.to_ascii_lowercase().wrapping_sub(b'a');
        Self::from_coords(x.into(), row.wrapping_sub(b'1').into())
    }

    #[inline]
    pub(crate) fn to_ascii(self) -> [u8; 2] {
        [b'a' + self.x() as u8, b'1' + self.y() as u8]
    }
}

impl Move {
    #[inline]
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let is = |pass: &[u8]| text.eq_ignore_ascii_case(pass);
        match *text {
            [column, row @ b'1'..=b'8'] => Square::from_ascii(column, row).map(Self::Place),
            _ => (is(b"pass") || is(b"pa") || is(b"--")).then_some(Self::Pass),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Move::from_ascii(text.trim().as_bytes())
            .and_then(Move::square)
            .ok_or_else(|| ParseError::unexpected(text, "a square (a1 to h8)"))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_ascii(text.trim().as_bytes())
            .ok_or_else(|| ParseError::unexpected(text, "a move (a1 to h8, or pass)"))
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

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.of(Player::BLACK), self.of(Player::WHITE))
    }
}

impl FromStr for Score {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        (text.trim().split_once('-'))
            .and_then(|(black, white)| Self::new(black.parse().ok()?, white.parse().ok()?))
            .ok_or_else(|| ParseError::unexpected(text, "a score like 40-24, of at most 64 in all"))
    }
}
