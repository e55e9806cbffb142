//! Seeded random numbers. A seed must give the same numbers on every machine and in every release.

/// SplitMix64's output function: a bijection under which nearby inputs give unrelated outputs.
#[inline(always)]
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A 64-bit linear congruential generator with Knuth's constants, of which only the high half is used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    pub(crate) const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
    pub(crate) const INCREMENT: u64 = 1_442_695_040_888_963_407;

    /// Returns stream number `stream` of `seed`.
    #[inline(always)]
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        Self(scramble(scramble(seed).wrapping_add(stream.wrapping_mul(GOLDEN_RATIO))))
    }

    /// Returns a number below `bound`, or 0 for a bound of 0. No chance is off by more than 2⁻³².
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// The same as [`below`](Self::below), but draws again in the rare case that would make some
    /// numbers likelier than others (Lemire, 2019).
    #[inline(always)]
    pub(crate) fn uniform_below(&mut self, bound: u32) -> u32 {
        loop {
            let number = self.below(bound);
            if self.was_uniform(bound) {
                return number;
            }
        }
    }

    /// Tells whether `uniform_below` would keep the last draw.
    #[inline(always)]
    pub(crate) fn was_uniform(self, bound: u32) -> bool {
        let fraction = ((self.0 >> 32) as u32).wrapping_mul(bound);
        fraction >= bound || fraction >= bound.wrapping_neg() % bound
    }

    /// Returns 32 random bits that have nothing to do with the next draw, and leaves the state as
    /// it is. So it costs nothing where the bits go unused.
    #[cfg(feature = "search")]
    #[inline(always)]
    pub(crate) fn peek(self) -> u32 {
        scramble(self.0) as u32
    }

    /// Returns a number strictly between 0 and 1.
    #[cfg(feature = "search")]
    pub(crate) fn fraction(&mut self) -> f64 {
        (f64::from(self.below(u32::MAX)) + 0.5) / f64::from(u32::MAX)
    }

    #[cfg(feature = "search")]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    #[cfg(any(feature = "std", test))]
    #[inline(always)]
    pub(crate) fn pick<I: ExactSizeIterator>(&mut self, mut items: I) -> Option<I::Item> {
        items.nth(self.below(items.len() as u32) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    /// Three quarters of 2³² is the worst bound: `below` gives multiples of 3 half the time.
    #[test]
    fn a_uniform_draw_has_no_bias_even_for_a_huge_bound() {
        let mut rng = Rng::new(1, 0);
        let multiples =
            (0..30_000).filter(|_| rng.uniform_below(3 << 30).is_multiple_of(3)).count();
        assert!(multiples.abs_diff(10_000) < 400, "{multiples}");
    }
}
