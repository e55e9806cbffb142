//! The methods that the bitboards of all sizes share.

/// `$set` wraps a `$word` with `$stride` bits from one row to the next, and `$squares` wraps a
/// `$set`. `$square` has `bit` and `from_low_bits`.
macro_rules! set_of_squares {
    ([$($generics:tt)*] $set:ty, $squares:ty, $square:ty, $word:ty, $size:expr, $stride:expr) => {
        impl<$($generics)*> $set {
            /// The set with no squares.
            pub const EMPTY: Self = Self::block(0, 0, 0, $size);
            /// Every square.
            pub const FULL: Self = Self::block(0, $size, 0, $size);
            /// The files, from a: `FILES[square.x()]` holds `square`.
            pub const FILES: [Self; $size] = Self::lines(Self::block(0, 1, 0, $size), 1);
            /// The rows, from 1: `ROWS[square.y()]` holds `square`.
            pub const ROWS: [Self; $size] = Self::lines(Self::block(0, $size, 0, 1), $stride);
            /// The squares round the rim, corners included.
            pub const EDGES: Self = Self(Self::FULL.0 ^ Self::block(1, $size - 1, 1, $size - 1).0);
            /// The four corners.
            pub const CORNERS: Self = Self::in_each_corner(0, 0);
            /// The corners' diagonal neighbours, such as b2.
            pub const X_SQUARES: Self = Self::in_each_corner(1, 1);
            /// The corners' eight neighbours along the edges, such as b1 and a2.
            pub const C_SQUARES: Self =
                Self(Self::in_each_corner(1, 0).0 | Self::in_each_corner(0, 1).0);

            /// Returns the squares from `left` up to `right`, in the rows from `top` up to `bottom`.
            const fn block(left: usize, right: usize, mut top: usize, bottom: usize) -> Self {
                let mut bits = 0;
                while top < bottom {
                    bits |= ((1 << right) - (1 << left)) << ($stride * top);
                    top += 1;
                }
                Self(bits)
            }

            const fn lines(first: Self, step: usize) -> [Self; $size] {
                let (mut lines, mut index) = ([Self::EMPTY; $size], 0);
                while index < lines.len() {
                    lines[index] = Self(first.0 << (step * index));
                    index += 1;
                }
                lines
            }

            const fn in_each_corner(x: usize, y: usize) -> Self {
                let pair = (1 << x) | (1 << ($size - 1 - x));
                Self((pair << ($stride * y)) | (pair << ($stride * ($size - 1 - y))))
            }

            /// Moves each row of `bits` from a spacing of `from` bits to one of `to`.
            #[inline]
            const fn respaced(bits: $word, from: usize, to: usize) -> $word {
                if from == to {
                    return bits & Self::FULL.0;
                }
                let mut rows = 0;
                let mut y = 0;
                while y < $size {
                    rows |= ((bits >> (from * y)) & Self::ROWS[0].0) << (to * y);
                    y += 1;
                }
                rows
            }

            /// Returns the set in which bit `n` is the square with index `n`. Bits past the last
            /// square are dropped.
            #[inline]
            #[must_use]
            pub const fn from_bits(bits: $word) -> Self {
                Self(Self::respaced(bits, $size, $stride))
            }

            /// Returns the set's bits: bit `n` is the square with index `n`.
            #[inline]
            #[must_use]
            pub const fn bits(self) -> $word {
                Self::respaced(self.0, $stride, $size)
            }

            /// Lets the compiler leave out the half of a word that a small board never uses.
            #[allow(clippy::unnecessary_cast, reason = "not for every word")]
            #[inline(always)]
            pub(crate) const fn word(self) -> $word {
                if $size < 9 { self.0 as u64 as $word } else { self.0 }
            }

            /// Counts the squares.
            #[inline]
            #[must_use]
            pub const fn len(self) -> usize {
                self.word().count_ones() as usize
            }

            /// Tells whether the set has no squares.
            #[inline]
            #[must_use]
            pub const fn is_empty(self) -> bool {
                self.word() == 0
            }

            /// Tells whether `square` is in the set.
            #[inline]
            #[must_use]
            pub const fn contains(self, square: $square) -> bool {
                self.word() & square.bit() != 0
            }

            /// Returns the squares, lowest index first.
            #[inline]
            #[must_use]
            pub fn iter(self) -> $squares {
                <$squares>::of(self)
            }

            /// Moves every square one step. Those that would leave the board are dropped.
            #[inline]
            #[must_use]
            pub const fn shifted(self, direction: $crate::board::direction::Direction) -> Self {
                use $crate::board::direction::Direction::*;
                let all = self.word();
                let full = Self::FULL.0;
                let off_first = all & !Self::FILES[0].0;
                let off_last = all & !Self::FILES[$size - 1].0;
                Self(full & match direction {
                    North => all >> $stride,
                    NorthEast => off_last >> ($stride - 1),
                    East => off_last << 1,
                    SouthEast => off_last << ($stride + 1),
                    South => all << $stride,
                    SouthWest => off_first << ($stride - 1),
                    West => off_first >> 1,
                    NorthWest => off_first >> ($stride + 1),
                })
            }

            /// Returns the squares that touch a square of the set, at a side or a corner. A square
            /// of the set is among them only if it touches another.
            #[inline(always)]
            #[must_use]
            pub const fn neighbours(self) -> Self {
                use $crate::board::direction::Direction::{East, West};
                let beside = self.shifted(East).0 | self.shifted(West).0;
                let row = beside | self.word();
                Self((beside | (row << $stride) | (row >> $stride)) & Self::FULL.0)
            }
        }

        $crate::board::sets::operator!([$($generics)*] $set, BitAnd bitand, BitAndAssign bitand_assign);
        $crate::board::sets::operator!([$($generics)*] $set, BitOr bitor, BitOrAssign bitor_assign);
        $crate::board::sets::operator!([$($generics)*] $set, BitXor bitxor, BitXorAssign bitxor_assign);
        $crate::board::sets::format_as_bits!([$($generics)*] $set, Binary);
        $crate::board::sets::format_as_bits!([$($generics)*] $set, LowerHex);
        $crate::board::sets::format_as_bits!([$($generics)*] $set, UpperHex);

        impl<$($generics)*> core::ops::Not for $set {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                self ^ Self::FULL
            }
        }

        impl<$($generics)*> Default for $set {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl<$($generics)*> From<$square> for $set {
            #[inline]
            fn from(square: $square) -> Self {
                Self(square.bit())
            }
        }

        impl<$($generics)*> From<$word> for $set {
            #[inline]
            fn from(bits: $word) -> Self {
                Self::from_bits(bits)
            }
        }

        impl<$($generics)*> From<$set> for $word {
            #[inline]
            fn from(set: $set) -> Self {
                set.bits()
            }
        }

        impl<$($generics)*> Extend<$square> for $set {
            fn extend<I: IntoIterator<Item = $square>>(&mut self, squares: I) {
                *self |= squares.into_iter().collect();
            }
        }

        impl<$($generics)*> FromIterator<$square> for $set {
            fn from_iter<I: IntoIterator<Item = $square>>(squares: I) -> Self {
                squares.into_iter().fold(Self::EMPTY, |set, square| set | square.into())
            }
        }

        impl<$($generics)*> IntoIterator for $set {
            type Item = $square;
            type IntoIter = $squares;

            #[inline]
            fn into_iter(self) -> $squares {
                self.iter()
            }
        }

        impl<$($generics)*> core::fmt::Debug for $set {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_set().entries(*self).finish()
            }
        }

        impl<$($generics)*> $squares {
            #[inline]
            fn of(set: $set) -> Self {
                Self(set)
            }
        }

        impl<$($generics)*> Iterator for $squares {
            type Item = $square;

            #[inline]
            fn next(&mut self) -> Option<$square> {
                let bits = self.0.word();
                self.0.0 = bits & bits.checked_sub(1)?;
                Some(<$square>::from_low_bits(bits.trailing_zeros()))
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl<$($generics)*> ExactSizeIterator for $squares {}
        impl<$($generics)*> core::iter::FusedIterator for $squares {}
    };
}

macro_rules! operator {
    ([$($generics:tt)*] $set:ty, $operator:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl<$($generics)*> core::ops::$operator for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<$($generics)*> core::ops::$assign for $set {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    };
}

macro_rules! format_as_bits {
    ([$($generics:tt)*] $set:ty, $format:ident) => {
        impl<$($generics)*> core::fmt::$format for $set {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::$format::fmt(&self.bits(), f)
            }
        }
    };
}

pub(crate) use {format_as_bits, operator, set_of_squares};
