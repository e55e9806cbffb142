use super::Square;
use core::{
    fmt,
    iter::FusedIterator,
    ops::{BitAnd, BitOr, BitXor, Not},
};

/// A set of squares of a board with sides of `N`.
///
/// ```
/// # use flipside::reversi::Bitboard;
/// assert_eq!((!Bitboard::<6>::CORNERS).len(), 32);
/// assert_eq!(Bitboard::<10>::CORNERS.neighbours().len(), 12);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard<const N: usize>(pub(super) u128);

impl<const N: usize> Bitboard<N> {
    /// The set with no squares.
    pub const EMPTY: Self = Self::columns(0, 0);
    /// Every square.
    pub const FULL: Self = Self::columns(0, N);
    /// The four corners.
    pub const CORNERS: Self = {
        let top = 1 | Square::<N>::at(N - 1, 0).bit();
        Self(top | (top << Square::<N>::at(0, N - 1).0))
    };

    /// Returns the columns from `first` up to `end`.
    pub(super) const fn columns(first: usize, end: usize) -> Self {
        let (row, mut bits, mut y) = ((1 << end) - (1 << first), 0, 0);
        while y < N {
            bits |= row << Square::<N>::at(0, y).0;
            y += 1;
        }
        Self(bits)
    }

    /// Counts the squares.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Tells whether the set has no squares.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Tells whether `square` is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(self, square: Square<N>) -> bool {
        if N <= 8 { (self.0 as u64 >> square.0) & 1 == 1 } else { self.0 & square.bit() != 0 }
    }

    /// Returns the squares that touch one of these, at a side or a corner.
    #[inline]
    #[must_use]
    pub fn neighbours(self) -> Self {
        let (not_first, not_last) = const { (Self::columns(1, N).0, Self::columns(0, N - 1).0) };
        let beside = ((self.0 & not_last) << 1) | ((self.0 & not_first) >> 1);
        let (rows, stride) = (self.0 | beside, Square::<N>::STRIDE);
        Self(beside | (rows << stride) | (rows >> stride)) & Self::FULL
    }

    /// Returns the squares, lowest index first.
    #[inline]
    #[must_use]
    pub fn iter(self) -> Squares<N> {
        Squares(self)
    }
}

macro_rules! set_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Bitboard<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

set_operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Bitboard<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

impl<const N: usize> From<Square<N>> for Bitboard<N> {
    #[inline]
    fn from(square: Square<N>) -> Self {
        Self(square.bit())
    }
}

impl<const N: usize> FromIterator<Square<N>> for Bitboard<N> {
    fn from_iter<I: IntoIterator<Item = Square<N>>>(squares: I) -> Self {
        squares.into_iter().map(Self::from).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<const N: usize> IntoIterator for Bitboard<N> {
    type Item = Square<N>;
    type IntoIter = Squares<N>;

    #[inline]
    fn into_iter(self) -> Squares<N> {
        Squares(self)
    }
}

impl<const N: usize> fmt::Debug for Bitboard<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The squares of a [`Bitboard`], lowest index first.
#[derive(Clone, Debug)]
pub struct Squares<const N: usize>(Bitboard<N>);

impl<const N: usize> Iterator for Squares<N> {
    type Item = Square<N>;

    #[inline]
    fn next(&mut self) -> Option<Square<N>> {
        // Cut short, so that the compiler leaves out the half that a small board never uses.
        let bits = if N <= 8 { (self.0.0 as u64).into() } else { self.0.0 };
        self.0.0 = bits & bits.checked_sub(1)?;
        Some(Square(bits.trailing_zeros() as u8))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<const N: usize> ExactSizeIterator for Squares<N> {}
impl<const N: usize> FusedIterator for Squares<N> {}
