use super::Square;
use crate::Symmetry;
use crate::board::{sets::set_of_squares, symmetry::transform};

/// A set of squares of a board with sides of `N`.
///
/// ```
/// # use flipside::reversi::Bitboard;
/// assert_eq!((!Bitboard::<6>::CORNERS).len(), 32);
/// assert_eq!(Bitboard::<10>::CORNERS.neighbours().len(), 12);
/// assert_eq!(Bitboard::<4>::ROWS[1].bits(), 0b1111_0000);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard<const N: usize>(pub(crate) u128);

/// The squares of a [`Bitboard`], lowest index first.
///
/// ```
/// # use flipside::reversi::Bitboard;
/// assert_eq!(Bitboard::<6>::CORNERS.iter().last(), "f6".parse().ok());
/// ```
#[derive(Clone, Debug)]
pub struct Squares<const N: usize>(pub(super) Bitboard<N>);

set_of_squares!([const N: usize] Bitboard<N>, Squares<N>, Square<N>, u128, N, Square::<N>::STRIDE);

impl<const N: usize> Bitboard<N> {
    pub(super) const QUADRANTS: [Self; 4] = [
        Self::block(0, N / 2, 0, N / 2),
        Self::block(N / 2, N, 0, N / 2),
        Self::block(0, N / 2, N / 2, N),
        Self::block(N / 2, N, N / 2, N),
    ];

    /// Returns the set on a board that is turned or mirrored.
    #[inline]
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self(transform::<N>(self.0, symmetry))
    }
}
