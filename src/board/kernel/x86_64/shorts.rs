//! The registers of SSE2, AVX2 and AVX-512, as lanes of 16 bits.

use super::{Avx2, Avx512};
use crate::board::kernel::shorts::{Registers, Shorts, short_register};
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
struct Xmm(__m128i);

#[derive(Clone, Copy)]
struct Ymm(__m256i);

#[derive(Clone, Copy)]
struct Zmm(__m512i);

/// Every x86-64 processor has SSE2, so the scalar back end uses it too.
#[inline(always)]
pub(crate) fn baseline_shorts() -> impl Shorts {
    // SAFETY: this folder is built only with SSE2.
    Registers([Xmm(unsafe { _mm_setzero_si128() }); 4])
}

#[inline(always)]
pub(super) fn avx2(_proof: Avx2) -> impl Shorts {
    // SAFETY: the token proves AVX2.
    Registers([Ymm(unsafe { _mm256_setzero_si256() }); 2])
}

#[inline(always)]
pub(super) fn avx512(_proof: Avx512) -> impl Shorts {
    // SAFETY: the token proves AVX-512 F and BW.
    Registers([Zmm(unsafe { _mm512_setzero_si512() })])
}

short_register! { Xmm, 2 words:
    load |words| _mm_loadu_si128(words.as_ptr().cast()),
    shift_left |a, count| _mm_sll_epi16(a, _mm_cvtsi32_si128(count as i32)),
    sum_products |a| {
        let halves = _mm_add_epi32(a, _mm_shuffle_epi32::<0b1110>(a));
        _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_shuffle_epi32::<0b01>(halves)))
    },
    add |a, b| _mm_add_epi16(a, b),
    sub |a, b| _mm_sub_epi16(a, b),
    high_bytes |a| _mm_srli_epi16::<8>(a),
    saturating_add |a, b| _mm_adds_epi16(a, b),
    clamp |a, least, most| _mm_min_epi16(_mm_max_epi16(a, least), most),
    mul_high |a, b| _mm_mulhi_epi16(a, b),
    add_products |sums, a, b| _mm_add_epi32(sums, _mm_madd_epi16(a, b)),
}

short_register! { Ymm, 4 words:
    load |words| _mm256_loadu_si256(words.as_ptr().cast()),
    shift_left |a, count| _mm256_sll_epi16(a, _mm_cvtsi32_si128(count as i32)),
    sum_products |a| {
        let halves = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
        Xmm(halves).sum_products()
    },
    add |a, b| _mm256_add_epi16(a, b),
    sub |a, b| _mm256_sub_epi16(a, b),
    high_bytes |a| _mm256_srli_epi16::<8>(a),
    saturating_add |a, b| _mm256_adds_epi16(a, b),
    clamp |a, least, most| _mm256_min_epi16(_mm256_max_epi16(a, least), most),
    mul_high |a, b| _mm256_mulhi_epi16(a, b),
    add_products |sums, a, b| _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)),
    ; rotate |pair| _mm256_permute2x128_si256::<0x21>(pair[0], pair[1])
}

short_register! { Zmm, 8 words:
    load |words| _mm512_loadu_si512(words.as_ptr().cast()),
    shift_left |a, count| _mm512_sll_epi16(a, _mm_cvtsi32_si128(count as i32)),
    sum_products |a| _mm512_reduce_add_epi32(a),
    add |a, b| _mm512_add_epi16(a, b),
    sub |a, b| _mm512_sub_epi16(a, b),
    high_bytes |a| _mm512_srli_epi16::<8>(a),
    saturating_add |a, b| _mm512_adds_epi16(a, b),
    clamp |a, least, most| _mm512_min_epi16(_mm512_max_epi16(a, least), most),
    mul_high |a, b| _mm512_mulhi_epi16(a, b),
    add_products |sums, a, b| _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)),
    ; rotate |pair| _mm512_alignr_epi64::<6>(pair[1], pair[0])
}
