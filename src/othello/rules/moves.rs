use crate::board::kernel::{Kernel, Square};
use crate::board::squares::squares_and_moves;
use core::{fmt, iter::FusedIterator};

/// An Othello move.
///
/// As text, `d3` or `pass`. Either case is read, and so are `pa` and `--`.
///
/// ```
/// # use flipside::othello::{Move, Square};
/// assert_eq!("D3".parse(), Ok(Move::Place(Square::D3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a disc on the square.
    Place(Square),
    /// Gives up the turn. Legal only when the side to move has no placement and the other has.
    Pass,
}

squares_and_moves!([] Square, Move, 8);

impl Move {
    /// Any index past the board is the pass.
    #[inline]
    pub(super) fn from_index(index: usize) -> Self {
        Square::from_index(index).map_or(Self::Pass, Self::Place)
    }
}

/// The legal moves of an Othello position, lowest square first.
///
/// `len` and `nth` take constant time, so picking a random move needs no list.
///
/// ```
/// # use flipside::{Game, Othello};
/// assert_eq!(Othello::new().legal_moves().nth(2), "f5".parse().ok());
/// ```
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
