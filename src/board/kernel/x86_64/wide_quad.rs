//! Four lanes of 128 bits, in two AVX2 registers.

use super::{avx2::Avx2, quad::Quad};
use crate::board::kernel::{Vector, wide::ByDirection};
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

    #[inline(always)]
    pub(super) fn load(isa: Avx2, [low, high]: &ByDirection) -> Self {
        Self { low: isa.quad(*low), high: isa.quad(*high) }
    }

    /// Returns these discs' flips along rays toward the high bits, as `Lanes::flips_up` finds them.
    #[inline(always)]
    pub(super) fn flips_up(self, runs: Self, rays: Self) -> Self {
        let ends = rays.without(runs);
        let one = self.low.splat(1);
        let borrowed =
            Self { low: ends.low - one, high: ends.high - one + one.unless_zero(ends.low) };
        (borrowed & rays & runs).unless_empty((rays & self).without(borrowed))
    }

    /// Does the same toward the low bits, by wiping out each ray from its nearest end on.
    ///
    /// Seven steps are enough: a half holds at most eight of a ray's squares that a run can lie on.
    #[inline(always)]
    pub(super) fn flips_down(self, runs: Self, rays: Self, steps: Quad) -> Self {
        let ends = rays.without(runs);
        let mut behind = ends;
        for count in [steps, steps + steps, steps << 2] {
            behind = behind | Self { low: behind.low >> count, high: behind.high >> count };
        }
        let Self { low, high } = rays.without(behind);
        let run = Self { low: low ^ low.unless_zero(ends.high), high };
        run.unless_empty((run >> steps) & self)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self { low: self.low.without(other.low), high: self.high.without(other.high) }
    }

    /// Clears the lanes in which `test` has no bit.
    #[inline(always)]
    fn unless_empty(self, test: Self) -> Self {
        let test = test.low | test.high;
        Self { low: self.low.unless_zero(test), high: self.high.unless_zero(test) }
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
