//! Four lanes of 128 bits, in two AVX2 registers.

use super::{avx2::Avx2, quad::Quad};
use crate::board::kernel::Vector;
use core::ops::{BitAnd, BitOr, Shl, Shr};

#[derive(Clone, Copy)]
pub(super) struct WideQuad {
    low: Quad,
    high: Quad,
}

impl WideQuad {
    #[inline(always)]
    pub(super) fn new(isa: Avx2, [a, b, c, d]: [u128; 4]) -> Self {
        let high = |lane: u128| (lane >> 64) as u64;
        Self {
            low: isa.quad([a as u64, b as u64, c as u64, d as u64]),
            high: isa.quad([high(a), high(b), high(c), high(d)]),
        }
    }

    /// Returns the union of the lanes.
    #[inline(always)]
    pub(super) fn union(self) -> u128 {
        u128::from(self.low.union()) | (u128::from(self.high.union()) << 64)
    }
}

impl BitAnd for WideQuad {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { low: self.low & other.low, high: self.high & other.high }
    }
}

impl BitOr for WideQuad {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { low: self.low | other.low, high: self.high | other.high }
    }
}

/// Each count is from 1 to 63.
impl Shl<Quad> for WideQuad {
    type Output = Self;

    #[inline(always)]
    fn shl(self, counts: Quad) -> Self {
        let carried = self.low >> (counts.splat(64) - counts);
        Self { low: self.low << counts, high: (self.high << counts) | carried }
    }
}

/// Each count is from 1 to 63.
impl Shr<Quad> for WideQuad {
    type Output = Self;

    #[inline(always)]
    fn shr(self, counts: Quad) -> Self {
        let carried = self.high << (counts.splat(64) - counts);
        Self { low: (self.low >> counts) | carried, high: self.high >> counts }
    }
}
