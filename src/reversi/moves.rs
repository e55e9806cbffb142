use super::{Square, Squares};
use crate::board::{kernel::Kernel, squares::squares_and_moves};
use core::{fmt, iter::FusedIterator};

/// A move on a board with sides of `N`.
///
/// As text, `j10` or `pass`. Either case is read, and so are `pa` and `--`.
///
/// ```
/// # use flipside::reversi::{Move, Square};
/// assert_eq!("J10".parse::<Move<10>>()?.square(), Square::from_coords(9, 9));
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move<const N: usize> {
    /// Puts a disc on the square.
    Place(Square<N>),
    /// Gives up the turn. Legal only when the side to move has no placement and the other has.
    Pass,
}

squares_and_moves!([const N: usize] Square<N>, Move<N>, N);

/// The legal moves of a position, lowest square first.
///
/// ```
/// # use flipside::{Game, Reversi};
/// assert_eq!(Reversi::<4>::new().legal_moves().next(), "b1".parse().ok());
/// ```
#[derive(Clone)]
pub struct Moves<const N: usize> {
    pub(super) squares: Squares<N>,
    /// One more than `squares` holds if the move is a pass.
    pub(super) len: u8,
    pub(super) kernel: Kernel,
}

impl<const N: usize> Iterator for Moves<N> {
    type Item = Move<N>;

    #[inline]
    fn next(&mut self) -> Option<Move<N>> {
        self.len = self.len.checked_sub(1)?;
        Some(self.squares.next().map_or(Move::Pass, Move::Place))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Move<N>> {
        if n >= self.len() || self.squares.0.is_empty() {
            self.len -= n.min(self.len()) as u8;
            return self.next();
        }
        let bits = self.squares.0.word();
        let (low, high) = (bits as u64, (bits >> 64) as u64);
        let (half, start, nth) = match (n as u32).checked_sub(low.count_ones()) {
            Some(nth) if N > 8 => (high, 64, nth),
            _ => (low, 0, n as u32),
        };
        let bit = start + self.kernel.nth_bit(half, nth);
        (self.squares.0.0, self.len) = (bits & (!1 << bit), self.len - n as u8 - 1);
        Some(Move::Place(Square::from_low_bits(bit)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len.into(), Some(self.len.into()))
    }
}

impl<const N: usize> ExactSizeIterator for Moves<N> {}
impl<const N: usize> FusedIterator for Moves<N> {}

impl<const N: usize> fmt::Debug for Moves<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
