//! The `simd128` register. It has no shift by lane, so what needs one goes through plain words.

use crate::board::kernel::{Backend, Lanes, Vector, scalar::Scalar, vector::operators};
use core::arch::wasm32::*;

pub(super) const BACKEND: Backend = Backend::Simd128;

/// Two 64-bit lanes.
#[derive(Clone, Copy)]
pub(crate) struct Pair(v128);

operators! { [] Pair:
    BitAnd<Self> bitand |a, b| v128_and(a, b.0),
    BitOr<Self> bitor |a, b| v128_or(a, b.0),
    BitXor<Self> bitxor |a, b| v128_xor(a, b.0),
    Add<Self> add |a, b| u64x2_add(a, b.0),
    Sub<Self> sub |a, b| u64x2_sub(a, b.0),
    Shl<u32> shl |a, count| u64x2_shl(a, count),
    Shr<u32> shr |a, count| u64x2_shr(a, count),
}

impl Pair {
    #[inline(always)]
    pub(super) fn new(lanes: &[u64]) -> Self {
        Self(u64x2(lanes[0], lanes[1]))
    }

    #[inline(always)]
    fn words(self) -> [u64; 2] {
        [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)]
    }

    #[inline(always)]
    fn by_lane(self, other: Self, work: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b] = self.words();
        let [c, d] = other.words();
        Self::new(&[work(a, c), work(b, d)])
    }
}

impl Vector for Pair {
    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        Self(u64x2_splat(value))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        self.without(Self(u64x2_eq(test.0, u64x2_splat(0))))
    }
}

impl Lanes for Pair {
    const WIDTH: usize = 2;
    type Words = [u64; 2];
    const ZEROS: Self::Words = [0; _];

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        out[..Self::WIDTH].copy_from_slice(&self.words());
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        u64x2_bitmask(u64x2_eq(self.0, u64x2_splat(0))).into()
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self::new(&self.words().map(|word| word.count_ones().into()))
    }

    #[inline(always)]
    fn nth_bit(self, n: Self) -> Self {
        self.by_lane(n, |bits, n| Scalar.nth_bit(bits, n as u32).into())
    }

    #[inline(always)]
    fn shifted_to(self, squares: Self) -> Self {
        let [first, second] = squares.words().map(|count| u64x2_shl(self.0, count as u32));
        // A count is taken modulo 64.
        let on_the_board = i64x2_lt(squares.0, i64x2_splat(64));
        Self(v128_and(u64x2_shuffle::<0, 3>(first, second), on_the_board))
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        let [a, b] = [self, other].map(|lanes| u32x4_shuffle::<0, 2, 0, 2>(lanes.0, lanes.0));
        Self(u64x2_extmul_low_u32x4(a, b))
    }

    #[inline(always)]
    fn wrapping_mul(self, factor: u64) -> Self {
        Self(u64x2_mul(self.0, u64x2_splat(factor)))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self(u8x16_swizzle(self.0, u64x2(0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f)))
    }
}

#[cfg(feature = "engine")]
#[inline(always)]
pub(crate) fn prefetch<T>(_place: &T) {}
