//! Random numbers for every game, which don't depend on the width of the register.

use super::Number;
use crate::board::kernel::{LaneIsa, Lanes, MAX_WIDTH};
use crate::game::random::Rng;

/// A xorshift128+ generator (Vigna, 2017) in each lane. Each of its 64 bits serves one game.
#[derive(Clone, Copy)]
pub(crate) struct Generators<V>(V, V);

impl<V: Lanes> Generators<V> {
    /// Seeds the lanes for the games from number `first`, which is a multiple of 64.
    #[inline(always)]
    pub(crate) fn new(isa: impl LaneIsa<Lanes = V>, seed: u64, first: u64) -> Self {
        let mut states = [[0; MAX_WIDTH]; 2];
        for lane in 0..V::WIDTH {
            // Two streams never start alike, so the state is not all zeros.
            let stream = 2 * (first / 64 + lane as u64);
            states[0][lane] = Rng::new(seed, stream).0;
            states[1][lane] = Rng::new(seed, stream + 1).0;
        }
        Self(isa.load(&states[0]), isa.load(&states[1]))
    }

    #[inline(always)]
    fn next(&mut self) -> V {
        let Self(older, newer) = *self;
        let mixed = older ^ (older << 23);
        *self = Self(newer, (mixed ^ (mixed >> 18)) ^ (newer ^ (newer >> 5)));
        self.0 + self.1
    }

    /// Returns a number below `count` for each game, all exactly as likely, or 0 for a count of 0.
    ///
    /// It draws as many random digits as the largest answer has, and draws again in the games where
    /// that gave too much.
    #[inline(always)]
    pub(crate) fn below(&mut self, count: &Number<V>, digits: usize) -> Number<V> {
        let mut pending = count.nonzero(digits);
        let mut largest = *count;
        largest.decrement(pending, digits);
        let mut is_used = largest.0;
        for digit in (1..digits).rev() {
            is_used[digit - 1] = is_used[digit - 1] | is_used[digit];
        }
        let mut drawn = Number::repeated(pending, 0);
        while pending.any() {
            let before = *self;
            for (digit, &is_used) in drawn.0[..digits].iter_mut().zip(&is_used) {
                *digit = *digit ^ (self.next() & is_used & pending);
            }
            // A lane that needed nothing keeps its state, just as if it were alone in its register.
            self.0 = before.0 ^ (before.0 ^ self.0).unless_zero(pending);
            self.1 = before.1 ^ (before.1 ^ self.1).unless_zero(pending);
            pending = largest.below(&drawn, digits);
        }
        drawn
    }
}
