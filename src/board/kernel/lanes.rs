//! The rules with a board in each lane, one direction at a time.
//!
//! Every lane does the same shifts, so nothing branches and nothing is looked up by square.
//!
//! ```text
//!            lane 0   lane 1   lane 2   lane 3
//! mover    [ game 0 | game 1 | game 2 | game 3 ]
//! opponent [ game 0 | game 1 | game 2 | game 3 ]
//! ```

use super::{
    LaneIsa,
    board::{INNER_FILES, squares_of},
    vector::{Vector, past_runs},
};

/// The most lanes that any back end has. Buffers are padded by this much.
pub(crate) const MAX_WIDTH: usize = 8;

/// The rays from a1 down the board: straight, to the right and to the left. Shifted to another
/// square, a ray wraps round the edge, but no run within the inner files gets that far.
const LATER_RAYS: [u64; 3] = [0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];

/// A register with a board in each lane. A set of lanes is a `u32` with a bit for each.
pub(crate) trait Lanes: Vector {
    const WIDTH: usize;
    /// An array of `WIDTH` words.
    type Words: Copy + AsRef<[u64]> + AsMut<[u64]>;
    const ZEROS: Self::Words;

    /// Writes the lanes to the start of `out`.
    fn store(self, out: &mut [u64]);

    fn zero_lanes(self) -> u32;

    #[inline(always)]
    fn any(self) -> bool {
        self.zero_lanes() != (1 << Self::WIDTH) - 1
    }

    /// Adds up the lanes.
    #[inline(always)]
    fn sum(self) -> u64 {
        let mut words = Self::ZEROS;
        self.store(words.as_mut());
        words.as_ref().iter().sum()
    }

    fn count_ones(self) -> Self;

    /// A full adder on every bit: returns the sums and the carries.
    #[inline(always)]
    fn add_bits(self, first: Self, second: Self) -> (Self, Self) {
        let either = first ^ second;
        (self ^ either, first ^ (either & (first ^ self)))
    }

    /// A full subtractor on every bit: returns the differences and the borrows.
    #[inline(always)]
    fn subtract_bits(self, other: Self, borrow: Self) -> (Self, Self) {
        let differing = self ^ other;
        (differing ^ borrow, other.without(self) | borrow.without(differing))
    }

    /// Returns the index of set bit number `n`, from 0. A lane that has no such bit gets any number
    /// below 128.
    fn nth_bit(self, n: Self) -> Self;

    /// Shifts each lane by its own square's index. [`PASS`](super::PASS) gives 0, and so does any count
    /// up to 127. Instruction sets disagree on larger ones, so no caller may pass one.
    fn shifted_to(self, squares: Self) -> Self;

    /// Multiplies the low 32 bits of the lanes, to a product of 64.
    fn mul_low_halves(self, other: Self) -> Self;

    #[inline(always)]
    fn wrapping_mul(self, factor: u64) -> Self {
        let (low, high) = (self.splat(factor), self.splat(factor >> 32));
        self.mul_low_halves(low)
            + ((self.mul_low_halves(high) + (self >> 32).mul_low_halves(low)) << 32)
    }

    /// Turns each board upside down.
    fn swap_bytes(self) -> Self;

