//! The NEON register.
#![allow(unsafe_code)]

use crate::board::kernel::{
    Backend, Lanes, Vector,
    bytes::{self, ByteLanes},
    vector::operators,
};
use core::arch::aarch64::*;

pub(super) const BACKEND: Backend = Backend::Neon;

/// Two 64-bit lanes.
#[derive(Clone, Copy)]
pub(crate) struct Pair(uint64x2_t);

macro_rules! neon_operators {
    ($($operator:ident<$other:ty> $method:ident |$a:ident, $b:ident| $body:expr,)*) => {
        // SAFETY: the build has NEON.
        operators! { [] Pair: $($operator<$other> $method |$a, $b| unsafe { $body }),* }
    };
}

neon_operators! {
    BitAnd<Self> bitand |a, b| vandq_u64(a, b.0),
    BitOr<Self> bitor |a, b| vorrq_u64(a, b.0),
    BitXor<Self> bitxor |a, b| veorq_u64(a, b.0),
    Add<Self> add |a, b| vaddq_u64(a, b.0),
    Sub<Self> sub |a, b| vsubq_u64(a, b.0),
    Shl<u32> shl |a, count| vshlq_u64(a, vdupq_n_s64(count.into())),
    Shr<u32> shr |a, count| vshlq_u64(a, vdupq_n_s64(-i64::from(count))),
}

impl Pair {
    #[inline(always)]
    pub(super) fn new(lanes: &[u64]) -> Self {
        // SAFETY: the build has NEON, and the slice is the 16 bytes that are read.
        Self(unsafe { vld1q_u64(lanes[..2].as_ptr()) })
    }

    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        // SAFETY: the build has NEON.
        unsafe { vreinterpretq_u8_u64(self.0) }
    }
}

impl Vector for Pair {
    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vdupq_n_u64(value) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vbicq_u64(self.0, vceqzq_u64(test.0)) })
    }
}

impl Lanes for Pair {
    const WIDTH: usize = 2;
    type Words = [u64; 2];
    const ZEROS: Self::Words = [0; _];

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        // SAFETY: the build has NEON, and the slice is the 16 bytes that are written.
        unsafe { vst1q_u64(out[..Self::WIDTH].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: the build has NEON.
        unsafe { vaddvq_u64(vandq_u64(vceqzq_u64(self.0), Self::new(&[1, 2]).0)) as u32 }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.count_in_bytes().sum_bytes()
    }

    #[inline(always)]
    fn nth_bit(self, n: Self) -> Self {
        bytes::nth_bit(self, n)
    }

    /// The count is the low byte of each lane, with a sign.
    #[inline(always)]
    fn shifted_to(self, squares: Self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vshlq_u64(self.0, vreinterpretq_s64_u64(squares.0)) })
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vmull_u32(vmovn_u64(self.0), vmovn_u64(other.0)) })
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vreinterpretq_u64_u8(vrev64q_u8(self.bytes())) })
    }
}

impl ByteLanes for Pair {
    #[inline(always)]
    fn repeating(self, bytes: [i64; 2]) -> Self {
        Self::new(&bytes.map(i64::cast_unsigned))
    }

    #[inline(always)]
    fn shuffled(self, places: Self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vreinterpretq_u64_u8(vqtbl1q_u8(self.bytes(), places.bytes())) })
    }

    #[inline(always)]
    fn count_in_bytes(self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vreinterpretq_u64_u8(vcntq_u8(self.bytes())) })
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(self.bytes()))) })
    }

    #[inline(always)]
    fn bytes_above(self, other: Self) -> Self {
        // SAFETY: the build has NEON.
        Self(unsafe { vreinterpretq_u64_u8(vcgtq_u8(self.bytes(), other.bytes())) })
    }
}

#[cfg(feature = "engine")]
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    // SAFETY: a prefetch neither writes nor faults.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(readonly, nostack, preserves_flags))
    }
}
