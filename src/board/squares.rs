//! The methods that the squares and the moves of all fixed-size boards share.

/// `$square` has `at`, `x` and `y`.
macro_rules! squares_and_moves {
    ([$($generics:tt)*] $square:ty, $move:ty, $size:expr) => {
        impl<$($generics)*> $square {
            /// Returns the square in column `x` and row `y`, counted from 0, or `None` off the board.
            #[inline]
            #[must_use]
            pub const fn from_coords(x: usize, y: usize) -> Option<Self> {
                if x < $size && y < $size { Some(Self::at(x, y)) } else { None }
            }

            /// Returns the square that this one becomes on a board that is turned or mirrored.
            #[inline]
            #[must_use]
            pub const fn transformed(self, symmetry: $crate::Symmetry) -> Self {
                match symmetry.map_point((self.x(), self.y()), ($size, $size)) {
                    Some((x, y)) => Self::at(x, y),
                    None => self,
                }
            }
        }

        impl<$($generics)*> From<$square> for $crate::board::Point {
            #[inline]
            fn from(square: $square) -> Self {
                Self::at(square.x(), square.y())
            }
        }

        impl<$($generics)*> core::fmt::Display for $square {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(&$crate::board::Point::from(*self), f)
            }
        }

        impl<$($generics)*> core::str::FromStr for $square {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::board::moves::parse(text, "a square, such as b1", <$move>::square)
            }
        }

        $crate::board::squares::square_from!([$($generics)*] $square, $size, u8);
        $crate::board::squares::square_from!([$($generics)*] $square, $size, u32);
        $crate::board::squares::square_from!([$($generics)*] $square, $size, u64);
        $crate::board::squares::square_from!([$($generics)*] $square, $size, usize);
        $crate::board::squares::square_from!([$($generics)*] $square, $size, i32);

        $crate::board::moves::move_methods!([$($generics)*] $move, $square);

        impl<$($generics)*> From<$move> for $crate::board::AnyMove {
            #[inline]
            fn from(mv: $move) -> Self {
                mv.square().map_or(Self::Pass, |square| Self::Place(square.into()))
            }
        }

        impl<$($generics)*> $crate::board::BoardMove for $move {
            const PASS: Self = Self::Pass;
            const SIZE: Option<usize> = Some($size);

            #[inline]
            fn from_any(mv: $crate::board::AnyMove) -> Option<Self> {
                match mv.square() {
                    Some(point) => <$square>::from_coords(point.x(), point.y()).map(Self::Place),
                    None => Some(Self::Pass),
                }
            }
        }
    };
}

macro_rules! square_from {
    ([$($generics:tt)*] $square:ty, $size:expr, $number:ty) => {
        impl<$($generics)*> TryFrom<$number> for $square {
            type Error = $crate::IndexError;

            /// Returns the square with this index, counted by rows from 0.
            #[inline]
            fn try_from(index: $number) -> Result<Self, Self::Error> {
                let index = $crate::IndexError::check("square", index as i128, $size * $size)?;
                Ok(Self::at(index % $size, index / $size))
            }
        }
    };
}

pub(crate) use {square_from, squares_and_moves};
