//! A plain word as a register of one lane.

use super::Scalar;
use crate::othello::kernel::{Board, Boards, Isa, Lanes, Square, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Single(pub(super) u64);

macro_rules! word_operators {
    ($($operator:ident $method:ident $function:expr),* $(,)?) => {$(
        impl core::ops::$operator for Single {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($function(self.0, other.0))
            }
        }
    )*};
}

word_operators! {
    BitAnd bitand |a, b| a & b,
    BitOr bitor |a, b| a | b,
    BitXor bitxor |a, b| a ^ b,
    Add add u64::wrapping_add,
    Sub sub u64::wrapping_sub,
    Shl shl |a, b| if b < 64 { a << b } else { 0 },
    Shr shr |a, b| if b < 64 { a >> b } else { 0 },
}

impl Vector for Single {
    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        if test.0 == 0 { test } else { self }
    }
}

impl Lanes for Single {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        out[0] = self.0;
    }

    #[inline(always)]
    fn packed(self, _kept: u32) -> Self {
        self
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (self.0 == 0).into()
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones().into())
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self(self.0.swap_bytes())
    }

    #[inline(always)]
    fn lowest_index(self) -> Self {
        Self(self.0.trailing_zeros().into())
    }

    /// With one lane, the tables beat the shifts.
    #[inline(always)]
    fn flips(Boards { mover, opponent }: Boards<Self>, squares: Self) -> Self {
        let square = usize::try_from(squares.0).ok().and_then(Square::from_index);
        let board = Board { mover: mover.0, opponent: opponent.0 };
        Self(square.map_or(
            0,
            #[inline(always)]
            |square| Scalar.flips(board, square),
        ))
    }
}
