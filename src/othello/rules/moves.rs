use crate::othello::kernel::{Kernel, Square};
use core::{fmt, iter::FusedIterator};

/// An Othello move.
///
/// As text, `d3` or `pass`. Either case is read, and so are `pa` and `--`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a disc on the square.
    Place(Square),
    /// Gives up the turn. Legal only when the side to move has no placement and the other has.
    Pass,
}

impl Move {
    /// Returns the square of a placement, or `None` for a pass.
    #[inline]
    #[must_use]
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }

    /// Any index past the board is the pass.
    #[inline]
    pub(super) fn from_index(index: usize) -> Self {
        Square::from_index(index).map_or(Self::Pass, Self::Place)
    }
}

impl From<Square> for Move {
    #[inline]
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

/// Why an Othello move was refused.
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
}

impl MoveError {
    /// Says why an illegal move is. `is_empty` is about its square, if it has one.
    pub(crate) fn of_illegal(is_over: bool, is_empty: Option<bool>) -> Self {
        match is_empty {
            _ if is_over => Self::GameOver,
            None => Self::PlacementExists,
            Some(true) => Self::FlipsNothing,
            Some(false) => Self::Occupied,
        }
    }
}

/// The legal moves of an Othello position, lowest square first.
///
/// `len` and `nth` take constant time, so picking a random move needs no list.
#[derive(Clone)]
pub struct Moves {
    pub(super) squares: u64,
    /// One more than `squares` holds if the move is a pass.
    pub(super) len: u8,
    pub(super) kernel: Kernel,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.len = self.len.checked_sub(1)?;
        if self.squares == 0 {
            return Some(Move::Pass);
        }
        let index = self.squares.trailing_zeros();
        self.squares &= self.squares - 1;
        Some(Move::from_index(index as usize))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Move> {
        if n >= self.len() {
            self.len = 0;
            return None;
        }
        self.len -= n as u8 + 1;
        if self.squares == 0 {
            return Some(Move::Pass);
        }
        let square = Square::from_low_bits(self.kernel.nth_bit(self.squares, n as u32));
        self.squares &= !1 << square.index();
        Some(Move::Place(square))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for Moves {
    #[inline]
    fn len(&self) -> usize {
        self.len.into()
    }
}

impl FusedIterator for Moves {}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
