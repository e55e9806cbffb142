//! The back ends of 64-bit Arm and WebAssembly: two lanes for many boards, and the scalar code for one.

#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "simd128.rs")]
mod pair;
#[cfg(feature = "engine")]
#[cfg_attr(target_arch = "aarch64", path = "neon_shorts.rs")]
#[cfg_attr(target_arch = "wasm32", path = "simd128_shorts.rs")]
mod shorts;

use super::{Backend, Isa, LaneIsa, Token, scalar::Scalar};
use pair::Pair;
#[cfg(feature = "engine")]
pub(crate) use {pair::prefetch, shorts::baseline_shorts};

/// This folder is built only where the target has the instructions, so there is nothing to detect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TwoLanes;

impl Token for TwoLanes {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl LaneIsa for TwoLanes {
    const BACKEND: Backend = pair::BACKEND;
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
    /// Vectors for bit slices, and plain words for lanes. Arm's own cores shift an operand for free,
    /// and there two lanes don't beat plain code.
    OnlySlices(Scalar, TwoLanes),
    TwoLanes(TwoLanes),
}

macro_rules! dispatch {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::board::kernel::Kernel::Scalar($isa)
            | $crate::board::kernel::Kernel::OnlySlices($isa, _) => $body,
            $crate::board::kernel::Kernel::TwoLanes($isa) => $body,
        }
    };
}

macro_rules! dispatch_slices {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::board::kernel::Kernel::Scalar($isa) => $body,
            $crate::board::kernel::Kernel::OnlySlices(_, $isa)
            | $crate::board::kernel::Kernel::TwoLanes($isa) => $body,
        }
    };
}

pub(crate) use {dispatch, dispatch_slices};

impl Kernel {
    #[inline(always)]
    pub(super) fn promised() -> Option<Self> {
        Some(Self::Scalar(Scalar))
    }

    #[inline(always)]
    pub(crate) fn nth_bit(self, bits: u64, n: u32) -> u32 {
        Scalar.nth_bit(bits, n)
    }

    /// Every back end, the slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let mut all =
            [Self::Scalar(Scalar), Self::OnlySlices(Scalar, TwoLanes), Self::TwoLanes(TwoLanes)];
        if cfg!(all(target_arch = "aarch64", not(target_vendor = "apple"))) {
            all.swap(1, 2);
        }
        all.into_iter()
    }
}
