use super::{Square, Squares};
use core::{fmt, iter::FusedIterator};

/// A move on a board with sides of `N`.
///
/// As text, `j10` or `pass`. Either case is read, and so are `pa` and `--`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move<const N: usize> {
    /// Puts a disc on the square.
    Place(Square<N>),
    /// Gives up the turn. Legal only when the side to move has no placement and the other has.
    Pass,
}

impl<const N: usize> Move<N> {
    /// Returns the square of a placement, or `None` for a pass.
    #[inline]
    #[must_use]
    pub const fn square(self) -> Option<Square<N>> {
        if let Self::Place(square) = self { Some(square) } else { None }
    }
}

impl<const N: usize> From<Square<N>> for Move<N> {
    #[inline]
    fn from(square: Square<N>) -> Self {
        Self::Place(square)
    }
}

/// The legal moves of a position, lowest square first.
#[derive(Clone)]
pub struct Moves<const N: usize> {
    pub(super) squares: Squares<N>,
    /// One more than `squares` holds if the move is a pass.
    pub(super) len: u8,
}

impl<const N: usize> Iterator for Moves<N> {
    type Item = Move<N>;

    #[inline]
    fn next(&mut self) -> Option<Move<N>> {
        self.len = self.len.checked_sub(1)?;
        Some(self.squares.next().map_or(Move::Pass, Move::Place))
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
