//! A move on any board, and why one is refused.

use super::{Point, sealed::Sealed};
use crate::{Grid, ParseError};
use core::{fmt, hash::Hash, str::FromStr};

/// A move on a board of any size: the move of an [`AnyBoard`](crate::AnyBoard).
///
/// As text, `j10` or `pass`. Either case is read, and so are `pa` and `--`.
///
/// ```
/// # use flipside::{board::AnyMove, othello::Move};
/// assert_eq!("PA".parse(), Ok(AnyMove::from(Move::Pass)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyMove {
    /// Puts a disc on the square.
    Place(Point),
    /// Gives up the turn. Legal only when the side to move has no placement and the other has.
    Pass,
}

/// The move of any Othello board: [`othello::Move`](crate::othello::Move),
/// [`reversi::Move`](crate::reversi::Move) or [`AnyMove`].
///
/// ```
/// # use flipside::{board::BoardMove, reversi::Move};
/// assert_eq!(Move::<6>::from_any("f6".parse()?), "f6".parse().ok());
/// assert_eq!(Move::<6>::from_any("g6".parse()?), None);
/// # Ok::<(), flipside::ParseError>(())
/// ```
pub trait BoardMove:
    Copy
    + Eq
    + Hash
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = ParseError>
    + Into<AnyMove>
    + Send
    + Sync
    + Sealed
    + 'static
{
    /// The pass.
    const PASS: Self;
    /// The size of the board, unless the move fits any.
    const SIZE: Option<usize>;

    /// Returns the same move, or `None` if it is off this type's board.
    #[must_use]
    fn from_any(mv: AnyMove) -> Option<Self>;

    /// Returns the square of a placement, or `None` for a pass.
    #[inline]
    #[must_use]
    fn point(self) -> Option<Point> {
        self.into().square()
    }
}

/// Converts a move to another type's move on the same board.
#[cfg(any(feature = "engine", feature = "records"))]
#[inline]
pub(crate) fn same_move<M: BoardMove>(mv: impl BoardMove) -> M {
    M::from_any(mv.into()).unwrap_or_else(|| unreachable!("{mv} is on a board of the same size"))
}

/// The methods that the moves of all boards share.
macro_rules! move_methods {
    ([$($generics:tt)*] $move:ty, $square:ty) => {
        impl<$($generics)*> $move {
            /// Returns the square of a placement, or `None` for a pass.
            #[inline]
            #[must_use]
            pub const fn square(self) -> Option<$square> {
                if let Self::Place(square) = self { Some(square) } else { None }
            }
        }

        impl<$($generics)*> From<$square> for $move {
            #[inline]
            fn from(square: $square) -> Self {
                Self::Place(square)
            }
        }

        impl<$($generics)*> core::fmt::Display for $move {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match self {
                    Self::Place(square) => core::fmt::Display::fmt(square, f),
                    Self::Pass => f.pad("pass"),
                }
            }
        }

        impl<$($generics)*> core::str::FromStr for $move {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::board::moves::parse(text, "a move, such as b1 or pass", Some)
            }
        }

        impl<$($generics)*> $crate::board::sealed::Sealed for $move {}
    };
}

pub(crate) use move_methods;

/// Reads a move, and returns the `part` of it that is wanted.
pub(crate) fn parse<M: BoardMove, T>(
    text: &str,
    expected: &'static str,
    part: impl FnOnce(M) -> Option<T>,
) -> Result<T, ParseError> {
    let word = text.trim().as_bytes();
    let is_like_a_square = matches!(word, [letter, digits @ ..]
        if letter.is_ascii_alphabetic() && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit));
    AnyMove::from_ascii(word).and_then(M::from_any).and_then(part).ok_or_else(|| match M::SIZE {
        Some(size) if is_like_a_square => ParseError::off_the_board(text, size as u8),
        _ => ParseError::unexpected(text, expected),
    })
}

move_methods!([] AnyMove, Point);

impl AnyMove {
    #[inline(always)]
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        match Point::from_ascii(text) {
            Some(point) => Some(Self::Place(point)),
            None => is_a_pass(text).then_some(Self::Pass),
        }
    }
}

#[cold]
fn is_a_pass(text: &[u8]) -> bool {
    [&b"pass"[..], b"pa", b"--"].iter().any(|pass| text.eq_ignore_ascii_case(pass))
}

impl BoardMove for AnyMove {
    const PASS: Self = Self::Pass;
    const SIZE: Option<usize> = None;

    #[inline]
    fn from_any(mv: Self) -> Option<Self> {
        Some(mv)
    }
}

/// Why an Othello move was refused.
///
/// ```
/// # use flipside::{Game, Othello, othello::{MoveError, Square}};
/// assert_eq!(Othello::new().apply(Square::A1.into()), Err(MoveError::FlipsNothing));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The square has a disc.
    #[error("the square is occupied")]
    Occupied,
    /// A disc there would turn nothing over.
    #[error("a disc there flips nothing")]
    FlipsNothing,
    /// A pass, while the side to move can place a disc.
    #[error("a pass is not allowed while a placement exists")]
    PlacementExists,
    /// Any move after the end.
    #[error("the game is over")]
    GameOver,
    /// The square is not on this board, whose sides have this size.
    #[error("the square is off the board: use a1 to {}", Grid::new(*.0, *.0).last_name())]
    OffTheBoard(u8),
}

impl MoveError {
    /// Classifies an illegal move. `is_empty` tells whether its square is empty, if it has one.
    pub(crate) fn of_illegal(is_over: bool, is_empty: Option<bool>) -> Self {
        match is_empty {
            _ if is_over => Self::GameOver,
            None => Self::PlacementExists,
            Some(true) => Self::FlipsNothing,
            Some(false) => Self::Occupied,
        }
    }
}