    /// An optimisation barrier: see [`past_runs`]. With few registers, the compiler's own order is
    /// better, so by default it does nothing.
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }

    /// Returns the run of `runs` that starts just west of each lane's disc, if it has one. `runs`
    /// keep to the inner files.
    #[inline(always)]
    fn run_west_of(self, runs: Self) -> Self {
        runs_below(self, runs, 1)
    }

    /// Returns these discs' flips along a ray that leads toward the high bits, and perhaps some
    /// squares outside `runs`, which the caller clears once for several rays.
    ///
    /// Subtracting 1 from the squares that would end a run clears the nearest one, and sets every
    /// bit before it. Those discs flip if the square that was cleared is the mover's.
    ///
    /// ```text
    /// board      * O O X O . X .   * is the new disc
    /// ends       . . . 1 . 1 1 1
    /// borrowed   . 1 1 . . 1 1 1
    /// ```
    #[inline(always)]
    fn flips_up(self, runs: Self, ray: Self) -> Self {
        let borrowed = (ray.without(runs) - ray.splat(1)) & ray;
        borrowed.unless_zero((ray & self).without(borrowed))
    }

    /// Returns the flips of a placement on each lane's square. A pass gives none.
    #[inline(always)]
    fn flips(boards: Boards<Self>, squares: Self) -> Self {
        // The rays that lead up the board are those that lead down its mirror image.
        boards.flips_in_row(squares)
            | boards.flips_in_later_rows(squares)
            | boards.mirrored().flips_in_later_rows(squares ^ squares.splat(56)).swap_bytes()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Boards<L> {
    pub(crate) mover: L,
    pub(crate) opponent: L,
}

impl<L: Lanes> Boards<L> {
    #[inline(always)]
    fn inner_opponent(self) -> L {
        self.opponent & self.opponent.splat(INNER_FILES)
    }

    #[inline(always)]
    fn mirrored(self) -> Self {
        Self { mover: self.mover.swap_bytes(), opponent: self.opponent.swap_bytes() }
    }

    #[inline(always)]
    fn flips_in_later_rows(self, squares: L) -> L {
        let inner = self.inner_opponent();
        let [down, right, left] = LATER_RAYS;
        let down = self.mover.flips_up(self.opponent, squares.splat(down).shifted_to(squares));
        let right = self.mover.flips_up(inner, squares.splat(right).shifted_to(squares));
        let left = self.mover.flips_up(inner, squares.splat(left).shifted_to(squares));
        (down & self.opponent) | ((right | left) & inner)
    }

    #[inline(always)]
    fn flips_in_row(self, squares: L) -> L {
        let inner = self.inner_opponent();
        let disc = squares.splat(1).shifted_to(squares);
        // A carry runs east through the run, and stops on the square that ends it.
        let carried = inner + disc + disc;
        let west = disc.run_west_of(inner);
        inner.without(carried).unless_zero(carried & self.mover)
            | west.unless_zero((west >> 1) & self.mover)
    }

    /// Returns the squares where each mover can place, on boards with sides of `N`.
    #[inline(always)]
    pub(crate) fn legal<const N: usize>(self) -> L {
        let Self { mover, opponent } = self;
        let inner = self.inner_opponent();
        let east = inner + (inner & (mover + mover));
        let reach = east
            | (runs_below(mover, inner, 1) >> 1)
            | past_runs(mover, opponent, 8, L::pinned)
            | past_runs(mover, inner, 7, L::pinned)
            | past_runs(mover, inner, 9, L::pinned);
        reach.without(mover | opponent) & reach.splat(squares_of(N))
    }

    /// Places on each lane's square, or passes.
    #[inline(always)]
    pub(crate) fn played(self, squares: L) -> Self {
        let discs = squares.splat(1).shifted_to(squares);
        let flips = L::flips(self, squares);
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ discs }
    }
}

/// Returns those of `runs` that start `step` bits below one of `discs`.
#[inline(always)]
fn runs_below<L: Lanes>(discs: L, runs: L, step: u32) -> L {
    let pairs = runs & (runs >> step);
    let mut run = (runs & (discs >> step)).pinned();
    run = run | (runs & (run >> step));
    run = run | (pairs & (run >> (2 * step)));
    run | (pairs & (run >> (2 * step)))
}

/// The most boards that [`play_block`] takes.
pub(crate) const BLOCK: usize = 64;

/// Plays a square, or a pass, on each of a whole number of registers' boards, and writes their
/// legal squares. Returns a bit for each board that has none.
///
/// This takes two loops. In one, the chain of dependent instructions would be too long for two
/// iterations to overlap.
#[inline(always)]
pub(crate) fn play_block<const N: usize, I: LaneIsa>(
    isa: I,
    mover: &mut [u64],
    opponent: &mut [u64],
    squares: &[u64],
    legal: &mut [u64],
) -> u64 {
    let width = I::Lanes::WIDTH;
    let sides = mover.chunks_exact_mut(width).zip(opponent.chunks_exact_mut(width));
    for ((mover, opponent), squares) in sides.zip(squares.chunks_exact(width)) {
        let boards = Boards { mover: isa.load(mover), opponent: isa.load(opponent) }
            .played(isa.load(squares));
        boards.mover.store(mover);
        boards.opponent.store(opponent);
    }
    let mut stuck = 0;
    let sides = mover.chunks_exact(width).zip(opponent.chunks_exact(width));
    for (vector, ((mover, opponent), legal)) in sides.zip(legal.chunks_exact_mut(width)).enumerate()
    {
        let found = Boards { mover: isa.load(mover), opponent: isa.load(opponent) }.legal::<N>();
        found.store(legal);
        stuck |= u64::from(found.zero_lanes()) << (vector * width);
    }
    stuck
}
