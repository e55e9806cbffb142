//! The AVX-512 register.

use super::{
    REVERSED_BYTES, avx512::Avx512, avx512_popcnt::Avx512Popcnt, macros::lane_operators, quad::Quad,
};
use crate::board::kernel::{
    Lanes, Vector,
    bytes::{self, ByteLanes},
};
use core::arch::{asm, x86_64::*};

/// Eight 64-bit lanes.
#[derive(Clone, Copy)]
pub(crate) struct Octet<const HAS_POPCNT: bool>(__m512i);

lane_operators!([const HAS_POPCNT: bool] Octet<HAS_POPCNT>: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,
    _mm512_add_epi64, _mm512_sub_epi64, _mm512_sllv_epi64, _mm512_srlv_epi64);

#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut lanes: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {0} */", inout(zmm_reg) lanes, options(pure, nomem, nostack, preserves_flags))
    };
    lanes
}

impl Octet<false> {
    #[inline(always)]
    pub(super) fn new(_proof: Avx512, lanes: &[u64]) -> Self {
        // SAFETY: the token proves AVX-512, and the slice is the 64 bytes that are read.
        Self(unsafe { _mm512_loadu_si512(lanes[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    pub(super) fn of_halves(_proof: Avx512, Quad(low): Quad, Quad(high): Quad) -> Self {
        // SAFETY: the token proves AVX-512.
        Self(unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) })
    }

    #[inline(always)]
    pub(super) fn with_popcnt(self, _proof: Avx512Popcnt) -> Octet<true> {
        Octet(self.0)
    }
}

// The truth tables of three inputs. A formula in them is the truth table of that formula.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

impl<const HAS_POPCNT: bool> Octet<HAS_POPCNT> {
    /// Any function of three bits, in one instruction. The compiler finds these by itself, but only
    /// where no partial result is used twice.
    #[inline(always)]
    fn logic<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0) })
    }
}

impl<const HAS_POPCNT: bool> Vector for Octet<HAS_POPCNT> {
    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        Self(unsafe { _mm512_set1_epi64(value as i64) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        Self(unsafe { _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(test.0, test.0), self.0) })
    }
}

impl<const HAS_POPCNT: bool> Lanes for Octet<HAS_POPCNT> {
    const WIDTH: usize = 8;
    type Words = [u64; 8];
    const ZEROS: Self::Words = [0; _];

    #[inline(always)]
    fn pinned(self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        Self(unsafe { opaque(self.0) })
    }

    /// Needs no mask register, which is slow to fill.
    #[inline(always)]
    fn flips_up(self, runs: Self, ray: Self) -> Self {
        let one = self.splat(1);
        let closing = (ray & self).without((ray.without(runs) - one).pinned());
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        ray & Self(unsafe { _mm512_max_epi64((closing - one).0, self.splat(0).0) })
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: an `Octet` exists, so the processor has AVX-512; the slice is the 64 bytes written.
        unsafe { _mm512_storeu_si512(out[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    /// The run ends at the highest of the lower squares that are not in `runs`.
    #[inline(always)]
    fn run_west_of(self, runs: Self) -> Self {
        let lower = self - self.splat(1);
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with CD.
        let past_end = Self(unsafe { _mm512_lzcnt_epi64(lower.without(runs).0) });
        lower.without(self.splat(u64::MAX) >> past_end.pinned())
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        unsafe { _mm512_testn_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        if !HAS_POPCNT {
            return self.count_in_bytes().sum_bytes();
        }
        // SAFETY: only a token that proves VPOPCNTDQ makes an `Octet<true>`.
        Self(unsafe { _mm512_popcnt_epi64(self.0) })
    }

    #[inline(always)]
    fn add_bits(self, first: Self, second: Self) -> (Self, Self) {
        const CARRY: i32 = (A & B) | (A & C) | (B & C);
        (self.logic::<{ A ^ B ^ C }>(first, second), self.logic::<CARRY>(first, second))
    }

    #[inline(always)]
    fn subtract_bits(self, other: Self, borrow: Self) -> (Self, Self) {
        const BORROW: i32 = (!A & B) | (!A & C) | (B & C);
        (self.logic::<{ A ^ B ^ C }>(other, borrow), self.logic::<BORROW>(other, borrow))
    }

    #[inline(always)]
    fn nth_bit(self, n: Self) -> Self {
        bytes::nth_bit(self, n)
    }

    #[inline(always)]
    fn shifted_to(self, squares: Self) -> Self {
        self << squares
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with BW and DQ.
        Self(unsafe { _mm512_mul_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        self.shuffled(self.repeating(REVERSED_BYTES))
    }
}

impl<const HAS_POPCNT: bool> ByteLanes for Octet<HAS_POPCNT> {
    #[inline(always)]
    fn repeating(self, [even, odd]: [i64; 2]) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with BW and DQ.
        Self(unsafe { _mm512_setr4_epi64(even, odd, even, odd) })
    }

    #[inline(always)]
    fn shuffled(self, places: Self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with BW and DQ.
        Self(unsafe { _mm512_shuffle_epi8(self.0, places.0) })
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with BW and DQ.
        Self(unsafe { _mm512_sad_epu8(self.0, self.splat(0).0) })
    }

    #[inline(always)]
    fn bytes_above(self, other: Self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with BW and DQ.
        Self(unsafe { _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0)) })
    }
}
