//! Picks a back end, and sends single calls to it.

use super::{Board, Isa, Position, scalar::Scalar};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::{avx2::Avx2, avx512::Avx512};
use crate::othello::Square;
use core::fmt;

/// An instruction set that the Othello kernels are written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain 64-bit code, for any processor.
    Scalar,
    /// AVX2 with BMI1, BMI2, LZCNT and POPCNT: Haswell, Zen and later.
    Avx2,
    /// AVX-512 F, VL, BW, CD, DQ and VPOPCNTDQ: Ice Lake, Zen 4 and later.
    Avx512,
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

/// Returns the back end in use: the best that the processor has.
///
/// Without the `std` feature, it is the best that the build's target features promise. Building
/// with `--cfg flipside_backend="avx2"` or `"scalar"` caps the choice.
#[must_use]
pub fn backend() -> Backend {
    Kernel::detect().backend()
}

/// The token of any back end. Each position carries one, so a move reads no global.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Scalar(Scalar),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(Avx2),
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(Avx512),
}

/// Evaluates `$body` with `$isa` bound to the kernel's own token.
macro_rules! dispatch {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::othello::kernel::Kernel::Scalar($isa) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::othello::kernel::Kernel::Avx2($isa) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::othello::kernel::Kernel::Avx512($isa) => $body,
        }
    };
}

pub(crate) use dispatch;

impl Kernel {
    /// Every back end that the processor has, the slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Scalar(Scalar)),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx512::detect().map(Self::Avx512),
        ]
        .into_iter()
        .flatten()
    }

    fn choose() -> Self {
        let allowed = |kernel: &Self| match kernel.backend() {
            Backend::Scalar => true,
            Backend::Avx2 => !cfg!(flipside_backend = "scalar"),
            Backend::Avx512 => !cfg!(any(flipside_backend = "scalar", flipside_backend = "avx2")),
        };
        Self::available().filter(allowed).last().unwrap_or(Self::Scalar(Scalar))
    }

    #[inline]
    pub(crate) fn detect() -> Self {
        #[cfg(feature = "std")]
        {
            static CHOSEN: std::sync::OnceLock<Kernel> = std::sync::OnceLock::new();
            *CHOSEN.get_or_init(Self::choose)
        }
        #[cfg(not(feature = "std"))]
        Self::choose()
    }

    pub(crate) fn backend(self) -> Backend {
        dispatch!(self, |isa| isa.backend())
    }

    #[inline(always)]
    pub(crate) fn legal(self, board: Board) -> u64 {
        dispatch!(self, |isa| isa.call_legal(board))
    }

    #[inline(always)]
    pub(crate) fn flips(self, board: Board, square: Square) -> u64 {
        dispatch!(self, |isa| isa.call_flips(board, square))
    }

    #[inline(always)]
    pub(crate) fn advance(self, position: &mut Position, square: Square) -> u32 {
        dispatch!(self, |isa| isa.call_advance(position, square))
    }

    #[inline(always)]
    pub(crate) fn count_bits(self, bits: u64) -> u32 {
        dispatch!(self, |isa| isa.count_bits(bits))
    }

    #[inline(always)]
    pub(crate) fn nth_bit(self, bits: u64, n: u32) -> u32 {
        dispatch!(self, |isa| isa.nth_bit(bits, n))
    }
}

/// Gives an x86 token its `detect` and its ways into code compiled for the listed features, so
/// that the features checked and the features used are one list.
///
/// The `call_*` methods pass everything in registers, which `run` with a closure would not.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! x86_token {
    ($token:ident: $($feature:tt),*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $token(());

        impl $token {
            pub(super) fn detect() -> Option<Self> {
                #[cfg(feature = "std")]
                let found = [$(std::is_x86_feature_detected!($feature)),*];
                #[cfg(not(feature = "std"))]
                let found = [$(cfg!(target_feature = $feature)),*];
                (!found.contains(&false)).then_some(Self(()))
            }

            pub(super) fn backend(self) -> super::Backend {
                super::Backend::$token
            }

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            pub(super) fn call_legal(self, board: Board) -> u64 {
                $(#[target_feature(enable = $feature)])*
                fn enabled(isa: $token, board: Board) -> u64 {
                    isa.legal(board)
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(self, board) }
            }

            #[inline(always)]
            pub(super) fn call_flips(self, board: Board, square: Square) -> u64 {
                $(#[target_feature(enable = $feature)])*
                fn enabled(isa: $token, board: Board, square: Square) -> u64 {
                    isa.flips(board, square)
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(self, board, square) }
            }

            #[inline(always)]
            pub(super) fn call_advance(self, position: &mut Position, square: Square) -> u32 {
                $(#[target_feature(enable = $feature)])*
                fn enabled(isa: $token, position: &mut Position, square: Square) -> u32 {
                    isa.advance(position, square)
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(self, position, square) }
            }
        }
    };
}
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) use x86_token;
