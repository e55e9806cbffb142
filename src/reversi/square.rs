/// A square of a board with sides of `N`. a1 is index 0 and is drawn top left.
///
/// As text, `d3` or `j10`; either case is read.
///
/// ```
/// # use flipside::reversi::Square;
/// assert_eq!("j10".parse().ok(), Square::<10>::from_coords(9, 9));
/// assert_eq!("a2".parse::<Square<6>>()?.index(), 6);
/// assert!("g1".parse::<Square<6>>().is_err());
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square<const N: usize>(pub(super) u8);

impl<const N: usize> Square<N> {
    /// The bits from one row to the next. A small board lies in a corner of Othello's, so that the
    /// same kernels serve it.
    pub(super) const STRIDE: usize = {
        assert!(
            matches!(N, 4 | 6 | 8 | 10),
            "the size must be 4, 6, 8 or 10: the start needs an even board, which must fit in 128 bits"
        );
        if N < 8 { 8 } else { N }
    };

    /// Returns the square with this index, or `None` from `N * N` up.
    #[inline]
    #[must_use]
    pub const fn from_index(index: usize) -> Option<Self> {
        Self::from_coords(index % N, index / N)
    }

    /// Returns the square's number, counted by rows: `x + N * y`.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.x() + N * self.y()
    }

    /// Returns the column, from 0 for `a`.
    #[inline]
    #[must_use]
    pub const fn x(self) -> usize {
        self.0 as usize % Self::STRIDE
    }

    /// Returns the row, from 0 for `1`.
    #[inline]
    #[must_use]
    pub const fn y(self) -> usize {
        self.0 as usize / Self::STRIDE
    }

    /// Both are below `N`.
    #[inline]
    pub(super) const fn at(x: usize, y: usize) -> Self {
        Self((x + Self::STRIDE * y) as u8)
    }

    /// `bit` is that of a square.
    #[inline]
    pub(super) const fn from_low_bits(bit: u32) -> Self {
        Self(bit as u8)
    }

    #[inline]
    pub(super) const fn bit(self) -> u128 {
        if N <= 8 { (1_u64 << self.0) as u128 } else { 1 << self.0 }
    }
}

impl<const N: usize> core::fmt::Debug for Square<N> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        core::fmt::Display::fmt(self, f)
    }
}
