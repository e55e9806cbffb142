//! A square is an enum, so that it indexes the kernels' tables with no bounds check.

macro_rules! squares {
    ($($name:ident)*) => {
        /// One of the 64 squares. a1 is index 0 and is drawn top left, h1 is 7, and h8 is 63.
        ///
        /// As text, `d3`; either case is read.
        ///
        /// ```
        /// # use flipside::othello::Square;
        /// assert_eq!("d3".parse(), Ok(Square::D3));
        /// assert_eq!(Square::from_coords(3, 2), Some(Square::D3));
        /// assert_eq!(Square::from_index(64), None);
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Square {
            $(#[doc = concat!("The square ", stringify!($name), ".")] $name,)*
        }

        impl Square {
            /// Every square, from a1 to h8.
            pub const ALL: [Self; 64] = [$(Self::$name),*];

            /// Returns the square with this index, or `None` above 63.
            #[inline]
            #[must_use]
            pub const fn from_index(index: usize) -> Option<Self> {
                // A `match` compiles to the range check alone; indexing `ALL` would be a load.
                $(const $name: usize = Square::$name as usize;)*
                match index {
                    $($name => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// Returns the square's bit number, from 0 to 63.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Returns the column, from 0 for `a`.
    #[inline]
    #[must_use]
    pub const fn x(self) -> usize {
        self.index() % 8
    }

    /// Returns the row, from 0 for `1`.
    #[inline]
    #[must_use]
    pub const fn y(self) -> usize {
        self.index() / 8
    }

    /// Both are below 8.
    #[inline]
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self::from_low_bits((x + 8 * y) as u32)
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// Removes the lowest of `squares` and returns it, or returns a1 if there is none.
    #[inline(always)]
    pub(crate) const fn take_lowest(squares: &mut u64) -> Self {
        let lowest = Self::from_low_bits(squares.trailing_zeros());
        *squares &= squares.wrapping_sub(1);
        lowest
    }

    /// Returns the square of an index that the caller knows to be on the board.
    #[inline(always)]
    pub(crate) const fn from_low_bits(index: u32) -> Self {
        const SIX_BITS: u32 = 0b11_1111;
        match Self::from_index((index & SIX_BITS) as usize) {
            Some(square) => square,
            None => unreachable!(),
        }
    }
}
