//! A plain word as four lanes of 16 bits.

use crate::board::kernel::shorts::{Registers, ShortRegister, Shorts};

#[inline(always)]
pub(crate) fn plain_shorts() -> impl Shorts {
    Registers([0_u64; 8])
}

#[inline(always)]
fn lane(word: u64, index: u32) -> i16 {
    (word >> (16 * index)) as i16
}

#[inline(always)]
fn by_lane(lane: impl Fn(u32) -> i16) -> u64 {
    (0..4).fold(0, |word, index| word | (u64::from(lane(index) as u16) << (16 * index)))
}

#[inline(always)]
fn product(first: u64, second: u64, index: u32) -> i32 {
    i32::from(lane(first, index)) * i32::from(lane(second, index))
}

impl ShortRegister for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn shift_left(self, count: u32) -> Self {
        self << count
    }

    #[inline(always)]
    fn high_bytes(self) -> Self {
        (self >> 8) & 0x00ff_00ff_00ff_00ff
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        by_lane(|index| lane(self, index).saturating_add(lane(other, index)))
    }

    #[inline(always)]
    fn clamp(self, least: Self, most: Self) -> Self {
        by_lane(|index| lane(self, index).max(lane(least, index)).min(lane(most, index)))
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        by_lane(|index| (product(self, other, index) >> 16) as i16)
    }

    /// A word keeps one sum, in its low half.
    #[inline(always)]
    fn add_products(self, first: Self, second: Self) -> Self {
        (0..4).fold(self, |sum, index| sum.wrapping_add(product(first, second, index) as u64))
    }

    #[inline(always)]
    fn sum_products(self) -> i32 {
        self as i32
    }
}
