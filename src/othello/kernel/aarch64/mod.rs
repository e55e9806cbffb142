//! The back end of 64-bit Arm: NEON for many boards, and the scalar code for one.
#![allow(unsafe_code)]

mod pair;

use super::{Backend, Isa, LaneIsa, Token, scalar::Scalar};
use pair::Pair;

/// This folder is built only where the target has NEON, so there is nothing to detect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

impl Token for Neon {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl LaneIsa for Neon {
    const BACKEND: Backend = Backend::Neon;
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
    Neon(Neon),
}

macro_rules! dispatch {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::othello::kernel::Kernel::Scalar($isa) => $body,
            $crate::othello::kernel::Kernel::Neon($isa) => $body,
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
        [Self::Scalar(Scalar), Self::Neon(Neon)].into_iter()
    }
}

#[cfg(feature = "std")]
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    // SAFETY: a prefetch neither writes nor faults.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(readonly, nostack, preserves_flags))
    }
}
