//! The AVX2 register.

use super::{REVERSED_BYTES, avx2::Avx2, avx512::Avx512, macros::lane_operators};
use crate::board::kernel::{
    Lanes, Vector,
    bytes::{self, ByteLanes},
};
use core::arch::{asm, x86_64::*};

/// Four 64-bit lanes.
#[derive(Clone, Copy)]
pub(crate) struct Quad(pub(super) __m256i);

lane_operators!([] Quad: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,
    _mm256_add_epi64, _mm256_sub_epi64, _mm256_sllv_epi64, _mm256_srlv_epi64);

impl Vector for Quad {
    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_set1_epi64x(value as i64) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        self.without(Self(unsafe { equal(test.0, _mm256_setzero_si256()) }))
    }
}

/// Defines a function that is exactly one instruction, which the compiler can't replace with
/// others.
macro_rules! instruction {
    ($(#[$reason:meta])* $name:ident($($operand:ident),*) = $text:literal) => {
        $(#[$reason])*
        #[inline]
        #[target_feature(enable = "avx2")]
        fn $name($($operand: __m256i),*) -> __m256i {
            let result;
            // SAFETY: this function has AVX2, and the instruction touches only these registers.
            unsafe {
                asm!($text, lateout(ymm_reg) result, $(in(ymm_reg) $operand,)* options(pure, nomem, nostack, preserves_flags));
            }
            result
        }
    };
}

instruction! {
    /// The compiler would pick `vpermq`, which takes twice as long on Zen.
    swap_halves(lanes) = "vperm2i128 {0}, {1}, {1}, 1"
}

// Around the intrinsics for these two, the compiler clears lanes that the shift already has.
instruction!(shift_left(lanes, counts) = "vpsllvq {0}, {1}, {2}");
instruction!(shift_right(lanes, counts) = "vpsrlvq {0}, {1}, {2}");

// With AVX-512 the compiler would compare into a mask register, which takes three times as long.
instruction!(greater(left, right) = "vpcmpgtq {0}, {1}, {2}");
instruction!(equal(left, right) = "vpcmpeqq {0}, {1}, {2}");

/// Hides where a vector came from. Otherwise the compiler negates a word before it is broadcast,
/// with a 16-byte load that straddles two recent stores, and perft takes twice as long.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut lanes: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) lanes, options(pure, nomem, nostack, preserves_flags))
    };
    lanes
}

impl Quad {
    #[inline(always)]
    pub(super) fn new(_proof: Avx2, lanes: &[u64]) -> Self {
        // SAFETY: the token proves AVX2, and the slice is the 32 bytes that are read.
        Self(unsafe { _mm256_loadu_si256(lanes[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    pub(super) fn opaque(self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { opaque(self.0) })
    }

    /// Returns the union of the lanes.
    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let half = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
        }
    }

    /// Returns the union of each vector's lanes, in a lane of its own.
    #[inline(always)]
    pub(super) fn unions([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe {
            let Self(ab) = Self(_mm256_unpacklo_epi64(a, b)) | Self(_mm256_unpackhi_epi64(a, b));
            let Self(cd) = Self(_mm256_unpacklo_epi64(c, d)) | Self(_mm256_unpackhi_epi64(c, d));
            Self(_mm256_blend_epi32::<0xf0>(ab, cd))
                | Self(_mm256_permute2x128_si256::<0x21>(ab, cd))
        }
    }

    /// Returns two vectors that between them have the union of all the lanes, in every lane. Left
    /// apart, they can go into one three-input instruction.
    #[inline(always)]
    pub(super) fn spread_halves(self) -> (Self, Self) {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe {
            let pairs = self | Self(_mm256_shuffle_epi32::<0b01_00_11_10>(self.0));
            (pairs.opaque(), Self(swap_halves(pairs.0)))
        }
    }

    #[inline(always)]
    pub(super) fn first(self) -> u64 {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe { _mm_cvtsi128_si64(_mm256_castsi256_si128(self.0)) as u64 }
    }

    /// Sets each lane's bits from its highest set one down.
    #[inline(always)]
    pub(super) fn filled_down(self, _proof: Avx512) -> Self {
        // SAFETY: the token proves AVX2, and AVX-512 CD and VL.
        Self(unsafe { shift_right(self.splat(u64::MAX).0, _mm256_lzcnt_epi64(self.0)) })
    }

    /// Sets the lanes in which `self` is the greater, as a signed number, and clears the rest.
    #[inline(always)]
    pub(super) fn exceeds(self, other: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { greater(self.0, other.0) })
    }
}

impl Lanes for Quad {
    const WIDTH: usize = 4;
    type Words = [u64; 4];
    const ZEROS: Self::Words = [0; _];

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: a `Quad` exists, so the processor has AVX2, and the slice is the 32 bytes written.
        unsafe { _mm256_storeu_si256(out[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe {
            let zeros = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(zeros)) as u32
        }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.count_in_bytes().sum_bytes()
    }

    #[inline(always)]
    fn nth_bit(self, n: Self) -> Self {
        bytes::nth_bit(self, n)
    }

    #[inline(always)]
    fn shifted_to(self, squares: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { shift_left(self.0, squares.0) })
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_mul_epu32(self.0, other.0) })
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        self.shuffled(self.repeating(REVERSED_BYTES))
    }
}

impl ByteLanes for Quad {
    #[inline(always)]
    fn repeating(self, [even, odd]: [i64; 2]) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_setr_epi64x(even, odd, even, odd) })
    }

    #[inline(always)]
    fn shuffled(self, places: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_shuffle_epi8(self.0, places.0) })
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_sad_epu8(self.0, self.splat(0).0) })
    }

    #[inline(always)]
    fn bytes_above(self, other: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_cmpgt_epi8(self.0, other.0) })
    }
}
