//! The back end of any architecture that has no folder of its own: the scalar code alone.

use super::scalar::Scalar;
#[cfg(feature = "engine")]
pub(crate) use super::scalar::shorts::plain_shorts as baseline_shorts;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Scalar(Scalar),
}

macro_rules! dispatch {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        match $kernel {
            $crate::board::kernel::Kernel::Scalar($isa) => $body,
        }
    };
}

pub(crate) use {dispatch, dispatch as dispatch_slices};

impl Kernel {
    #[inline(always)]
    pub(super) fn promised() -> Option<Self> {
        Some(Self::Scalar(Scalar))
    }

    #[inline(always)]
    pub(crate) fn nth_bit(self, bits: u64, n: u32) -> u32 {
        Scalar.nth_bit(bits, n)
    }

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [Self::Scalar(Scalar)].into_iter()
    }
}

#[cfg(feature = "engine")]
#[inline(always)]
pub(crate) fn prefetch<T>(_place: &T) {}
