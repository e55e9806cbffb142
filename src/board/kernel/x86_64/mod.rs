//! The back ends of x86-64.
#![allow(unsafe_code)]

mod avx2;
mod avx512;
mod avx512_popcnt;
mod deposit;
mod macros;
mod octet;
mod quad;
#[cfg(feature = "engine")]
mod shorts;
mod wide_quad;

use super::{Backend, scalar::Scalar};
#[cfg(feature = "engine")]
pub(crate) use shorts::baseline_shorts;
use {avx2::Avx2, avx512::Avx512, avx512_popcnt::Avx512Popcnt};

/// The byte shuffle that reverses two neighbouring lanes.
const REVERSED_BYTES: [i64; 2] = [0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f];

/// The token of any back end. Each position carries one, so a move reads no global.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Scalar(Scalar),
    /// The same on a processor whose `pdep` is slow.
    Avx2WithoutDeposit(Avx2),
    Avx2(Avx2),
    Avx512(Avx512),
    Avx512Popcnt(Avx512Popcnt),
}

/// Evaluates `$body` with `$isa` bound to the kernel's own token.
macro_rules! dispatch {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::board::kernel::Kernel::Scalar($isa) => $body,
            $crate::board::kernel::Kernel::Avx2WithoutDeposit($isa)
            | $crate::board::kernel::Kernel::Avx2($isa) => $body,
            $crate::board::kernel::Kernel::Avx512($isa) => $body,
            $crate::board::kernel::Kernel::Avx512Popcnt($isa) => $body,
        }
    };
}

/// The same as `dispatch!`, for bit slices. They seldom count bits, so both kinds of AVX-512 share
/// one copy.
macro_rules! dispatch_slices {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::board::kernel::Kernel::Scalar($isa) => $body,
            $crate::board::kernel::Kernel::Avx2WithoutDeposit($isa)
            | $crate::board::kernel::Kernel::Avx2($isa) => $body,
            $crate::board::kernel::Kernel::Avx512($isa) => $body,
            $crate::board::kernel::Kernel::Avx512Popcnt(token) => {
                let $isa = token.without_popcnt();
                $body
            }
        }
    };
}

pub(crate) use {dispatch, dispatch_slices};

impl Kernel {
    /// Returns the vector code that the build's target features promise. Unit tests get none, so
    /// that each position runs on the back end that they gave it.
    #[inline(always)]
    pub(super) fn promised() -> Option<Self> {
        let avx2 = Avx2::promised(Scalar).filter(|_| Backend::Avx2.is_allowed() && !cfg!(test))?;
        let avx512 = Avx512::promised(avx2).filter(|_| Backend::Avx512.is_allowed());
        Some(avx512.map_or(Self::Avx2(avx2), Self::Avx512))
    }

    #[inline(always)]
    pub(crate) fn nth_bit(self, bits: u64, n: u32) -> u32 {
        match self {
            Self::Scalar(_) | Self::Avx2WithoutDeposit(_) => Scalar.nth_bit(bits, n),
            Self::Avx2(avx2) => deposit::nth_bit(avx2, bits, n),
            Self::Avx512(avx512) => deposit::nth_bit(avx512.narrow(), bits, n),
            Self::Avx512Popcnt(token) => deposit::nth_bit(token.narrow(), bits, n),
        }
    }

    /// Every back end that the processor has, the slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let avx2 = Avx2::detect(Scalar);
        let avx512 = avx2.and_then(Avx512::detect);
        [
            Some(Self::Scalar(Scalar)),
            avx2.map(if deposit::is_slow() { Self::Avx2WithoutDeposit } else { Self::Avx2 }),
            avx512.map(Self::Avx512),
            avx512.and_then(Avx512Popcnt::detect).map(Self::Avx512Popcnt),
        ]
        .into_iter()
        .flatten()
    }
}

/// Starts to bring `place` into the cache.
#[cfg(feature = "engine")]
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: this folder is built only with SSE, and a prefetch neither reads nor faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(place).cast()) }
}
