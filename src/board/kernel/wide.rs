//! The rules of 10×10, on words of 128 bits with a1 as bit 0.

use super::{Board, Isa, Position, rays::ray};
use core::ops::{Add, BitAnd, BitOr, Shl, Shr};

const SIZE: usize = 10;
const FULL: u128 = (1 << (SIZE * SIZE)) - 1;
const FIRST_COLUMN: u128 = FULL / ((1 << SIZE) - 1);
/// A run of discs within these columns can't wrap round the edge.
pub(super) const INNER: u128 = FULL & !(FIRST_COLUMN | (FIRST_COLUMN << (SIZE - 1)));
/// East, south, south-east and south-west, which lead toward the high bits.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// Four sets, one for each of [`DIRECTIONS`]: their low halves, then their high ones.
pub(super) type ByDirection = [[u64; 4]; 2];

/// The squares from one square toward the high bits, and those the opposite way.
#[repr(align(64))]
pub(super) struct Rays {
    pub(super) up: ByDirection,
    pub(super) down: ByDirection,
}

pub(super) static RAYS: [Rays; SIZE * SIZE] = {
    let mut table = [const { Rays { up: [[0; 4]; 2], down: [[0; 4]; 2] } }; SIZE * SIZE];
    let mut entry = 0;
    while entry < 8 * SIZE * SIZE {
        let square = entry / 8;
        let half = entry / 4 % 2;
        let line = entry % 4;
        let (dx, dy) = DIRECTIONS[line];
        table[square].up[half][line] = (ray(SIZE, square, dx, dy) >> (64 * half)) as u64;
        table[square].down[half][line] = (ray(SIZE, square, -dx, -dy) >> (64 * half)) as u64;
        entry += 1;
    }
    table
};

/// The step in bit number of each of [`DIRECTIONS`].
pub(super) const STEPS: [u64; 4] = [1, 10, 11, 9];
/// Where a run in each of those directions can lie.
pub(super) const RUN_SQUARES: [u128; 4] = [INNER, FULL, INNER, INNER];

/// Returns the squares just past each run of `runs` that starts beside a disc of `mover`, looking
/// `step` bits up and down. A run is at most eight long: two single steps, then three double ones.
#[inline(always)]
pub(super) fn past_runs<W, S>(mover: W, runs: W, step: S) -> W
where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + Shl<S, Output = W> + Shr<S, Output = W>,
    S: Copy + Add<Output = S>,
{
    let mut up = runs & (mover << step);
    let mut down = runs & (mover >> step);
    (up, down) = (up | (runs & (up << step)), down | (runs & (down >> step)));
    let pairs_up = runs & (runs << step);
    let double = step + step;
    let pairs_down = pairs_up >> step;
    for _ in 0..3 {
        up = up | (pairs_up & (up << double));
        down = down | (pairs_down & (down >> double));
    }
    (up << step) | (down >> step)
}

/// Returns the union of [`past_runs`] of `opponent` in every direction.
#[inline(always)]
pub(super) fn reach(mover: u128, opponent: u128) -> u128 {
    let along = |line: usize| past_runs(mover, opponent & RUN_SQUARES[line], STEPS[line]);
    along(0) | along(1) | along(2) | along(3)
}

/// Returns the squares where `mover` can place.
#[inline(always)]
pub(super) fn legal(isa: impl Isa, mover: u128, opponent: u128) -> u128 {
    isa.wide_reach(mover, opponent) & !(mover | opponent) & FULL
}

/// Places on `square`, and returns the number of placements after it. `halves` are the low and the
/// high 64 bits of each set.
#[inline(always)]
pub(super) fn advance(isa: impl Isa, halves: &mut [Position; 2], square: u8) -> u32 {
    let [placer, other, _] = joined(halves);
    let flips = isa.wide_flips(placer, other, square);
    let (mover, opponent) = (other ^ flips, placer | flips | (1 << square));
    let legal = legal(isa, mover, opponent);
    *halves = halves_of(mover, opponent, legal);
    legal.count_ones()
}

#[inline(always)]
fn join(low: u64, high: u64) -> u128 {
    u128::from(low) | (u128::from(high) << 64)
}

/// Returns the mover's discs, the opponent's and the legal squares.
#[inline(always)]
pub(super) fn joined([low, high]: &[Position; 2]) -> [u128; 3] {
    let (mover, opponent) = (high.board.mover, high.board.opponent);
    [join(low.board.mover, mover), join(low.board.opponent, opponent), join(low.legal, high.legal)]
}

/// Splits each set into its low and its high 64 bits.
#[inline(always)]
pub(crate) fn halves_of(mover: u128, opponent: u128, legal: u128) -> [Position; 2] {
    let half = |shift: u32| Position {
        board: Board { mover: (mover >> shift) as u64, opponent: (opponent >> shift) as u64 },
        legal: (legal >> shift) as u64,
    };
    [half(0), half(64)]
}

/// Returns, for each of [`DIRECTIONS`], the squares in line with any of `squares`.
#[inline(always)]
pub(crate) fn lines_through(mut squares: u128) -> [u128; 4] {
    let mut lines: ByDirection = [[0; 4]; 2];
    while squares != 0 {
        let Rays { up, down } = &RAYS[squares.trailing_zeros() as usize];
        for (half, line) in (0..8).map(|nth| (nth / 4, nth % 4)) {
            lines[half][line] |= up[half][line] | down[half][line];
        }
        squares &= squares - 1;
    }
    [0, 1, 2, 3].map(|line| join(lines[0][line], lines[1][line]))
}

/// Returns the discs that `mover` turns by placing on bit `square`, which is empty.
#[inline(always)]
pub(super) fn flips(mover: u128, opponent: u128, square: u8) -> u128 {
    let mut flips = 0;
    let rays = &RAYS[usize::from(square)];
    for line in 0..DIRECTIONS.len() {
        let up = join(rays.up[0][line], rays.up[1][line]);
        let down = join(rays.down[0][line], rays.down[1][line]);
        // The nearest square that ends a run is the lowest one way, and the highest the other.
        let before_end = (up & !opponent).wrapping_sub(1);
        flips |= if up & mover & !before_end == 0 { 0 } else { up & opponent & before_end };
        let closing = down & mover;
        let empty = down & !(mover | opponent);
        let behind = u128::MAX >> (closing | 1).leading_zeros();
        flips |= if closing > empty { down & !behind } else { 0 };
    }
    flips
}
