//! A whole number for each game, and the arithmetic of a circuit on it.

use crate::board::kernel::Lanes;

/// Enough for the discs of 10×10.
const MOST_DIGITS: usize = 7;

/// Binary digits, the lowest first. Each method works on as many `digits` as it is told to, which is
/// a constant once it is inlined. So a small board pays for no more than it needs.
#[derive(Clone, Copy)]
pub(crate) struct Number<V>(pub(crate) [V; MOST_DIGITS]);

/// Returns how many binary digits the numbers up to `most` take.
#[inline(always)]
pub(crate) const fn digits_for(most: usize) -> usize {
    most.ilog2() as usize + 1
}

impl<V: Lanes> Number<V> {
    /// Gives every game the same number. `like` is any register.
    #[inline(always)]
    pub(crate) fn repeated(like: V, number: u32) -> Self {
        let mut all = Self([like; _]);
        for digit in 0..MOST_DIGITS {
            all.0[digit] = like.splat(u64::from((number >> digit) & 1).wrapping_neg());
        }
        all
    }

    /// Counts the squares of `grid`.
    #[inline(always)]
    pub(crate) fn of_squares<const N: usize>(grid: &[[V; N]; N]) -> Self {
        let mut count = Self::repeated(grid[0][0], 0);
        for &row in grid {
            count.add_ones(row, digits_for(N * N));
        }
        count
    }

    /// Returns the index of the one slice that is set in each game, or 0 if none is.
    #[inline(always)]
    pub(super) fn index_in<const N: usize>(one_hot: &[V; N]) -> Self {
        let mut index = Self::repeated(one_hot[0], 0);
        for digit in 0..digits_for(N - 1) {
            for (at, &slice) in one_hot.iter().enumerate() {
                if (at >> digit) & 1 == 1 {
                    index.0[digit] = index.0[digit] | slice;
                }
            }
        }
        index
    }

    /// Adds 1 for each of `ones` that is set. A full adder takes two of them and gives one carry, so
    /// each digit has half the work of the one below.
    #[inline(always)]
    pub(super) fn add_ones<const N: usize>(&mut self, mut ones: [V; N], digits: usize) {
        for digit in 0..digits {
            let left = N.div_ceil(1 << digit);
            let mut sum = self.0[digit];
            for pair in 0..N / 2 {
                let (first, second) = (ones[2 * pair], ones[2 * pair + 1]);
                if 2 * pair + 1 < left {
                    (sum, ones[pair]) = sum.add_bits(first, second);
                } else if 2 * pair < left {
                    (sum, ones[pair]) = (sum ^ first, sum & first);
                }
            }
            self.0[digit] = sum;
        }
    }

    /// Subtracts 1 in some `games`. Returns those in which that wrapped round.
    #[inline(always)]
    pub(super) fn decrement(&mut self, games: V, digits: usize) -> V {
        let mut borrow = games;
        for digit in &mut self.0[..digits] {
            (*digit, borrow) = (*digit ^ borrow, borrow.without(*digit));
        }
        borrow
    }

    /// Returns the difference, which wraps round, and the games in which it did.
    #[inline(always)]
    pub(super) fn minus(mut self, other: &Self, digits: usize) -> (Self, V) {
        let mut borrow = other.0[0].without(self.0[0]);
        self.0[0] = self.0[0] ^ other.0[0];
        for digit in 1..digits {
            (self.0[digit], borrow) = self.0[digit].subtract_bits(other.0[digit], borrow);
        }
        (self, borrow)
    }

    /// Returns the games in which this is the smaller number.
    #[inline(always)]
    pub(crate) fn below(&self, other: &Self, digits: usize) -> V {
        self.minus(other, digits).1
    }

    /// Returns the games in which this is `number`.
    #[inline(always)]
    pub(super) fn equals(&self, number: usize, digits: usize) -> V {
        let mut games = self.0[0].splat(u64::MAX);
        for digit in 0..digits {
            let slice = self.0[digit];
            games = if (number >> digit) & 1 == 1 { games & slice } else { games.without(slice) };
        }
        games
    }

    /// Returns the games in which this is not 0.
    #[inline(always)]
    pub(crate) fn nonzero(&self, digits: usize) -> V {
        let mut games = self.0[0];
        for digit in 1..digits {
            games = games | self.0[digit];
        }
        games
    }

    /// Adds up the numbers of each lane's 64 games, leaving out all but `games`.
    #[inline(always)]
    pub(crate) fn sums(&self, games: V, digits: usize) -> V {
        let mut sums = games.splat(0);
        for digit in (0..digits).rev() {
            sums = sums + sums + (self.0[digit] & games).count_ones();
        }
        sums
    }
}
