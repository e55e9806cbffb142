//! The checked ways to a square.

use crate::{IndexError, othello::Square};

impl Square {
    /// Returns the square in column `x` and row `y`, counted from 0, or `None` off the board.
    #[inline]
    #[must_use]
    pub const fn from_coords(x: usize, y: usize) -> Option<Self> {
        if x < 8 && y < 8 { Self::from_index(x + 8 * y) } else { None }
    }
}

macro_rules! try_from_index {
    ($($number:ty),*) => {$(
        impl TryFrom<$number> for Square {
            type Error = IndexError;

            /// Returns the square with this index, from 0 to 63.
            #[inline]
            fn try_from(index: $number) -> Result<Self, IndexError> {
                IndexError::check("square", index as i128, Self::ALL.len()).map(|index| Self::ALL[index])
            }
        }
    )*};
}

try_from_index!(u8, u32, u64, usize, i32);
