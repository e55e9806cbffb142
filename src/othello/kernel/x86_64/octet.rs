//! The AVX-512 register.

use super::{REVERSED_BYTES, avx512::Avx512, macros::lane_operators};
use crate::othello::kernel::{Lanes, Vector};
use core::arch::x86_64::*;

/// Eight 64-bit lanes.
#[derive(Clone, Copy)]
pub(crate) struct Octet(__m512i);

lane_operators! { Octet:
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Add add _mm512_add_epi64,
    Sub sub _mm512_sub_epi64,
    Shl shl _mm512_sllv_epi64,
    Shr shr _mm512_srlv_epi64,
}

impl Octet {
    #[inline(always)]
    pub(super) fn new(_proof: Avx512, lanes: [u64; 8]) -> Self {
        // SAFETY: the token proves AVX-512, and the array is the 64 bytes that are read.
        Self(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
    }
}

impl Vector for Octet {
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

impl Lanes for Octet {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: an `Octet` exists, so the processor has AVX-512; the slice is the 64 bytes written.
        unsafe { _mm512_storeu_si512(out[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    /// Compresses in the register: compressing straight to memory is microcoded on Zen 4.
    #[inline(always)]
    fn packed(self, kept: u32) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        Self(unsafe { _mm512_mask_compress_epi64(self.0, kept as u8, self.0) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: an `Octet` exists, so the processor has AVX-512.
        unsafe { _mm512_testn_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with VPOPCNTDQ.
        Self(unsafe { _mm512_popcnt_epi64(self.0) })
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        let [even, odd] = REVERSED_BYTES;
        // SAFETY: an `Octet` exists, so the processor has AVX-512 with BW.
        Self(unsafe { _mm512_shuffle_epi8(self.0, _mm512_setr4_epi64(even, odd, even, odd)) })
    }
}
