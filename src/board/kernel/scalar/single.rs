//! A plain word as a register of one lane.

use super::Scalar;
use crate::board::kernel::{Board, Boards, Isa, Lanes, Square, Vector, vector::operators};

#[derive(Clone, Copy)]
pub(crate) struct Single(pub(super) u64);

operators! { [] Single:
    BitAnd<Self> bitand |a, b| a & b.0,
    BitOr<Self> bitor |a, b| a | b.0,
    BitXor<Self> bitxor |a, b| a ^ b.0,
    Add<Self> add |a, b| a.wrapping_add(b.0),
    Sub<Self> sub |a, b| a.wrapping_sub(b.0),
    Shl<u32> shl |a, count| a << count,
    Shr<u32> shr |a, count| a >> count,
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
    type Words = [u64; 1];
    const ZEROS: Self::Words = [0; _];

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        out[0] = self.0;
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
    fn nth_bit(self, n: Self) -> Self {
        Self(Scalar.nth_bit(self.0, n.0 as u32).into())
    }

    #[inline(always)]
    fn shifted_to(self, squares: Self) -> Self {
        Self(self.0.unbounded_shl(squares.0 as u32))
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        Self(u64::from(self.0 as u32) * u64::from(other.0 as u32))
    }

    #[inline(always)]
    fn wrapping_mul(self, factor: u64) -> Self {
        Self(self.0.wrapping_mul(factor))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self(self.0.swap_bytes())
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
