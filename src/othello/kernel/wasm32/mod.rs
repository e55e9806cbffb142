//! The back end of WebAssembly: `simd128` for many boards, and the scalar code for one.

mod pair;

use super::{Backend, Isa, LaneIsa, Token, scalar::Scalar};
use pair::Pair;

/// This folder is built only where the target has `simd128`, so there is nothing to detect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

impl Token for Simd128 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl LaneIsa for Simd128 {
    const BACKEND: Backend = Backend::Simd128;
    type Lanes = Pair;

    #[inline(always)]
    fn one_board(self) -> impl Isa {
        Scalar
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> Pair {
        Pair::new(values)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Scalar(Scalar),
    Simd128(Simd128),
}

macro_rules! dispatch {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::othello::kernel::Kernel::Scalar($isa) => $body,
            $crate::othello::kernel::Kernel::Simd128($isa) => $body,
        }
    };
}

pub(crate) use dispatch;

impl Kernel {
    #[inline(always)]
    pub(super) fn promised() -> Option<Self> {
        Some(Self::Scalar(Scalar))
    }

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [Self::Scalar(Scalar), Self::Simd128(Simd128)].into_iter()
    }
}

#[cfg(feature = "std")]
#[inline(always)]
pub(crate) fn prefetch<T>(_place: &T) {}
